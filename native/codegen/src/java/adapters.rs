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
    let fommil = format!("com.github.fommil.netlib.{upper}");
    let statics = class(
        &format!("dev.ferroblas.routines.{title}"),
        &format!("The family `{lower}` as static methods, with no netlib interface needed."),
        "final class",
        "",
        &format!("private {title}() {{}}\n{}", each(&all, &static_method)),
    );
    if family == Family::Ml {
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
                "private final Class<?> asked;\n{}\n\
                 protected {title}Methods(Class<?> asked) {{\nthis.asked = asked;\n}}\n{}",
                stock(&base, &format!("behind({base}.class, asked)")),
                each(&all, &|routine| overloads(routine, 0))
            ),
        ),
        class(
            &format!("dev.ferroblas.fommil.Ferro{upper}"),
            &format!("netlib-java's {upper}."),
            "class",
            &format!(" extends {fommil}"),
            &format!(
                "{}\n{}\n{}",
                stock(&fommil, &format!("instance({fommil}.class)")),
                constructors(&upper, &fommil, "dev.ferroblas.register.NetlibJava.refuseIfOff();"),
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
            &constructors(&upper, &format!("{api}.{upper}"), "super(asked);"),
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

/// `asked` is the type whose `getInstance()` was called; by default the API's general one.
fn constructors(library: &str, general: &str, body: &str) -> String {
    format!(
        "public Ferro{library}() {{\nthis({general}.class);\n}}\n\n\
         public Ferro{library}(Class<?> asked) {{\n{body}\n}}"
    )
}

/// The field and the method that give netlib's own choice, found when it is first needed.
fn stock(class: &str, finder: &str) -> String {
    format!(
        "private volatile Object stock;\n\nprivate {class} stock() {{\nif (stock == null) {{\n\
         stock = dev.ferroblas.register.StockNetlib.{finder};\n}}\nreturn ({class}) stock;\n}}\n"
    )
}

fn method(modifiers: &str, routine: &Routine, form: Form, call: &str) -> String {
    format!("\n{modifiers} {} {{\n{}\n}}", method_head(routine, form), forward(routine, call))
}

/// What a method of that form passes to one that takes offsets.
fn with_offsets(routine: &Routine, form: Form) -> String {
    let mut passed = parameters(routine, Form::Offsets);
    for (_, name) in &mut passed {
        if form == Form::Plain && name.ends_with("Offset") {
            *name = "0".into();
        }
    }
    pass(&passed)
}

fn checked_call(routine: &Routine) -> String {
    format!("{}.call({})", routine_class(routine), with_offsets(routine, Form::Offsets))
}

fn static_method(routine: &Routine) -> String {
    method("public static", routine, Form::Offsets, &checked_call(routine))
}

fn f2j_call(routine: &Routine) -> String {
    let call = format!("{}({})", f2j_method(routine), pass(&parameters(routine, Form::Offsets)));
    method("public", routine, Form::Offsets, &call)
}

/// `first_index` is what the API's `i?amax` returns for the first element.
fn overloads(routine: &Routine, first_index: u8) -> String {
    let is_index = routine.family == Family::Blas && routine.returns == Some(Scalar::Int);
    let shift = if is_index && first_index == 0 { " - 1" } else { "" };
    let own_call = |form| format!("{}({})", routine.name, with_offsets(routine, form));
    let served = format!(
        "\npublic {} {{\nif (dev.ferroblas.route.Bypass.applies()) {{\n{}\n}} else {{\n{}\n}}\n}}",
        method_head(routine, Form::Offsets),
        forward(routine, &format!("stock().{}", own_call(Form::Offsets))),
        forward(routine, &(checked_call(routine) + shift)),
    );
    if routine.arrays().next().is_none() {
        return served;
    }
    served + "\n" + &method("public final", routine, Form::Plain, &own_call(Form::Plain))
}
