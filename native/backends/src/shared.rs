//! The one lock that all copies of this library in a process take around a serial library.
//!
//! Sibling class loaders each load a copy of us, yet a system BLAS is mapped only once. The first
//! copy to open such a library joins the global scope, and lends its lock to the others. Copies may
//! differ in version, so a change of layout needs a new name.

use crate::gate::Gate;
use std::sync::OnceLock;

#[repr(C)]
pub(crate) struct SerialLock {
    pub lock: extern "C" fn(),
    pub unlock: extern "C" fn(),
}

static OWN: SerialLock = SerialLock { lock, unlock };
static GATE: Gate = Gate::new(1);

pub(crate) fn serial_lock() -> &'static SerialLock {
    static CHOSEN: OnceLock<&SerialLock> = OnceLock::new();
    CHOSEN.get_or_init(|| first_in_process().unwrap_or(&OWN))
}

#[cfg(target_os = "linux")]
fn first_in_process() -> Option<&'static SerialLock> {
    use crate::object::{Object, keep_own_library};
    type Get = extern "C" fn() -> &'static SerialLock;
    keep_own_library(libc::RTLD_GLOBAL);
    crate::effects::note("symbols: ours are global, so that all class loaders share one lock");
    // SAFETY: the name is ours, and fixes the signature.
    unsafe { Object::process().function::<Get>("ferroblas_serial_lock_v1") }.map(|get| get())
}

#[cfg(not(target_os = "linux"))]
fn first_in_process() -> Option<&'static SerialLock> {
    None
}

#[unsafe(no_mangle)]
extern "C" fn ferroblas_serial_lock_v1() -> &'static SerialLock {
    &OWN
}

extern "C" fn lock() {
    GATE.enter();
}

extern "C" fn unlock() {
    GATE.leave();
}
