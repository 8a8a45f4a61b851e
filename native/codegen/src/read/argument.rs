//! Reads one argument's line: its name, its kind and its clauses.

use super::scope::{Meaning, Scope, Type, flag_letters};
use super::syntax::Cursor;
use crate::expression::Expr;
use crate::model::{Argument, Array, Intent, Kind, Rule, Scalar, Shape, Test};
use anyhow::{Context, Result, bail, ensure};

/// Makes the argument's name known, which must happen before any expression is read.
pub fn declare(line: &str, scope: &mut Scope) -> Result<()> {
    let mut cursor = Cursor::new(line);
    let name = cursor.word()?;
    let value_type = match cursor.word()? {
        "int" | "length" | "info" => Type::Int,
        "real" | "float" | "double" => Type::Real,
        "bool" => Type::Bool,
        "flag" => Type::Letter,
        _ => return Ok(()),
    };
    let meaning = if cursor.eat("[]") {
        Meaning::Array(name.into(), value_type)
    } else {
        Meaning::Value(Expr::Argument { name: name.into() }, value_type)
    };
    scope.declare(name, meaning)
}

/// `real` is the precision of a routine whose name has a `?`.
pub fn read(line: &str, real: Option<Scalar>, scope: &Scope) -> Result<Argument> {
    let mut cursor = Cursor::new(line);
    let name = cursor.word()?.into();
    let kind = kind(&mut cursor, real, scope)?;
    let mut argument =
        Argument { name, kind, rules: vec![], referenced: None, given: None, screened: None };
    while cursor.eat(";") {
        clause(&mut cursor, &mut argument, scope)?;
    }
    cursor.finish()?;
    Ok(argument)
}

pub fn scalar(word: &str, real: Option<Scalar>) -> Result<Scalar> {
    Ok(match word {
        "int" => Scalar::Int,
        "float" => Scalar::Float,
        "double" => Scalar::Double,
        "bool" => Scalar::Bool,
        "real" => real.context("`real` needs a `?` in the routine's name")?,
        _ => bail!("unknown kind `{word}`"),
    })
}

fn kind(cursor: &mut Cursor, real: Option<Scalar>, scope: &Scope) -> Result<Kind> {
    Ok(match cursor.word()? {
        "text" => Kind::Text,
        "info" => Kind::Info,
        "length" => Kind::Length { array: cursor.word()?.into() },
        "select" => {
            let arity = cursor.word()?.parse()?;
            ensure!(matches!(arity, 2 | 3), "a callback takes 2 or 3 reals");
            Kind::Select { arity, scalar: scalar("real", real)? }
        }
        "flag" if cursor.eat("&") => {
            let intent = intent(cursor, false)?;
            let letters = if intent.is_input() { letters(cursor)? } else { None };
            Kind::FlagReference { letters, intent }
        }
        "flag" => Kind::Flag { letters: letters(cursor)? },
        word if cursor.eat("&") => {
            Kind::Reference { scalar: scalar(word, real)?, intent: intent(cursor, false)? }
        }
        word if cursor.eat("[]") => Kind::Array(Box::new(Array {
            scalar: scalar(word, real)?,
            intent: intent(cursor, true)?,
            shape: shape(cursor, scope)?,
            reads: None,
            library: None,
            keeps: None,
            queried: false,
            whole: None,
            factor: false,
            bound: None,
        })),
        word => Kind::Value { scalar: scalar(word, real)? },
    })
}

fn letters(cursor: &mut Cursor) -> Result<Option<String>> {
    (!cursor.eat_word("any")).then(|| flag_letters(cursor.word()?)).transpose()
}

fn intent(cursor: &mut Cursor, of_array: bool) -> Result<Intent> {
    Ok(match cursor.word()? {
        "in" => Intent::In,
        "out" => Intent::Out,
        "inout" => Intent::Inout,
        "work" if of_array => Intent::Work,
        "restored" if of_array => Intent::Restored,
        word => bail!("`{word}` is no intent for this kind"),
    })
}

