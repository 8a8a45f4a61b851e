//! The tiers behind JNI: our kernels and the backend's library, whole or in tiles.

use super::RoutineClass;
use crate::java::frame;
use crate::java::signature::{self, Form, class_name, declare, pass, return_type};
use crate::model::{Family, Kind};
use anyhow::{Context, Result};

impl RoutineClass<'_> {
    pub(super) fn leave_java(&mut self) -> Result<()> {
        let routine = self.routine;
        let head = format!("private static {}", return_type(routine));
        self.out.add(format!("{} {{", self.tier_head("leaveJava")));
        self.offer_to_gpu();
        let in_java = self.tier("inJava", "callCost");
        if routine.family == Family::Blas && !routine.tiled {
            self.leave_if("callCost >= Routing.LONGEST_UNTILED", &in_java);
        }
        let small = if routine.has_kernel() { "callCost < LEAVES_KERNEL ? KERNEL : " } else { "" };
        self.out.add(format!("long theBinding = {small}ROUTINE.bindLarge();"));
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
        if routine.has_entry() {
            let short = if routine.family == Family::Blas {
                ""
            } else {
                " && theBinding == KERNEL && callCost < Routing.COPIED_FROM"
            };
            let statements = self.recorded("theBinding", &self.keep_result(&self.enter()));
            self.directly(&format!("Routing.DIRECT{short}"), &statements);
        }
        let in_frame = format!("inFrame(theBinding, {})", pass(&self.costed));
        self.out.add(format!("{}\n}}", self.leave(&in_frame)));

        self.out.add(format!("\n{head} inFrame(long theBinding, {}) {{", declare(&self.costed)));
        self.out.add("long startedAt = Routine.now();");
        self.substitute()?;
        let call = frame::call(routine, routine, &mut self.translator)?;
        self.out.add(call);
        if routine.has_factor() {
            self.leave_if("theFrame.isDoubtful()", &self.tier("asStock", "callCost"));
        }
        self.out.add(format!("{}\n}}", self.leave(&in_java)));
        if routine.has_entry() {
            self.entry();
        }
        if routine.tiled {
            self.tile();
        }
        Ok(())
    }

    /// Statements that use the routine's own entry and return, unless its pins would be copies.
    pub(super) fn directly(&mut self, condition: &str, statements: &str) {
        self.out.add(format!(
            "if ({condition}) {{
            try {{
            {statements}
            }} catch (dev.ferroblas.call.CopiedArraysException theCopies) {{
            // Nothing has changed, and what follows does not need a pin to be the array.
            }}
            }}"
        ));
    }

    fn substitute(&mut self) -> Result<()> {
        let Some(via) = &self.routine.via else { return Ok(()) };
        let target =
            self.spec.in_f2j(&via.routine).with_context(|| format!("no {}", via.routine))?;
        let (when, other) = (self.translator.java(&via.when), class_name(target));
        let call = frame::call(self.routine, target, &mut self.translator)?;
        self.out.add(format!(
            "long viaBinding = {when} ? {other}.ROUTINE.bindLarge() : Routine.NO_BINDING;
            if (viaBinding != Routine.NO_BINDING) {{
            {call}
            }}"
        ));
        Ok(())
    }

    /// The routine's own JNI entry, which takes no `info` but returns it.
    pub(super) fn entry(&mut self) {
        let routine = self.routine;
        let returns = if routine.info().is_some() { "int" } else { return_type(routine) };
        let declared = declare(&self.entry_parameters());
        self.out.add(format!(
            "\nprivate static native {returns} enter(long theBinding, int sameArrays, {declared});"
        ));
    }

    /// What `dev.ferroblas.tiles` calls.
    fn tile(&mut self) {
        let routine = self.routine;
        if routine.has_kernel() {
            self.out.block(Some("\npublic static long kernel()".into()), "return KERNEL;");
        }
        self.out.add(format!(
            "
            /** For tiles of this routine inside another. */
            public static long binding() {{
            return ROUTINE.bindLarge();
            }}

            /** Runs one tile of a long call that was checked as a whole. */
            public static void tile(long theBinding, {}) {{",
            self.declared
        ));
        self.leave_if("theBinding == Routine.NO_BINDING", &self.tier("inJava", "Routine.TILE"));
        if routine.has_entry() {
            self.directly("Routing.DIRECT", &self.leave(&self.enter()));
        }
        self.out.add(format!("inFrame(theBinding, Routine.TILE, {});\n}}", self.passed));
    }

    pub(super) fn entry_parameters(&self) -> Vec<(String, String)> {
        let arguments =
            self.routine.arguments.iter().filter(|argument| !matches!(argument.kind, Kind::Info));
        arguments.flat_map(|argument| signature::parameters_of(argument, Form::Checked)).collect()
    }

    fn enter(&self) -> String {
        let mut arrays: Vec<_> =
            self.routine.arrays().map(|(argument, _)| argument.name.as_str()).collect();
        arrays.resize(3, "null");
        let info =
            self.routine.info().map_or(String::new(), |info| format!("{}.val = ", info.name));
        format!(
            "{info}enter(theBinding, Routing.sameArrays({}), {})",
            arrays.join(", "),
            pass(&self.entry_parameters())
        )
    }
}
