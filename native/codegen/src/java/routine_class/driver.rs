//! The tier of `@driver` routines: a long call is described once, and handed to `native/drivers`.

use super::RoutineClass;
use crate::java::native_call;
use crate::java::signature::declare;
use crate::model::Family;
use anyhow::Result;

impl RoutineClass<'_> {
    /// A call that is declined for a doubtful factor goes on to the library, which has F2J judge it.
    /// Any other would hold a pin for too long there, or lose what only our own code keeps.
    pub(super) fn offer_to_driver(&mut self) {
        if self.routine.driver {
            let served = self.tier("inDriver", "callCost");
            self.out.block(Some(format!("if (callCost >= LONG_FROM && {served})")), "return;");
            if !self.routine.has_factor() {
                self.leave_if("callCost >= LONG_FROM", &self.tier("inJava", "callCost"));
            }
        }
    }

    pub(super) fn in_driver(&mut self) -> Result<()> {
        let routine = self.routine;
        if !routine.driver {
            return Ok(());
        }
        let is_level_3 = routine.family == Family::Blas && routine.argument("incx").is_none();
        let diagonal =
            if is_level_3 { routine.name.clone() } else { format!("{}syrk", &routine.name[..1]) };
        self.out.add(format!(
            "
            private static boolean inDriver({}) {{
            {}
            if (!theNativeCall.runOnDriver(\"{diagonal}\", callCost)) {{
            return false;
            }}",
            declare(&self.costed),
            native_call::open(routine, routine, &mut self.translator)?,
        ));
        if let Some(info) = routine.info() {
            self.out.add(format!("{}.val = theNativeCall.intAt(NativeCall.RESULT);", info.name));
        }
        self.checks().answer_lengths(None);
        self.out.add("return true;\n}");
        Ok(())
    }
}
