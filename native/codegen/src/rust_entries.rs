//! The entries of the routines that have their own. `native/jni/src/direct.rs` includes them.

use crate::java::signature::routine_class;
use crate::model::{Family, Kind, Routine, Scalar, Spec};
use crate::source_text::SourceText;
use anyhow::{Result, bail, ensure};

/// As many as `NativeAccess.sameArrays` compares.
const MOST_ARRAYS: usize = 3;

pub fn source(spec: &Spec) -> Result<String> {
    let mut out = SourceText::new();
    for routine in &spec.routines {
        if routine.enters_libraries() || routine.kernel.is_some() {
            let entry = Entry::of(routine)?;
            out.add(entry.by_jni());
            routine.kernel.iter().for_each(|_| out.add(entry.critical()));
        }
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

struct Entry<'spec> {
    routine: &'spec Routine,
    /// Each array is a `jarray`, which is a plain pointer.
    parameters: String,
    /// Each array's name, and whether it is written.
    arrays: Vec<(&'spec str, bool)>,
    /// A closure that takes the routine's address and the arrays' first elements.
    call: String,
}

impl<'spec> Entry<'spec> {
    fn of(routine: &'spec Routine) -> Result<Self> {
        let (mut parameters, mut arrays, mut hidden) = (vec![], vec![], vec![]);
        // The type and value of each Fortran argument.
        let mut fortran: Vec<(String, String)> = vec![];
        let output = routine.scalar_output().filter(|_| routine.has_partial_kernel());
        for argument in routine.kernel_arguments() {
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
                        arrays.len()
                    );
                    fortran.push((format!("*mut {element}"), start));
                    arrays.push((name.as_str(), array.intent.is_output()));
                }
                Kind::Info => fortran.push(("&mut i32".into(), "&mut output".into())),
                Kind::Reference { scalar, .. }
                    if output.is_some_and(|(only, _)| only.name == *name) =>
                {
                    fortran.push((format!("&mut {}", rust_type(*scalar)), "&mut output".into()));
                }
                _ => bail!("{} cannot have an entry of its own, because of `{name}`", routine.name),
            }
        }
        ensure!(
            arrays.len() <= MOST_ARRAYS || !routine.enters_libraries(),
            "{} has too many arrays for an entry",
            routine.name
        );
        let (types, values): (Vec<_>, Vec<_>) = fortran.into_iter().chain(hidden).unzip();
        let returns =
            if routine.has_partial_kernel() { Some(Scalar::Int) } else { routine.returns };
        let run = format!("routine({})", values.join(", "));
        let body = match output {
            Some(_) => format!(
                "let mut output = Default::default();\nlet status = {run};\nunless_declined(status, output)"
            ),
            None if routine.info().is_some() && returns.is_none() => {
                format!("let mut output = 0;\n{run};\noutput")
            }
            None => run,
        };
        let call = format!(
            "|address, pins| {{
            let routine = std::mem::transmute::<*const (), unsafe extern \"C-unwind\" fn({}){}>(address);
            {body}
            }}",
            types.join(", "),
            arrow(returns),
        );
        Ok(Self { routine, parameters: parameters.join(", "), arrays, call })
    }

    fn by_jni(&self) -> String {
        let Self { routine, parameters, call, .. } = self;
        let pinned: Vec<_> =
            self.arrays.iter().map(|(name, written)| format!("({name}, {written})")).collect();
        format!(
            "
            /// # Safety
            /// Java has checked the call, and `binding` is that of this routine.
            #[unsafe(no_mangle)]
            unsafe extern \"system\" fn Java_{}_enter(env: *mut JNIEnv, _: jclass, binding: i64, same_arrays: i32, {parameters}){} {{
            // SAFETY: by the caller's promise.
            unsafe {{
            {}(env, binding, same_arrays, [{}], {call})
            }}
            }}",
            routine_class(routine).replace('.', "_"),
            arrow(routine.entry_result()),
            if routine.family == Family::Ml { "enter_ml" } else { "enter" },
            pinned.join(", "),
        )
    }

    fn critical(&self) -> String {
        let Self { routine, parameters, call, .. } = self;
        let arrays: Vec<_> = self.arrays.iter().map(|(name, _)| format!("{name}.cast()")).collect();
        format!(
            "
            /// # Safety
            /// Java has checked the call, and `binding` is that of this routine.
            #[unsafe(no_mangle)]
            unsafe extern \"C\" fn ferroblas_{}(binding: i64, {parameters}){} {{
            // SAFETY: by the caller's promise.
            unsafe {{
            critical::enter(binding, {}, [{}], {call})
            }}
            }}",
            routine.name,
            arrow(routine.entry_result().or(Some(Scalar::Int))),
            routine.may_lease(),
            arrays.join(", "),
        )
    }
}

fn arrow(returns: Option<Scalar>) -> String {
    returns.map_or(String::new(), |scalar| format!(" -> {}", rust_type(scalar)))
}
