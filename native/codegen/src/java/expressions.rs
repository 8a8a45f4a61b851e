//! Writes the specification's expressions and shapes in Java.

use super::signature::{Form, declare, parameters_of, pass};
use crate::expression::Expr;
use crate::model::{Argument, Kind, Routine, Scalar, Shape};
use std::collections::BTreeSet;

/// Products that could pass this many bits saturate, which leaves room to add several.
const EXACT_BITS: u32 = 59;

/// Java code, and for an integer a bound on its size in bits.
struct Code {
    text: String,
    bits: Option<u32>,
}

pub struct Translator<'spec> {
    routine: &'spec Routine,
    /// Each fold with the method that computes it.
    folds: Vec<(Expr, String)>,
    saturates: bool,
}

impl<'spec> Translator<'spec> {
    pub fn new(routine: &'spec Routine) -> Self {
        Self { routine, folds: vec![], saturates: true }
    }

    pub fn java(&mut self, expression: &Expr) -> String {
        self.code(expression).text
    }

    /// For a cost, which is taken after the extents are checked and only chooses a tier.
    pub fn unsaturated(&mut self, expression: &Expr) -> String {
        self.saturates = false;
        let text = self.java(expression);
        self.saturates = true;
        text
    }

    /// All the conditions that are present, if any is.
    pub fn all(&mut self, conditions: &[&Option<Expr>]) -> Option<String> {
        let present = conditions.iter().filter_map(|condition| condition.as_ref());
        present.map(|condition| self.java(condition)).reduce(|all, next| format!("{all} && {next}"))
    }

    pub fn extent(&mut self, shape: &Shape) -> String {
        format!("Extents.{}", self.shape(shape))
    }

    /// A call on the local variable `theRegion`.
    pub fn region(&mut self, shape: &Shape) -> String {
        format!("theRegion.{}", self.shape(shape))
    }

    /// Without an access modifier.
    pub fn helper_methods(self) -> impl Iterator<Item = String> {
        self.folds.into_iter().map(|(_, method)| method)
    }

    fn shape(&mut self, shape: &Shape) -> String {
        let name = match shape {
            Shape::Row { .. } => "row",
            Shape::Vector { .. } => "vector",
            Shape::Matrix { .. } => "matrix",
            Shape::Triangle { .. } => "triangle",
            Shape::Diagonals { .. } => "diagonals",
            Shape::Band { .. } => "band",
        };
        let operands: Vec<_> =
            shape.expressions().into_iter().map(|each| self.java(each)).collect();
        format!("{name}({})", operands.join(", "))
    }

