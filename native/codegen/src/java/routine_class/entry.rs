//! A routine's own ways into native code: its JNI entry, and for a kernel a critical downcall.

use super::RoutineClass;
use crate::java::signature::{self, Form, declare, pass, primitive};
use crate::model::{Argument, Family, Kind};

impl RoutineClass<'_> {
    /// Statements that use the routine's own entry and return, unless its pins would be copies.
    pub(super) fn directly(&mut self, condition: &str, statements: &str) {
        self.out.add(format!(
            "if ({condition}) {{
            try {{
            {statements}
            }} catch (dev.ferroblas.bridge.CopiedArraysException theCopies) {{
            // Nothing has changed, and what follows does not need a pin to be the array.
            }}
            }}"
        ));
    }

    /// Declares the entries. They take no `info` but return it.
    pub(super) fn entry(&mut self) {
        let routine = self.routine;
        let (returns, parameters) =
            (routine.entry_result().map_or("void", primitive), self.entry_parameters());
        let declared = declare(&parameters);
        self.out.add(format!(
            "\nprivate static native {returns} enter(long theBinding, int sameArrays, {declared});"
        ));
        if routine.kernel.is_none() {
            return;
        }
        let (result, by_jni) = (routine.entry_result().map_or("int", primitive), self.enter());
        let classes: Vec<_> = parameters.iter().map(|(kind, _)| format!("{kind}.class")).collect();
        let finish = match routine.entry_result() {
            None => "Critical.status(theResult);\nreturn;",
            Some(_) if routine.returns.is_none() && result == "int" => {
                "return Critical.status(theResult);"
            }
            // These change no array unless they return a number, so JNI may repeat the call.
            Some(_) if routine.family != Family::Ml => {
                "if (Critical.isAnswer(theResult)) {\nreturn theResult;\n}"
            }
            Some(_) => "return Critical.value(theResult);",
        };
        let bound = if routine.may_lease() { "LEASING_BELOW" } else { "SHORT_BELOW" };
        // A partial kernel's workspace grows with its sizes, even where its cost hardly does.
        let is_value = |argument: &Argument| matches!(argument.kind, Kind::Value { .. });
        let sizes =
            ["m", "n"].into_iter().filter(|size| routine.argument(size).is_some_and(is_value));
        let sizes =
            sizes.filter(|_| routine.has_partial_kernel() && routine.family == Family::Lapack);
        let bound = sizes.fold(bound.to_owned(), |bound, size| {
            format!("{bound} && {size} <= Critical.LARGEST_ORDER")
        });
        let give = if returns == "void" { "" } else { "return " };
        self.out.add(format!(
            "
            private static int crossings;

            private static final class Linked {{
            // Not final: it is then compiled alone, and allocates nothing however deep its caller.
            static java.lang.invoke.MethodHandle ENTRY = Critical.link(\"ferroblas_{}\", {result}.class, long.class, {});
            }}

            private static {returns} cross(long theBinding, long callCost, {declared}) {{
            if (NativeAccess.CRITICAL && theBinding == KERNEL && callCost >= 0 && callCost < Critical.{bound}) {{
            if (crossings < Critical.LINKED_AFTER) {{
            crossings++;
            }} else if (Linked.ENTRY != null) {{
            {result} theResult;
            try {{
            theResult = ({result}) Linked.ENTRY.invokeExact(KERNEL, {});
            }} catch (Throwable theFault) {{
            throw Critical.unchecked(theFault);
            }}
            {finish}
            }}
            }}
            {give}{by_jni};
            }}",
            routine.name,
            classes.join(", "),
            pass(&parameters),
        ));
    }

    /// A call by the fastest entry.
    pub(super) fn cross(&self, binding: &str) -> String {
        if self.routine.kernel.is_none() {
            return self.enter();
        }
        format!("cross({binding}, callCost, {})", pass(&self.entry_parameters()))
    }

    /// A call of `theBinding` by JNI.
    pub(super) fn enter(&self) -> String {
        let arrays = self.routine.kernel_arguments().filter(|argument| argument.array().is_some());
        let mut arrays: Vec<_> = arrays.map(|argument| argument.name.as_str()).collect();
        // Only a library needs arguments that share an array to share its pin.
        let same = if self.routine.enters_libraries() {
            arrays.resize(3, "null");
            format!("NativeAccess.sameArrays({})", arrays.join(", "))
        } else {
            "0".into()
        };
        format!("enter(theBinding, {same}, {})", pass(&self.entry_parameters()))
    }

    fn entry_parameters(&self) -> Vec<(String, String)> {
        let arguments = self
            .routine
            .kernel_arguments()
            .filter(|argument| !matches!(argument.kind, Kind::Info | Kind::Reference { .. }));
        arguments.flat_map(|argument| signature::parameters_of(argument, Form::Checked)).collect()
    }
}
