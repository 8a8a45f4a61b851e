//! The tiers behind JNI: our kernels and the backend's library, whole or in tiles.

use super::RoutineClass;
use crate::java::native_call;
use crate::java::signature::{declare, pass, return_type, tiers_class};
use crate::model::Family;
use anyhow::{Context, Result};

impl RoutineClass<'_> {
    pub(super) fn leave_java(&mut self) {
        let routine = self.routine;
        let (returns, declared) = (return_type(routine), declare(&self.costed));
        self.out.add(format!("\nprivate static {returns} leaveJava({declared}) {{"));
        self.offer_to_gpu();
        let in_java = self.tier("inJava", "callCost");
        if routine.family == Family::Blas && !routine.tiled {
            self.leave_if("callCost >= Routing.LONGEST_UNTILED", &in_java);
        }
        let small =
            if routine.has_complete_kernel() { "callCost < LEAVES_KERNEL ? KERNEL : " } else { "" };
        self.out.add(format!("long theBinding = {small}ROUTINE.bindLarge();"));
        if routine.has_partial_kernel() && routine.tiled {
            self.out.block(
                Some("if (callCost >= Routing.TILED_FROM)".into()),
                "theBinding = binding();",
            );
        }
        // Without a library, the kernel is still faster than Java.
        self.try_partial_kernel("callCost", "theBinding == Routine.NO_BINDING && callCost >= LEAVES_KERNEL && KERNEL != Routine.NO_BINDING");
        self.leave_if("theBinding == Routine.NO_BINDING", &in_java);
        if routine.tiled {
            let name = routine.pattern.trim_start_matches('?');
            let passed = &self.passed;
            let call = match &routine.driver {
                Some(driver) => {
                    format!("dev.ferroblas.tiles.{}{driver}.{name}({passed});", routine.precision())
                }
                None => format!("dev.ferroblas.tiles.Tiling.{name}(theBinding, {passed});"),
            };
            self.out.block(
                Some("if (callCost >= Routing.TILED_FROM)".into()),
                self.recorded("theBinding", &call),
            );
        }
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
            self.directly(&format!("Routing.DIRECT{short}"), &statements);
        }
        let by_native_call = format!("byNativeCall(theBinding, {})", pass(&self.costed));
        self.out.add(format!("{}\n}}", self.leave(&by_native_call)));
    }

    pub(super) fn native_tiers(&mut self) -> Result<()> {
        let (routine, in_java) = (self.routine, self.tier("inJava", "callCost"));
        let (access, returns, declared) =
            (self.access(), return_type(routine), declare(&self.costed));
        self.out.add(format!(
            "\n{access} static {returns} byNativeCall(long theBinding, {declared}) {{"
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
        if routine.tiled {
            self.tile();
        }
        Ok(())
    }

    fn substitute(&mut self) -> Result<()> {
        let Some(via) = &self.routine.via else { return Ok(()) };
        let target =
            self.spec.in_f2j(&via.routine).with_context(|| format!("no {}", via.routine))?;
        let (when, other) = (self.translator.java(&via.when), tiers_class(target));
        let call = native_call::call(self.routine, target, &mut self.translator)?;
        self.out.add(format!(
            "long viaBinding = {when} ? {other}.ROUTINE.bindLarge() : Routine.NO_BINDING;
            if (viaBinding != Routine.NO_BINDING) {{
            {call}
            }}"
        ));
        Ok(())
    }

    /// What `dev.ferroblas.tiles` calls.
    fn tile(&mut self) {
        let routine = self.routine;
        if routine.has_complete_kernel() {
            self.out.block(Some("\npublic static long kernel()".into()), "return KERNEL;");
        }
        let binding = if routine.has_partial_kernel() {
            "ROUTINE.bindLargeOrKernel()"
        } else {
            "ROUTINE.bindLarge()"
        };
        self.out.add(format!(
            "
            /** For tiles of this routine inside another. */
            public static long binding() {{
            return {binding};
            }}

            /** Runs one tile of a long call that was checked as a whole. */
            public static void tile(long theBinding, {}) {{",
            self.declared
        ));
        self.try_partial_kernel(
            "Routine.TILE",
            "LEAVES_KERNEL > 0 && theBinding != Routine.NO_BINDING",
        );
        let is_left = if routine.has_partial_kernel() { " || theBinding == KERNEL" } else { "" };
        self.leave_if(
            &format!("theBinding == Routine.NO_BINDING{is_left}"),
            &self.tier("inJava", "Routine.TILE"),
        );
        if routine.enters_libraries() {
            self.directly("Routing.DIRECT", &self.leave(&self.keep_info(&self.enter())));
        }
        self.out.add(format!("byNativeCall(theBinding, Routine.TILE, {});\n}}", self.passed));
    }

    fn keep_info(&self, call: &str) -> String {
        self.routine.info().map_or(call.into(), |info| format!("{}.val = {call}", info.name))
    }
}
