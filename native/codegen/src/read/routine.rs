//! Reads one routine: its arguments and attributes.

use super::argument::{self, set_once};
use super::scope::{Scope, Type};
use super::source::{Block, Line};
use super::syntax::Cursor;
use crate::expression::Expr;
use crate::model::{
    Argument, Assignment, Family, Intent, JavaKernel, JavaRule, Kernel, Kind, Overflows, Resumes,
    Routine, Rule, Scalar, Signature, Test, Via,
};
use anyhow::{Context, Result, bail, ensure};

/// The routines that a block stands for: two if its name has a `?`.
pub fn read(block: &Block, pattern: &str, scope: &Scope) -> Result<Vec<Routine>> {
    let precisions: &[_] =
        if pattern.contains('?') { &[Some(Scalar::Float), Some(Scalar::Double)] } else { &[None] };
    precisions.iter().map(|&real| read_one(block, pattern, real, scope.clone())).collect()
}

fn with_precision(pattern: &str, real: Option<Scalar>) -> String {
    pattern.replace('?', if real == Some(Scalar::Float) { "s" } else { "d" })
}

fn read_one(
    block: &Block,
    pattern: &str,
    real: Option<Scalar>,
    mut scope: Scope,
) -> Result<Routine> {
    let mut routine = Routine {
        name: with_precision(pattern, real),
        pattern: pattern.into(),
        family: block.family,
        file: block.head.file.clone(),
        ..Routine::default()
    };
    let (attributes, arguments): (Vec<&Line>, Vec<&Line>) =
        block.body.iter().partition(|line| line.text.starts_with('@'));
    let (lets, attributes): (Vec<&Line>, Vec<&Line>) =
        attributes.into_iter().partition(|line| line.text.starts_with("@let "));
    for line in &arguments {
        line.locate(argument::declare(&line.text, &mut scope))?;
    }
    for line in lets {
        line.locate(declare_let(&line.text["@let".len()..], &mut scope))?;
    }
    for line in arguments {
        routine.arguments.push(line.locate(argument::read(&line.text, real, &scope))?);
    }
    for line in attributes {
        line.locate(attribute(&line.text[1..], real, &mut routine, &scope))?;
    }
    if routine.family == Family::Arpack {
        keep_in_java(&mut routine, "ARPACK runs over F2J, where each solve has its own state");
    } else if routine.signature == Some(Signature::Old) {
        keep_in_java(&mut routine, "Today's LAPACK has more arguments");
    } else if routine.resumes.is_some() {
        keep_in_java(&mut routine, "A library would share its saved state among all callers");
    }
    if routine.family == Family::Ml {
        routine.kernel = Some(Kernel::default());
    }
    if routine.family == Family::Lapack {
        routine.arguments.iter_mut().for_each(bound_below);
    }
    block.head.locate(check_lengths(&routine))?;
    block.head.locate(check_gpu(&routine))?;
    block.head.locate(check_kernel(&routine))?;
    Ok(routine)
}

/// Near the least integer, Fortran's `n - 1` wraps round, and a loop that should be empty runs.
fn bound_below(argument: &mut Argument) {
    const LEAST: i64 = -(1 << 28);
    let is_integer_input = match argument.kind {
        Kind::Value { scalar } => scalar == Scalar::Int,
        Kind::Reference { scalar, intent } => scalar == Scalar::Int && intent.is_input(),
        _ => false,
    };
    let is_bounded =
        argument.rules.iter().any(|rule| matches!(rule.test, Test::AtLeast | Test::Above));
    if is_integer_input && !is_bounded {
        let value = Expr::Int { value: LEAST };
        argument.rules.push(Rule {
            test: Test::AtLeast,
            value,
            text: LEAST.to_string(),
            when: None,
        });
    }
}

fn keep_in_java(routine: &mut Routine, reason: &str) {
    if routine.java_reason().is_none() {
        routine.java.push(JavaRule { reason: reason.into(), when: None });
    }
}

fn declare_let(text: &str, scope: &mut Scope) -> Result<()> {
    let mut cursor = Cursor::new(text);
    let name = cursor.word()?;
    cursor.expect("=")?;
    let meaning = scope.meaning(&cursor.expression()?)?;
    cursor.finish()?;
    scope.declare(name, meaning)
}

