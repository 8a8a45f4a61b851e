//! The tier of `@gpu` routines. It adds nothing to `call`, whose size decides what C2 inlines.

use super::RoutineClass;
use crate::java::native_call;
use crate::java::signature::declare;
use anyhow::Result;

impl RoutineClass<'_> {
    /// On CPU backends the constant is null, and the JIT drops the test.
    pub(super) fn offer_to_gpu(&mut self) {
        if self.routine.gpu {
            let head = format!("if (GPU != null && {})", self.tier("onGpu", "callCost"));
            self.out.block(Some(head), "return;");
        }
    }

    /// A device serves only calls whose `info` is zero, and needs none of the caller's workspace.
    pub(super) fn on_gpu(&mut self) -> Result<()> {
        if !self.routine.gpu {
            return Ok(());
        }
        let open = native_call::open(self.routine, self.routine, &mut self.translator)?;
        let wanted = self.translator.all(&[&self.routine.gpu_when]).unwrap_or("true".into());
        self.out.add(format!(
            "
            private static boolean onGpu({}) {{
            if (!GPU.isWorthAsking(callCost) || !({wanted})) {{
            return false;
            }}
            {open}
            if (!theNativeCall.runOnGpu(GPU, callCost)) {{
            return false;
            }}",
            declare(&self.costed)
        ));
        self.checks().answer_lengths(None);
        self.out.add("return true;\n}");
        Ok(())
    }
}
