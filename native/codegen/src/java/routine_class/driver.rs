//! The tier of `@driver` routines: a long call is described once, and handed to `native/drivers`.

use super::RoutineClass;
use crate::java::native_call;
use crate::java::signature::declare;
use crate::model::{Family, Kind};
use anyhow::Result;

impl RoutineClass<'_> {
    /// An eigenproblem or SVD. A library that the user names keeps those, so the driver may decline
    /// a call at first, and take it after all where the library cannot.
    pub(super) fn is_spectral_driver(&self) -> bool {
        self.routine.driver && self.routine.iterates.is_some()
    }

    /// Returns from the method if the call is long and the driver serves it.
    pub(super) fn try_driver(&mut self, is_last_resort: bool) {
        let served = self.tier("inDriver", &format!("{is_last_resort}, callCost"));
        self.out.block(Some(format!("if (callCost >= LONG_FROM && {served})")), "return;");
    }

    /// A call that is declined for a doubtful factor goes on to the library, which has F2J judge it,
    /// and so does an eigenproblem. Any other would hold a pin for too long there, or lose what only
    /// our own code keeps.
    pub(super) fn offer_to_driver(&mut self) {
        let (routine, is_spectral) = (self.routine, self.is_spectral_driver());
        if routine.driver && (routine.gpu || !is_spectral) {
            self.try_driver(false);
            if !routine.has_factor() && !is_spectral {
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
            private static boolean inDriver(boolean isLastResort, {}) {{
            {}
            if (!theNativeCall.runOnDriver(\"{diagonal}\", callCost, isLastResort)) {{
            return false;
            }}",
            declare(&self.costed),
            native_call::open(routine, routine, &mut self.translator)?,
        ));
        if let Some(info) = routine.info() {
            self.out.add(format!("{}.val = theNativeCall.intAt(NativeCall.RESULT);", info.name));
        }
        for count in
            routine.arguments.iter().filter(|one| matches!(one.kind, Kind::Reference { .. }))
        {
            self.out.add(format!("{}.val = theNativeCall.driversCount();", count.name));
        }
        self.checks().answer_lengths(None);
        self.out.add("return true;\n}");
        Ok(())
    }
}
