//! Describes a call to `dev.ferroblas.bridge.NativeCall`, the general way into native code.

use super::expressions::Translator;
use super::signature::{primitive, routine_class};
use crate::expression::Expr;
use crate::model::{Argument, Array, Intent, Kind, Routine, Scalar};
use anyhow::{Result, bail, ensure};

/// As in `native/jni/src/native_call`.
const MOST_ARRAYS: usize = 17;
const MOST_LENGTHS: usize = 2;

/// Statements that describe a call of `target`, with the arguments of `routine`, in `theNativeCall`.
pub fn open(routine: &Routine, target: &Routine, translator: &mut Translator) -> Result<String> {
    let fits = target.arrays().count() <= MOST_ARRAYS && target.lengths().count() <= MOST_LENGTHS;
    ensure!(fits, "{} has too many arrays or lengths for `NativeCall`", target.name);
    let mut statements = vec![begin(target)];
    for wanted in &target.arguments {
        let name = &wanted.name;
        let given = routine.argument(name);
        statements.push(match (&wanted.kind, given) {
            (Kind::Length { array }, _) => {
                let work = target.arguments.iter().take_while(|other| other.name != *array).count();
                let is_of_scalars = target.arrays().all(|(_, array)| !array.queried);
                format!(
                    "theNativeCall.length({}, {work}, {is_of_scalars});",
                    if given.is_some() { name } else { "0" }
                )
            }
            (_, Some(given)) => describe(routine, given, true, translator),
            (Kind::Array(array), None) if array.intent == Intent::Work => {
                format!("theNativeCall.work(({}[]) null, 0, 0, 0, 0);", primitive(array.scalar))
            }
            _ => bail!("{} has no `{name}` to pass to {}", routine.name, target.name),
        });
    }
    Ok(statements.join("\n"))
}

/// The same for a partial kernel, which judges its own pivots.
pub fn open_for_kernel(routine: &Routine, translator: &mut Translator) -> String {
    let described =
        routine.kernel_arguments().map(|argument| describe(routine, argument, false, translator));
    [begin(routine)].into_iter().chain(described).collect::<Vec<_>>().join("\n")
}

fn begin(routine: &Routine) -> String {
    format!(
        "NativeCall theNativeCall = NativeCall.open({}.ROUTINE);\nRegion theRegion = theNativeCall.region();",
        routine_class(routine)
    )
}

/// Statements that call `target`, which is `routine` itself or its `@via`, and return if it ran.
pub fn call(routine: &Routine, target: &Routine, translator: &mut Translator) -> Result<String> {
    let slots = target.arguments.iter().enumerate();
    let mut after: Vec<_> = slots
        .filter_map(|(slot, wanted)| read_back(routine.argument(&wanted.name)?, slot))
        .collect();
    let (run, binding) = if target.name == routine.name {
        ("run", "theBinding")
    } else {
        ("runAsSubstitute", "viaBinding")
    };
    after.push(format!("ROUTINE.record({binding}, callCost, startedAt);"));
    after.push(match routine.returns {
        Some(scalar) => format!("return theNativeCall.{}At(NativeCall.RESULT);", primitive(scalar)),
        None => "return;".into(),
    });
    let returns = match routine.returns {
        Some(scalar @ (Scalar::Float | Scalar::Double)) => primitive(scalar),
        _ => "int",
    };
    let has_driver = routine.driver && routine.iterates.is_some();
    let quiet =
        if has_driver { "\ntheNativeCall.setDriverFollows(callCost >= LONG_FROM);" } else { "" };
    Ok(format!(
        "{}{quiet}\nif (theNativeCall.{run}({binding}, callCost, NativeCall.{})) {{\n{}\n}}",
        open(routine, target, translator)?,
        returns.to_uppercase(),
        after.join("\n")
    ))
}

fn describe(
    routine: &Routine,
    argument: &Argument,
    watches_factor: bool,
    translator: &mut Translator,
) -> String {
    let name = &argument.name;
    match &argument.kind {
        Kind::Value { .. } | Kind::Length { .. } => format!("theNativeCall.value({name});"),
        Kind::Reference { .. } | Kind::Info => format!("theNativeCall.value({name}.val);"),
        Kind::Flag { .. } => format!("theNativeCall.flag({name});"),
        Kind::FlagReference { .. } => format!("theNativeCall.flag(Flags.letter({name}.val));"),
        Kind::Text => format!("theNativeCall.text({name});"),
        Kind::Select { arity, scalar } => {
            let used = translator.all(&[&argument.referenced]).unwrap_or("true".into());
            let real = primitive(*scalar).to_uppercase();
            format!("theNativeCall.select({used} ? {name} : null, {arity}, NativeCall.{real});")
        }
        Kind::Array(array) if array.intent == Intent::Work => {
            work(routine, argument, array, translator)
        }
        Kind::Array(array) => {
            let mut region = translator.region(&array.shape);
            let is_watched = array.factor && watches_factor;
            if is_watched {
                region = region.replacen(".matrix(", ".columns(", 1);
            }
            if let Some(referenced) = translator.all(&[&argument.referenced]) {
                region = format!("{referenced} ? {region} : theRegion.row(0)");
            }
            if !array.intent.is_output() {
                return format!("theNativeCall.input({name}, {name}Offset, {region});");
            }
            let whole = array.whole.as_ref().map_or("false".into(), |when| translator.java(when));
            format!("theNativeCall.output({name}, {name}Offset, {region}, {whole}, {is_watched});")
        }
    }
}

fn work(
    routine: &Routine,
    argument: &Argument,
    array: &Array,
    translator: &mut Translator,
) -> String {
    let name = &argument.name;
    let mut sizes = [
        translator.extent(&array.shape),
        array.library.as_ref().map_or("0".into(), |library| translator.java(library)),
        translator.java(&keeps(routine, argument, array)),
    ];
    if let Some(referenced) = translator.all(&[&argument.referenced]) {
        sizes = sizes.map(|size| format!("{referenced} ? {size} : 0"));
    }
    format!("theNativeCall.work({name}, {name}Offset, {});", sizes.join(", "))
}

/// How many leading elements of a `work` array are results.
pub fn keeps(routine: &Routine, argument: &Argument, array: &Array) -> Expr {
    let has_length = routine.lengths().any(|(_, work)| work == argument.name);
    array.keeps.clone().unwrap_or(Expr::Int { value: has_length.into() })
}

pub fn read_back(argument: &Argument, slot: usize) -> Option<String> {
    let name = &argument.name;
    let value = match argument.kind {
        Kind::Info => format!("intAt({slot})"),
        Kind::Reference { scalar, intent } if intent.is_output() => {
            format!("{}At({slot})", primitive(scalar))
        }
        Kind::FlagReference { intent, .. } if intent.is_output() => {
            format!("flagAt({slot}, {name}.val)")
        }
        _ => return None,
    };
    Some(format!("{name}.val = theNativeCall.{value};"))
}
