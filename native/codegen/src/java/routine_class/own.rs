//! The tiers of a routine that netlib lacks: our Rust kernel on pinned arrays, or else our Java.
//! These touch a few columns of large arrays, so they never work on a copy.

use super::RoutineClass;
use anyhow::{Result, ensure};

impl RoutineClass<'_> {
    pub(super) fn own_tiers(&mut self) -> Result<()> {
        let routine = self.routine;
        let is_plain = routine.java.is_empty() && routine.empty.is_none() && !routine.driver;
        ensure!(
            is_plain && !routine.gpu,
            "{} can only have @let, @cost, @java_kernel and @returns",
            routine.name
        );
        ensure!(routine.crossover.is_some(), "crossovers.tsv has no row for {}", routine.name);
        self.in_java();
        self.out.add("\nprivate static final long KERNEL = ROUTINE.bindKernel(true);");
        self.out.add(format!("{} {{", self.tier_head("leaveJava")));
        let call = self.cross("KERNEL");
        self.directly(
            "Routing.DIRECT && KERNEL != Routine.NO_BINDING && callCost < Routing.LONGEST_PINNED",
            &self.recorded("KERNEL", &self.keep_result(&call)),
        );
        self.out.add(format!("{}\n}}", self.leave(&self.tier("inJava", "callCost"))));
        self.entry();
        Ok(())
    }
}
