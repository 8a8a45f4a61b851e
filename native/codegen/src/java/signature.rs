//! Names and parameter lists in Java. The specification's names are in lower case, so generated
//! names with a capital letter never clash with them.

use crate::model::{Argument, Kind, Routine, Scalar, Signature};

/// How a method takes a routine's arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// As netlib does, with an offset after each array.
    Offsets,
    /// As netlib does, with no offsets.
    Plain,
    /// After the checks: flags are upper-case letters, and a callback is a `Selector`.
    Checked,
}

pub fn primitive(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Int => "int",
        Scalar::Float => "float",
        Scalar::Double => "double",
        Scalar::Bool => "boolean",
    }
}

pub fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

fn class_name(routine: &Routine) -> String {
    capitalised(&routine.name) + if routine.signature == Some(Signature::Old) { "Old" } else { "" }
}

/// The full name of the routine's class.
pub fn routine_class(routine: &Routine) -> String {
    format!("dev.ferroblas.routines.{}.{}", routine.family.name(), class_name(routine))
}

pub fn return_type(routine: &Routine) -> &'static str {
    routine.returns.map_or("void", primitive)
}

/// The statement that makes a call and returns its value, if it has one.
pub fn forward(routine: &Routine, call: &str) -> String {
    format!("{}{call};", if routine.returns.is_some() { "return " } else { "" })
}

/// The holder class of an argument that is passed by reference.
pub fn holder(argument: &Argument) -> Option<String> {
    let held = match argument.kind {
        Kind::Reference { scalar, .. } => primitive(scalar),
        Kind::FlagReference { .. } => "String",
        Kind::Info => "int",
        _ => return None,
    };
    Some(format!("org.netlib.util.{held}W"))
}

/// The type and name of each Java parameter that stands for this argument.
pub fn parameters_of(argument: &Argument, form: Form) -> Vec<(String, String)> {
    let name = &argument.name;
    let one = |kind: &str, suffix: &str| vec![(kind.to_owned(), format!("{name}{suffix}"))];
    match (&argument.kind, form) {
        (Kind::Value { scalar }, _) => one(primitive(*scalar), ""),
        (Kind::Length { .. }, _) | (Kind::Flag { .. }, Form::Checked) => one("int", ""),
        (Kind::Flag { .. }, _) => one("String", "Text"),
        (Kind::Text, _) => one("String", ""),
        (Kind::Select { .. }, Form::Checked) => one("dev.ferroblas.f2j.Selector", ""),
        (Kind::Select { .. }, _) => one("Object", "Callback"),
        (Kind::Array(array), _) => {
            let whole = one(&format!("{}[]", primitive(array.scalar)), "");
            if form == Form::Plain { whole } else { [whole, one("int", "Offset")].concat() }
        }
        _ => holder(argument).map(|class| (class, name.clone())).into_iter().collect(),
    }
}

pub fn parameters(routine: &Routine, form: Form) -> Vec<(String, String)> {
    routine.arguments.iter().flat_map(|argument| parameters_of(argument, form)).collect()
}

pub fn declare(parameters: &[(String, String)]) -> String {
    parameters.iter().map(|(kind, name)| format!("{kind} {name}")).collect::<Vec<_>>().join(", ")
}

pub fn pass(parameters: &[(String, String)]) -> String {
    parameters.iter().map(|(_, name)| name.as_str()).collect::<Vec<_>>().join(", ")
}

/// `double ddot(int n, …)`
pub fn method_head(routine: &Routine, form: Form) -> String {
    format!("{} {}({})", return_type(routine), routine.name, declare(&parameters(routine, form)))
}

/// F2J's own static method for a routine.
pub fn f2j_method(routine: &Routine) -> String {
    let name = &routine.name;
    format!("org.netlib.{}.{}.{name}", routine.family.name(), capitalised(name))
}
