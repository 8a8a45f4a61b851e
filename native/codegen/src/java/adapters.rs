//! The classes that hold only signatures: one for each netlib API, and those around F2J.

use super::signature::{
    Form, capitalised, f2j_method, forward, method_head, parameters, pass, routine_class,
};
use crate::model::{Family, Routine, Scalar, Spec};
use crate::source_text::SourceText;

/// Each class's full name and source.
pub fn classes(spec: &Spec, family: Family) -> Vec<(String, String)> {
    let (lower, title) = (family.name(), capitalised(family.name()));
    let upper = lower.to_uppercase();
    let all: Vec<_> = spec.family(family).collect();
    let in_f2j: Vec<_> = all.iter().copied().filter(|routine| routine.is_in_f2j()).collect();
    let each = |routines: &[&Routine], method: &dyn Fn(&Routine) -> String| {
        routines.iter().map(|routine| method(routine)).collect::<Vec<_>>().join("\n")
    };
    let base = format!("dev.ferroblas.routines.{title}Methods");
    let statics = class(
        &format!("dev.ferroblas.routines.{title}"),
        &format!("The family `{lower}` as static methods, with no netlib interface needed."),
        "final class",
        "",
        &format!("private {title}() {{}}\n{}", each(&all, &static_method)),
    );
    if family == Family::Own {
        return vec![statics];
    }
    let mut classes = vec![
        statics,
        class(
            &base,
            &format!("The methods that every version of dev.ludovic.netlib's {upper} shares."),
            "abstract class",
            "",
            &format!(
                "protected {title}Methods() {{}}\n{}",
                each(&all, &|routine| overloads(routine, 0))
            ),
        ),
        class(
            &format!("dev.ferroblas.fommil.Ferro{upper}"),
            &format!("netlib-java's {upper}."),
            "class",
            &format!(" extends com.github.fommil.netlib.{upper}"),
            &format!(
                "public Ferro{upper}() {{\ndev.ferroblas.register.NetlibJava.refuseIfOff();\n}}\n{}",
                each(&in_f2j, &|routine| overloads(routine, 1))
            ),
        ),
    ];
    for (major, api) in
        [(2, "dev.ludovic.netlib".into()), (3, format!("dev.ludovic.netlib.{lower}"))]
    {
        classes.push(class(
            &format!("dev.ferroblas.netlib{major}.Ferro{upper}"),
            &format!("The {upper} of dev.ludovic.netlib {major}."),
            "final class",
            &format!(" extends {base} implements {api}.Native{upper}, {api}.Java{upper}"),
            &format!("public Ferro{upper}() {{}}"),
        ));
    }
    if family != Family::Blas {
        let interface = format!("dev.ferroblas.f2j.F2j{title}");
        let signature = |routine: &Routine| format!("\n{};", method_head(routine, Form::Offsets));
        let summary = format!("The {upper} of one private copy of F2J.");
        classes.push(class(&interface, &summary, "interface", "", &each(&in_f2j, &signature)));
        classes.push(class(
            &format!("dev.ferroblas.f2j.isolated.{title}Calls"),
            &format!("Calls the F2J {upper} of the class loader that defines this class."),
            "final class",
            &format!(" implements {interface}"),
            &format!("public {title}Calls() {{}}\n{}", each(&in_f2j, &f2j_call)),
        ));
    }
    classes
}

fn class(name: &str, summary: &str, kind: &str, parents: &str, body: &str) -> (String, String) {
    let (package, simple) = name.rsplit_once('.').expect("a name with a package");
    let mut out = SourceText::new();
    out.add(format!("package {package};\n\n/** {summary} */"));
    out.block(Some(format!("public {kind} {simple}{parents}")), body);
    (name.into(), out.finish())
}

fn method(modifiers: &str, routine: &Routine, form: Form, call: &str) -> String {
    format!("\n{modifiers} {} {{\n{}\n}}", method_head(routine, form), forward(routine, call))
}

fn checked_call(routine: &Routine, form: Form) -> String {
    let mut passed = parameters(routine, Form::Offsets);
    for (_, name) in &mut passed {
        if form == Form::Plain && name.ends_with("Offset") {
            *name = "0".into();
        }
    }
    format!("{}.call({})", routine_class(routine), pass(&passed))
}

fn static_method(routine: &Routine) -> String {
    method("public static", routine, Form::Offsets, &checked_call(routine, Form::Offsets))
}

fn f2j_call(routine: &Routine) -> String {
    let call = format!("{}({})", f2j_method(routine), pass(&parameters(routine, Form::Offsets)));
    method("public", routine, Form::Offsets, &call)
}

/// `first_index` is what the API's `i?amax` returns for the first element.
fn overloads(routine: &Routine, first_index: u8) -> String {
    let is_index = routine.family == Family::Blas && routine.returns == Some(Scalar::Int);
    let shift = if is_index && first_index == 0 { " - 1" } else { "" };
    let has_arrays = routine.arrays().next().is_some();
    let forms = [Form::Offsets].into_iter().chain(has_arrays.then_some(Form::Plain));
    let overload =
        |form| method("public final", routine, form, &(checked_call(routine, form) + shift));
    forms.map(overload).collect::<Vec<_>>().join("\n")
}
