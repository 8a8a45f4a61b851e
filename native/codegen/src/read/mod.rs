//! From the text in `spec/` to the [`Spec`]. Anything that cannot be read is an error.

mod argument;
mod crossovers;
mod routine;
mod scope;
mod source;
mod syntax;

use crate::model::Spec;
use anyhow::{Context, Result, bail, ensure};
use scope::{Definition, Scope};
use source::Block;
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use syntax::Cursor;

pub fn folder(root: &Path) -> Result<Spec> {
    let read = |name: &str| fs::read_to_string(root.join(name)).with_context(|| name.to_owned());
    let files = source::files(root)?.into_iter().map(|name| Ok((read(&name)?, name)));
    let files: Vec<_> = files.collect::<Result<_>>()?;
    let texts = files.iter().map(|(contents, name)| (name.as_str(), contents.as_str()));
    text(texts, &read("crossovers.tsv")?)
}

/// Reads files given as name and contents. The error lists every routine that is wrong.
pub fn text<'a>(
    files: impl IntoIterator<Item = (&'a str, &'a str)>,
    crossovers: &str,
) -> Result<Spec> {
    let mut blocks = vec![];
    for (name, contents) in files {
        blocks.extend(source::blocks(name, contents)?);
    }
    let mut definitions = HashMap::new();
    for block in blocks.iter().filter(|block| !block.head.text.starts_with("routine ")) {
        block.head.locate(define(block, &mut definitions))?;
    }
    let scope = Scope::new(&definitions);
    let (mut routines, mut errors) = (vec![], vec![]);
    for block in &blocks {
        let Some(pattern) = block.head.text.strip_prefix("routine ") else { continue };
        match routine::read(block, pattern.trim(), &scope) {
            Ok(read) => routines.extend(read),
            Err(error) => errors.push(format!("{error:#}")),
        }
    }
    ensure!(errors.is_empty(), "{}", errors.join("\n"));
    routines.sort_by_key(|routine| (routine.family, routine.name.clone(), routine.signature));
    for pair in routines.windows(2) {
        let twins = pair[0].signature.is_some() && pair[0].signature != pair[1].signature;
        if pair[0].name == pair[1].name && pair[0].family == pair[1].family && !twins {
            bail!("{} is in both {} and {}", pair[0].name, pair[0].file, pair[1].file);
        }
    }
    crossovers::apply(crossovers, &mut routines)?;
    Ok(Spec { routines })
}

fn define(block: &Block, definitions: &mut HashMap<String, Definition>) -> Result<()> {
    let mut cursor = Cursor::new(&block.head.text);
    ensure!(cursor.eat_word("define"), "expected `routine` or `define`");
    ensure!(block.body.is_empty(), "indent a continuation by four spaces or more");
    let name = cursor.word()?;
    cursor.expect("(")?;
    let parameters = cursor.list(|cursor| cursor.word().map(String::from))?;
    cursor.expect("=")?;
    let definition = Definition { parameters, body: cursor.expression()? };
    cursor.finish()?;
    ensure!(definitions.insert(name.into(), definition).is_none(), "`{name}` is defined twice");
    Ok(())
}
