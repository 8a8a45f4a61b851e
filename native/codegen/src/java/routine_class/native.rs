//! The tiers behind JNI: our kernels and the backend's library.

use super::RoutineClass;
use crate::java::native_call;
use crate::java::signature::{declare, pass, return_type, routine_class};
use crate::model::Family;
use anyhow::{Context, Result};

impl RoutineClass<'_> {
    pub(super) fn leave_java(&mut self) {
        let routine = self.routine;
        let (returns, declared) = (return_type(routine), declare(&self.costed));
        self.out.add(format!("\nprivate static {returns} leaveJava({declared}) {{"));
        self.offer_to_gpu();
        let in_java = self.tier("inJava", "callCost");
        self.offer_to_driver();
        if routine.family == Family::Blas && !routine.driver {
            self.leave_if("callCost >= Routing.LONGEST_PINNED", &in_java);
        }
        let small =
            if routine.has_complete_kernel() { "callCost < LEAVES_KERNEL ? KERNEL : " } else { "" };
        self.out.add(format!("long theBinding = {small}ROUTINE.bindLarge();"));
        // Without a library, the kernel is still faster than Java.
        self.try_partial_kernel("callCost", "theBinding == Routine.NO_BINDING && callCost >= LEAVES_KERNEL && KERNEL != Routine.NO_BINDING");
        self.leave_if("theBinding == Routine.NO_BINDING", &in_java);
        if routine.enters_libraries() {
            let short = if routine.family == Family::Blas {
                ""
            } else {
                " && theBinding == KERNEL && callCost < Routing.COPIED_FROM"
            };
            let statements = self.recorded(
                "theBinding",
                &self.keep_result(&self.keep_info(&self.cross("theBinding"))),
            );
            self.directly(&format!("NativeAccess.DIRECT{short}"), &statements);
        }
        let by_native_call = format!("byNativeCall(theBinding, {})", pass(&self.costed));
        self.out.add(format!("{}\n}}", self.leave(&by_native_call)));
    }

    pub(super) fn native_tiers(&mut self) -> Result<()> {
        let (routine, in_java) = (self.routine, self.tier("inJava", "callCost"));
        let (returns, declared) = (return_type(routine), declare(&self.costed));
        self.out.add(format!(
            "\nprivate static {returns} byNativeCall(long theBinding, {declared}) {{"
        ));
        self.out.add("long startedAt = Routine.now(callCost);");
        self.substitute()?;
        let call = native_call::call(routine, routine, &mut self.translator)?;
        self.out.add(call);
        if routine.has_factor() {
            self.leave_if("theNativeCall.isDoubtful()", &self.tier("asStock", "callCost"));
        }
        self.out.add(format!("{}\n}}", self.leave(&in_java)));
        if routine.enters_libraries() {
            self.entry();
        }
        Ok(())
    }

    fn substitute(&mut self) -> Result<()> {
        let Some(via) = &self.routine.via else { return Ok(()) };
        let target =
            self.spec.in_f2j(&via.routine).with_context(|| format!("no {}", via.routine))?;
        let (when, other) = (self.translator.java(&via.when), routine_class(target));
        let call = native_call::call(self.routine, target, &mut self.translator)?;
        self.out.add(format!(
            "long viaBinding = {when} ? {other}.ROUTINE.bindLarge() : Routine.NO_BINDING;
            if (viaBinding != Routine.NO_BINDING) {{
            {call}"
        ));
        // The routine itself would be far slower than its substitute.
        if self.is_spectral_driver() {
            self.try_driver(true);
        }
        self.out.add("}");
        Ok(())
    }

    fn keep_info(&self, call: &str) -> String {
        self.routine.info().map_or(call.into(), |info| format!("{}.val = {call}", info.name))
    }
}