    fn argument(&self, name: &str) -> &'spec Argument {
        self.routine.argument(name).expect("the reader resolved every name")
    }

    fn code(&mut self, expression: &Expr) -> Code {
        let integer = |text: String, bits: u32| Code { text, bits: Some(bits) };
        let other = |text: String| Code { text, bits: None };
        match expression {
            Expr::Int { value } => {
                let suffix = if i32::try_from(*value).is_ok() { "" } else { "L" };
                integer(format!("{value}{suffix}"), 64 - value.unsigned_abs().leading_zeros())
            }
            Expr::Bool { value } => other(value.to_string()),
            Expr::Letter { value } => other(format!("'{value}'")),
            Expr::Argument { name } => match self.argument(name).kind {
                Kind::Value { scalar } => scalar_code(name.clone(), scalar),
                Kind::Reference { scalar, .. } => scalar_code(format!("{name}.val"), scalar),
                Kind::Info => scalar_code(format!("{name}.val"), Scalar::Int),
                Kind::FlagReference { .. } => other(format!("Flags.letter({name}.val)")),
                _ => scalar_code(name.clone(), Scalar::Int),
            },
            Expr::Counter { name } => integer(format!("{name}Counter"), 33),
            Expr::Query => other(query(self.routine)),
            Expr::Not { operand } => other(format!("!{}", self.java(operand))),
            Expr::Binary { operator, left, right } => self.binary(operator, left, right),
            Expr::Choice { condition, then, otherwise } => {
                let (then, otherwise) = (self.code(then), self.code(otherwise));
                let text =
                    format!("({} ? {} : {})", self.java(condition), then.text, otherwise.text);
                Code { text, bits: widest(&then, &otherwise) }
            }
            Expr::In { flag, letters } => {
                other(format!("Flags.among({}, {})", self.java(flag), mask(letters)))
            }
            Expr::Call { function, operands } => self.call(function, operands),
            Expr::Element { array, index } => {
                let text = format!("{array}[Extents.index({array}Offset, {})]", self.java(index));
                let scalar = self.argument(array).array().map_or(Scalar::Int, |array| array.scalar);
                scalar_code(text, scalar)
            }
            Expr::Scan { function, array, count } => {
                other(format!("Indices.{function}({array}, {array}Offset, {})", self.java(count)))
            }
            Expr::Grading { function, arguments } => {
                let passed = arguments.iter().map(|name| match self.argument(name).array() {
                    Some(_) => format!("{name}, {name}Offset"),
                    None => name.clone(),
                });
                let shape = function.strip_prefix("graded_").unwrap_or("general");
                let passed = Vec::from_iter(passed).join(", ");
                other(format!("dev.ferroblas.bridge.Grading.{shape}({passed})"))
            }
            Expr::Fold { body, .. } => {
                Code { text: self.fold(expression), bits: self.code(body).bits.map(|_| EXACT_BITS) }
            }
        }
    }

    fn binary(&mut self, operator: &str, left: &Expr, right: &Expr) -> Code {
        let (left, right) = (self.code(left), self.code(right));
        let (first, second) = (&left.text, &right.text);
        let bits = match (operator, left.bits.zip(right.bits)) {
            ("+" | "-", Some((first, second))) => first.max(second) + 1,
            ("*", Some((first, second))) => first + second,
            ("/" | "%", Some((first, _))) => first,
            _ => return Code { text: format!("({first} {operator} {second})"), bits: None },
        };
        if operator == "*" && bits > EXACT_BITS && self.saturates {
            return Code {
                text: format!("Extents.times({first}, {second})"),
                bits: Some(EXACT_BITS),
            };
        }
        Code { text: format!("((long) {first} {operator} {second})"), bits: Some(bits) }
    }

    fn call(&mut self, function: &str, operands: &[Expr]) -> Code {
        let first = self.code(&operands[0]);
        let Code { text, bits } = &first;
        match function {
            "finite" => Code { text: format!("Double.isFinite({text})"), bits: None },
            "log2" => Code { text: format!("Extents.log2({text})"), bits: Some(7) },
            "abs" => {
                let widen = if bits.is_some() { "(long) " } else { "" };
                Code { text: format!("Math.abs({widen}{text})"), bits: *bits }
            }
            _ => operands[1..].iter().fold(first, |so_far, operand| {
                let next = self.code(operand);
                let text = format!("Math.{function}({}, {})", so_far.text, next.text);
                Code { text, bits: widest(&so_far, &next) }
            }),
        }
    }

    /// A fold becomes a method, since a lambda would allocate and be slow to start.
    fn fold(&mut self, fold: &Expr) -> String {
        let Expr::Fold { function, counter, from, to, body } = fold else { unreachable!() };
        let captured = self.captured(fold);
        let known = |folds: &[(Expr, String)]| folds.iter().position(|(other, _)| other == fold);
        let index = known(&self.folds).unwrap_or_else(|| {
            let number = if self.code(body).bits.is_some() { "long" } else { "double" };
            let (from, to, body) = (self.java(from), self.java(to), self.java(body));
            let (kind, start, step) = match *function {
                "all" => ("boolean", "true", format!("if (!({body})) {{\nreturn false;\n}}")),
                "sum" => (number, "0", format!("soFar += {body};")),
                _ => (number, "0", format!("soFar = {counter}Counter == firstIndex ? {body} : Math.max(soFar, {body});")),
            };
            let method = format!(
                "static {kind} {function}Of{}({}) {{
                {kind} soFar = {start};
                long firstIndex = {from};
                long lastIndex = {to};
                for (long {counter}Counter = firstIndex; {counter}Counter <= lastIndex; {counter}Counter++) {{
                {step}
                }}
                return soFar;
                }}",
                self.folds.len(),
                declare(&captured)
            );
            self.folds.push((fold.clone(), method));
            self.folds.len() - 1
        });
        format!("{function}Of{index}({})", pass(&captured))
    }

    /// The arguments and outer counters that a fold uses.
    fn captured(&self, fold: &Expr) -> Vec<(String, String)> {
        let mut names: BTreeSet<&str> = fold.arrays().collect();
        for node in fold.nodes() {
            match node {
                Expr::Argument { name } => names.extend([name.as_str()]),
                Expr::Query => {
                    names.extend(self.routine.lengths().map(|(length, _)| &*length.name))
                }
                _ => {}
            }
        }
        let arguments =
            names.into_iter().flat_map(|name| parameters_of(self.argument(name), Form::Checked));
        let counters = free_counters(fold).into_iter();
        arguments.chain(counters.map(|name| ("long".into(), format!("{name}Counter")))).collect()
    }
}

fn free_counters(expression: &Expr) -> BTreeSet<&str> {
    match expression {
        Expr::Counter { name } => [name.as_str()].into(),
        Expr::Fold { counter, from, to, body, .. } => {
            let inner = free_counters(body).into_iter().filter(|name| name != counter);
            inner.chain(free_counters(from)).chain(free_counters(to)).collect()
        }
        _ => expression.children().into_iter().flat_map(free_counters).collect(),
    }
}

fn scalar_code(text: String, scalar: Scalar) -> Code {
    match scalar {
        Scalar::Int => Code { text, bits: Some(31) },
        // Java would round an integer to a float to compare the two.
        Scalar::Float => Code { text: format!("((double) {text})"), bits: None },
        Scalar::Double | Scalar::Bool => Code { text, bits: None },
    }
}

fn widest(first: &Code, second: &Code) -> Option<u32> {
    first.bits.zip(second.bits).map(|(first, second)| first.max(second))
}

/// The test for a workspace query.
pub fn query(routine: &Routine) -> String {
    let tests: Vec<_> =
        routine.lengths().map(|(length, _)| format!("{} == -1", length.name)).collect();
    if tests.is_empty() { "false".into() } else { format!("({})", tests.join(" || ")) }
}

/// A set of letters as `Flags.among` takes it: bit 0 stands for the digit zero.
pub fn mask(letters: &str) -> String {
    let bits = letters.bytes().fold(0_u64, |bits, letter| bits | 1 << (letter - b'0'));
    format!("{bits:#x}L /* {letters} */")
}
