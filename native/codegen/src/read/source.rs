//! Finds the specification's files and cuts them into blocks of logical lines.

use crate::model::Family;
use anyhow::{Context, Result, bail};
use std::fs;
use std::path::{Path, PathBuf};

/// A line with its continuations joined and its comments removed.
pub struct Line {
    pub file: String,
    number: usize,
    pub text: String,
}

impl Line {
    /// Adds this line's place to an error.
    pub fn locate<T>(&self, result: Result<T>) -> Result<T> {
        result.with_context(|| format!("{}:{}: `{}`", self.file, self.number, self.text))
    }
}

/// A line at the left margin and the indented lines under it.
pub struct Block {
    pub family: Family,
    pub head: Line,
    pub body: Vec<Line>,
}

/// The names of all `.spec` files, relative to `root` and sorted.
pub fn files(root: &Path) -> Result<Vec<String>> {
    let mut found = vec![];
    let mut folders = vec![PathBuf::from(root)];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(&folder).with_context(|| format!("{}", folder.display()))? {
            let path = entry?.path();
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension == "spec") {
                found.push(path.strip_prefix(root)?.to_string_lossy().replace('\\', "/"));
            }
        }
    }
    found.sort();
    Ok(found)
}

pub fn blocks(file: &str, contents: &str) -> Result<Vec<Block>> {
    let named = Family::ALL.into_iter().find(|family| file.starts_with(family.name()));
    let mut blocks: Vec<Block> = vec![];
    for (index, whole) in contents.lines().enumerate() {
        let uncommented = without_comment(whole).trim_end();
        let text = uncommented.trim_start();
        let line = Line { file: file.into(), number: index + 1, text: text.into() };
        match (uncommented.len() - text.len(), blocks.last_mut()) {
            _ if text.is_empty() => {}
            (0, _) if named.is_none() && !text.starts_with("define") => {
                bail!("{file}: a file of routines must be named for, or lie in, its family")
            }
            (0, _) => {
                blocks.push(Block { family: named.unwrap_or_default(), head: line, body: vec![] });
            }
            (1..4, Some(block)) => block.body.push(line),
            (_, Some(block)) => {
                let continued = block.body.last_mut().unwrap_or(&mut block.head);
                continued.text = format!("{} {text}", continued.text);
            }
            (_, None) => bail!("{file}:{}: an indented line belongs to nothing", line.number),
        }
    }
    Ok(blocks)
}

fn without_comment(line: &str) -> &str {
    let outside_quotes =
        |&(at, _): &(usize, &str)| line[..at].matches('"').count().is_multiple_of(2);
    line.match_indices('#').find(outside_quotes).map_or(line, |(at, _)| &line[..at])
}
