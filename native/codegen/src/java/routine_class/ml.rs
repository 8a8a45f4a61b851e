//! The one tier of a routine that netlib lacks: our Rust kernel, on pinned arrays. Its callers cut
//! long calls up, and leave the work to Spark where there is no native code.

use super::RoutineClass;
use anyhow::{Result, ensure};

impl RoutineClass<'_> {
    pub(super) fn own_tiers(&mut self) -> Result<()> {
        let routine = self.routine;
        let has_other_tiers = routine.java_kernel.is_some() || routine.driver || routine.gpu;
        ensure!(
            routine.java.is_empty() && routine.empty.is_none() && !has_other_tiers,
            "{} can only have @let, @cost and @returns",
            routine.name
        );
        ensure!(routine.crossover.is_none(), "crossovers.tsv: {} has only one tier", routine.name);
        self.out.add("\nprivate static final long KERNEL = ROUTINE.bindKernel(true);");
        let served = self.recorded("KERNEL", &self.keep_result(&self.cross("KERNEL")));
        self.tier_method(
            "leaveJava",
            &format!(
                "if (KERNEL == Routine.NO_BINDING) {{
                throw new IllegalStateException(NAME + \" needs our native library\");
                }}
                {served}"
            ),
        );
        self.entry();
        Ok(())
    }
}
