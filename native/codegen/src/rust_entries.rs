//! The JNI entries of the routines that have their own. `native/jni/src/direct.rs` includes them.

use crate::java::signature::{class_name, package};
use crate::model::{Family, Kind, Routine, Scalar, Spec};
use crate::source_text::SourceText;
use anyhow::{Result, bail, ensure};

/// As many as `Routing.sameArrays` compares. Own routines pin an array as often as it is passed.
const MOST_ARRAYS: usize = 3;

pub fn source(spec: &Spec) -> Result<String> {
    let mut out = SourceText::new();
    for routine in spec.routines.iter().filter(|routine| routine.has_entry()) {
        out.add(entry(routine)?);
    }
    Ok(out.finish())
}

fn rust_type(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Int | Scalar::Bool => "i32",
        Scalar::Float => "f32",
        Scalar::Double => "f64",
    }
}

fn entry(routine: &Routine) -> Result<String> {
    let (mut parameters, mut pinned, mut hidden) = (vec![], vec![], vec![]);
    // The type and value of each Fortran argument.
    let mut fortran: Vec<(String, String)> = vec![];
    for argument in &routine.arguments {
        let name = &argument.name;
        match &argument.kind {
            Kind::Value { scalar } if *scalar != Scalar::Bool => {
                parameters.push(format!("{name}: {}", rust_type(*scalar)));
                fortran.push((format!("&{}", rust_type(*scalar)), format!("&{name}")));
            }
            Kind::Flag { .. } => {
                parameters.push(format!("{name}: i32"));
                fortran.push(("&u8".into(), format!("&({name} as u8)")));
                hidden.push(("usize".into(), "1".into()));
            }
            Kind::Array(array) if array.scalar != Scalar::Bool => {
                let element = rust_type(array.scalar);
                parameters.push(format!("{name}: jarray, {name}_offset: i32"));
                let start = format!(
                    "pins[{}].cast::<{element}>().wrapping_offset({name}_offset as isize)",
                    pinned.len()
                );
                fortran.push((format!("*mut {element}"), start));
                pinned.push(format!("({name}, {})", array.intent.is_output()));
            }
            Kind::Info => fortran.push(("&mut i32".into(), "&mut info".into())),
            _ => bail!("{} cannot have an entry of its own, because of `{name}`", routine.name),
        }
    }
    let fits = pinned.len() <= MOST_ARRAYS || routine.family == Family::Own;
    ensure!(fits, "{} has too many arrays for an entry", routine.name);
    let (types, values): (Vec<_>, Vec<_>) = fortran.into_iter().chain(hidden).unzip();
    let returns =
        routine.returns.map_or(String::new(), |scalar| format!(" -> {}", rust_type(scalar)));
    let call = format!("routine({})", values.join(", "));
    let (entry_returns, call) = match routine.info() {
        Some(_) => (" -> i32", format!("let mut info = 0;\n{call};\ninfo")),
        None => (returns.as_str(), call),
    };
    Ok(format!(
        "
        #[unsafe(no_mangle)]
        unsafe extern \"system\" fn Java_{}_{}_enter(env: *mut JNIEnv, _: jclass, binding: i64, same_arrays: i32, {}){entry_returns} {{
        type Routine = unsafe extern \"C-unwind\" fn({}){returns};
        unsafe {{
        enter(env, binding, same_arrays, [{}], |address, pins| {{
        let routine = std::mem::transmute::<*const (), Routine>(address);
        {call}
        }})
        }}
        }}",
        package(routine).replace('.', "_"),
        class_name(routine),
        parameters.join(", "),
        types.join(", "),
        pinned.join(", "),
    ))
}