fn shape(cursor: &mut Cursor, scope: &Scope) -> Result<Shape> {
    if cursor.eat("[") {
        let n = scope.read(cursor, Type::Int)?;
        cursor.expect("]")?;
        return Ok(Shape::Row { n });
    }
    let name = cursor.word()?;
    cursor.expect("(")?;
    let operands = cursor.list(Cursor::expression)?;
    let int = |index: usize| scope.typed(&operands[index], Type::Int);
    Ok(match (name, operands.len()) {
        ("vector", 2) => Shape::Vector { n: int(0)?, inc: int(1)? },
        ("matrix", 3) => Shape::Matrix { rows: int(0)?, cols: int(1)?, ld: int(2)? },
        ("triangle", 3) => {
            let uplo = scope.typed(&operands[0], Type::Letter)?;
            Shape::Triangle { uplo, n: int(1)?, ld: int(2)? }
        }
        ("diagonals" | "band", 5) => {
            let (rows, cols, below, above, ld) = (int(0)?, int(1)?, int(2)?, int(3)?, int(4)?);
            if name == "band" {
                Shape::Band { rows, cols, below, above, ld }
            } else {
                Shape::Diagonals { rows, cols, below, above, ld }
            }
        }
        (_, count) => bail!("no shape `{name}` takes {count} operands"),
    })
}

fn clause(cursor: &mut Cursor, argument: &mut Argument, scope: &Scope) -> Result<()> {
    const BOUNDS: [(&str, Test); 5] = [
        (">=", Test::AtLeast),
        ("<=", Test::AtMost),
        (">", Test::Above),
        ("<", Test::Below),
        ("!=", Test::Not),
    ];
    let number = match argument.kind {
        Kind::Value { scalar } | Kind::Reference { scalar, .. } if scalar.is_real() => {
            Some(Type::Real)
        }
        Kind::Value { scalar: Scalar::Int }
        | Kind::Reference { scalar: Scalar::Int, .. }
        | Kind::Length { .. } => Some(Type::Int),
        _ => None,
    };
    if let Some((symbol, test)) = BOUNDS.into_iter().find(|(symbol, _)| cursor.eat(symbol)) {
        let wanted = number.with_context(|| format!("`{symbol}` applies to numbers"))?;
        argument.rules.push(rule(cursor, test, wanted, scope)?);
        return Ok(());
    }
    match (cursor.word()?, &mut argument.kind) {
        ("require", _) => argument.rules.push(rule(cursor, Test::Require, Type::Bool, scope)?),
        (
            "if",
            Kind::Array(_)
            | Kind::Select { .. }
            | Kind::Reference { .. }
            | Kind::FlagReference { .. },
        ) => set_once(&mut argument.referenced, scope.read(cursor, Type::Bool)?)?,
        ("given", Kind::Array(_) | Kind::Reference { .. } | Kind::FlagReference { .. }) => {
            set_once(&mut argument.given, scope.read(cursor, Type::Bool)?)?;
        }
        ("screened", _) if number == Some(Type::Real) => {
            let when = scope.condition(cursor)?.unwrap_or(Expr::Bool { value: true });
            set_once(&mut argument.screened, when)?;
        }
        ("reads", Kind::Array(array)) if array.intent.is_input() => {
            set_once(&mut array.reads, shape(cursor, scope)?)?;
        }
        ("queried", Kind::Array(array)) => array.queried = true,
        ("whole", Kind::Array(array)) if array.intent.is_output() => {
            let when = scope.condition(cursor)?.unwrap_or(Expr::Bool { value: true });
            set_once(&mut array.whole, when)?;
        }
        ("bound", Kind::Array(array)) if array.intent == Intent::Out => {
            set_once(&mut array.bound, scope.condition(cursor)?.context("expected `if`")?)?;
        }
        ("factor", Kind::Array(array)) if array.intent.is_output() && array.scalar.is_real() => {
            let is_matrix = matches!(array.shape, Shape::Matrix { .. } | Shape::Band { .. });
            ensure!(is_matrix, "a factor is a `matrix` or a `band`");
            array.factor = true;
        }
        ("library", Kind::Array(array)) if array.intent == Intent::Work => {
            set_once(&mut array.library, scope.read(cursor, Type::Int)?)?;
        }
        ("keeps", Kind::Array(array)) if array.intent == Intent::Work => {
            set_once(&mut array.keeps, scope.read(cursor, Type::Int)?)?;
        }
        (word, _) => bail!("`{word}` is no clause for this kind of argument"),
    }
    Ok(())
}

fn rule(cursor: &mut Cursor, test: Test, wanted: Type, scope: &Scope) -> Result<Rule> {
    let before = cursor.rest();
    let value = scope.read(cursor, wanted)?;
    let text = before[..before.len() - cursor.rest().len()].trim().into();
    Ok(Rule { test, value, text, when: scope.condition(cursor)? })
}

pub fn set_once<T>(slot: &mut Option<T>, value: T) -> Result<()> {
    ensure!(slot.replace(value).is_none(), "stated twice");
    Ok(())
}