fn attribute(text: &str, real: Option<Scalar>, routine: &mut Routine, scope: &Scope) -> Result<()> {
    let cursor = &mut Cursor::new(text);
    let routine_name = |cursor: &mut Cursor| -> Result<String> {
        let prefix = if cursor.eat("?") { "?" } else { "" };
        Ok(with_precision(&format!("{prefix}{}", cursor.word()?), real))
    };
    match cursor.word()? {
        "returns" => set_once(&mut routine.returns, argument::scalar(cursor.word()?, real)?)?,
        "cost" => set_once(&mut routine.cost, scope.read(cursor, Type::Int)?)?,
        "empty" => set_once(&mut routine.empty, scope.read(cursor, Type::Bool)?)?,
        "java" => {
            let reason = cursor.quoted('"')?.into();
            routine.java.push(JavaRule { reason, when: scope.condition(cursor)? });
        }
        "iterates" => {
            let outputs = assignments(cursor, routine, scope)?;
            set_once(&mut routine.iterates, outputs)?;
        }
        "since" => routine.since = version(cursor)?,
        "signature" if cursor.eat_word("old") => routine.signature = Some(Signature::Old),
        "signature" if cursor.eat_word("new") => routine.signature = Some(Signature::New),
        "resumes" => {
            let resumes = resumes(cursor, scope)?;
            let array = routine.argument(&resumes.array).and_then(|found| found.array());
            ensure!(array.is_some(), "`{}` is not an array", resumes.array);
            set_once(&mut routine.resumes, resumes)?;
        }
        "via" => {
            let other = routine_name(cursor)?;
            let when = scope.condition(cursor)?.context("expected `if`")?;
            set_once(&mut routine.via, Via { routine: other, when })?;
        }
        "fallback" => set_once(&mut routine.fallback, routine_name(cursor)?)?,
        "overflows" if cursor.eat_word("sums") => routine.overflows = Some(Overflows::Sums),
        "overflows" if cursor.eat_word("squares") => routine.overflows = Some(Overflows::Squares),
        "kernel" => {
            let (partial, when) = (cursor.eat_word("partial"), scope.condition(cursor)?);
            ensure!(partial || when.is_none(), "only a partial kernel can have a condition");
            set_once(&mut routine.kernel, Kernel { partial, when })?;
        }
        "java_kernel" => {
            let is_named = cursor.rest().starts_with(char::is_uppercase);
            let class = is_named.then(|| cursor.word().map(String::from)).transpose()?;
            set_once(
                &mut routine.java_kernel,
                JavaKernel { class, when: scope.condition(cursor)? },
            )?;
        }
        "answers" => routine.answers = true,
        "driver" => routine.driver = true,
        "unsigned" => routine.unsigned = Some(argument_name(cursor, routine)?),
        "gpu" => (routine.gpu, routine.gpu_when) = (true, scope.condition(cursor)?),
        word => bail!("cannot read the attribute `@{word}`"),
    }
    cursor.finish()
}

fn argument_name(cursor: &mut Cursor, routine: &Routine) -> Result<String> {
    let name = cursor.word()?;
    Ok(routine.argument(name).with_context(|| format!("`{name}` is no argument"))?.name.clone())
}

fn assignments(cursor: &mut Cursor, routine: &Routine, scope: &Scope) -> Result<Vec<Assignment>> {
    let mut assignments = vec![];
    while !cursor.rest().is_empty() {
        let name = cursor.word()?;
        let kind = routine.argument(name).map(|argument| &argument.kind);
        let settable =
            matches!(kind, Some(Kind::Info | Kind::Reference { scalar: Scalar::Int, .. }));
        ensure!(settable, "`{name}` is not an integer output");
        cursor.expect("=")?;
        assignments
            .push(Assignment { argument: name.into(), value: scope.read(cursor, Type::Int)? });
        cursor.eat(",");
    }
    Ok(assignments)
}

fn version(cursor: &mut Cursor) -> Result<u32> {
    let mut version = cursor.word()?.parse::<u32>()? * 10_000;
    for weight in [100, 1] {
        if cursor.eat(".") {
            version += cursor.word()?.parse::<u32>()? * weight;
        }
    }
    Ok(version)
}

fn resumes(cursor: &mut Cursor, scope: &Scope) -> Result<Resumes> {
    let array = cursor.word()?.into();
    let mut part = |keyword| {
        cursor.expect(";")?;
        cursor.expect(keyword)?;
        scope.read(cursor, Type::Bool)
    };
    Ok(Resumes { array, starts: part("starts")?, ends: part("ends")? })
}

fn check_gpu(routine: &Routine) -> Result<()> {
    let could_run = routine.java_reason().is_none() && routine.returns.is_none();
    ensure!(!routine.gpu || could_run, "`@gpu` needs a native routine that returns no value");
    Ok(())
}

fn check_kernel(routine: &Routine) -> Result<()> {
    if routine.has_complete_kernel() {
        let takes_workspace = routine.arrays().any(|(_, array)| array.intent == Intent::Work);
        let is_bypassed = routine.java_reason().is_some() || routine.has_factor();
        ensure!(
            !takes_workspace && !is_bypassed,
            "with workspace, `factor` or `@java`, a kernel must be `partial`"
        );
    }
    ensure!(
        !routine.has_partial_kernel() || routine.returns.is_none(),
        "a function's kernel cannot be `partial`"
    );
    Ok(())
}

fn check_lengths(routine: &Routine) -> Result<()> {
    for (length, array) in routine.lengths() {
        let found = routine.argument(array).and_then(|argument| argument.array());
        let is_work = found.is_some_and(|found| found.intent == Intent::Work);
        ensure!(is_work, "`{}` must be the length of a `work` array", length.name);
    }
    Ok(())
}
