//! For `@iterates`: finds NaN and infinity among the inputs, and answers without running.

use super::expressions::Translator;
use crate::model::{Assignment, Intent, Kind, Overflows, Routine, Scalar};

/// The body of a method that tells whether an input is not finite.
pub fn has_non_finite(routine: &Routine, translator: &mut Translator) -> String {
    let mut tests = vec![];
    for argument in &routine.arguments {
        let name = &argument.name;
        let test = match &argument.kind {
            Kind::Array(array) if array.scalar.is_real() && array.intent.is_input() => {
                let region = translator.region(array.reads.as_ref().unwrap_or(&array.shape));
                format!(
                    "!{}.isWithin({}, {name}, {name}Offset, {region})",
                    helper(array.scalar),
                    limit(routine, array.scalar)
                )
            }
            _ if argument.screened.is_none() => continue,
            Kind::Reference { .. } => format!("!Double.isFinite({name}.val)"),
            _ => format!("!Double.isFinite({name})"),
        };
        let when = translator.all(&[&argument.referenced, &argument.given, &argument.screened]);
        tests.push(when.map_or(test.clone(), |when| format!("{when} && {test}")));
    }
    let any = if tests.is_empty() { "false".into() } else { tests.join("\n|| ") };
    format!("Region theRegion = Region.reused();\nreturn {any};")
}

fn helper(real: Scalar) -> &'static str {
    if real == Scalar::Float { "FloatNonFinite" } else { "DoubleNonFinite" }
}

/// The largest magnitude that gets through. Where it is lowered, there is room for a long sum.
fn limit(routine: &Routine, real: Scalar) -> &'static str {
    match (routine.overflows, real == Scalar::Float) {
        (None, true) => "Float.MAX_VALUE",
        (None, false) => "Double.MAX_VALUE",
        (Some(Overflows::Sums), true) => "0x1p116f",
        (Some(Overflows::Sums), false) => "0x1p1012",
        (Some(Overflows::Squares), true) => "0x1p58f",
        (Some(Overflows::Squares), false) => "0x1p506",
    }
}

/// The body of a method that sets every output. Arrays come first, as scalars give their shapes.
pub fn answer(routine: &Routine, chosen: &[Assignment], translator: &mut Translator) -> String {
    let mut lines = vec!["Region theRegion = Region.reused();".to_owned()];
    for (argument, array) in routine.arrays() {
        if array.scalar.is_real() && array.intent.is_output() {
            let (name, region) = (&argument.name, translator.region(&array.shape));
            let when = translator.all(&[&argument.referenced]).unwrap_or("true".into());
            lines.push(format!(
                "if ({when}) {{\n{}.fillWithNaN({name}, {name}Offset, {region});\n}}",
                helper(array.scalar)
            ));
        }
    }
    for argument in &routine.arguments {
        let chosen = chosen.iter().find(|assignment| assignment.argument == argument.name);
        let value = match (&argument.kind, chosen) {
            (_, Some(chosen)) => format!("Math.toIntExact({})", translator.java(&chosen.value)),
            (Kind::Info, _) => "1".into(),
            (Kind::Reference { scalar: Scalar::Int, intent: Intent::Out }, _) => "0".into(),
            (Kind::Reference { scalar, intent }, _) if scalar.is_real() && intent.is_output() => {
                "Float.NaN".into()
            }
            _ => continue,
        };
        lines.push(format!("{}.val = {value};", argument.name));
    }
    lines.extend(routine.returns.map(|scalar| match scalar {
        Scalar::Int => "return 0;".into(),
        Scalar::Bool => "return false;".into(),
        Scalar::Float | Scalar::Double => "return Float.NaN;".into(),
    }));
    lines.join("\n")
}
