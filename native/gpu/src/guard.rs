//! Runs each call into a driver on a large stack, and turns a panic into a fault.

use crate::Fault;
use crate::device::Lane;
use ferroblas_backends::stack;
use std::panic::{self, AssertUnwindSafe};

/// Java threads have small stacks, and a panic must not keep the CPU from finishing the call.
pub(crate) fn guarded<T>(call: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    match panic::catch_unwind(AssertUnwindSafe(|| stack::run(call))) {
        Ok(Ok(result)) => result,
        Ok(Err(error)) => Err(Fault::Memory(format!("no stack to call the driver on: {error}"))),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied());
            Err(Fault::Device(text.unwrap_or("a panic in the driver's bindings").to_owned()))
        }
    }
}

/// Runs clean-up, whose failure nobody could act on.
pub(crate) fn tidy(clean_up: impl FnOnce()) {
    let result = guarded(|| {
        clean_up();
        Ok(())
    });
    if let Err(fault) = result {
        log::debug!("while releasing a device's resources: {fault}");
    }
}

/// A lane that can be reached, and dropped, only under guard.
pub(crate) struct GuardedLane(Option<Box<dyn Lane>>);

impl GuardedLane {
    pub fn new(lane: Box<dyn Lane>) -> Self {
        Self(Some(lane))
    }

    pub fn with<T>(
        &mut self,
        call: impl FnOnce(&mut dyn Lane) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let lane = self.0.as_deref_mut().expect("only dropping takes the lane");
        guarded(|| call(lane))
    }
}

impl Drop for GuardedLane {
    fn drop(&mut self) {
        tidy(|| self.0 = None);
    }
}
