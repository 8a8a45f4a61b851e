//! State that all copies of this library in one process must have in common.
//!
//! Sibling class loaders each load a copy, yet a system BLAS is mapped only once: it calls one
//! `xerbla`, and if it is not thread-safe it needs one lock. The first copy to become global
//! lends both to the others. Copies may differ in version, so a change of layout needs a new name.

use crate::gate::Gate;
use crate::xerbla::{self, Complaint};
use std::sync::OnceLock;

#[repr(C)]
pub(crate) struct Shared {
    pub complaint: extern "C" fn() -> *mut Complaint,
    pub lock_serial: extern "C" fn(),
    pub unlock_serial: extern "C" fn(),
}

static OWN: Shared =
    Shared { complaint: xerbla::this_threads_complaint, lock_serial, unlock_serial };
static ADOPTED: OnceLock<&Shared> = OnceLock::new();
static SERIAL: Gate = Gate::new(1);

pub(crate) fn get() -> &'static Shared {
    ADOPTED.get().copied().unwrap_or(&OWN)
}

#[unsafe(no_mangle)]
extern "C" fn ferroblas_shared_v1() -> &'static Shared {
    &OWN
}

/// Switches to the state of the first global copy. Must precede the first use of a system library.
#[cfg(target_os = "linux")]
pub(crate) fn adopt(process: &crate::object::Object) {
    // SAFETY: the name is ours, and fixes the signature.
    let first =
        unsafe { process.function::<extern "C" fn() -> &'static Shared>("ferroblas_shared_v1") };
    if let Some(first) = first {
        ADOPTED.get_or_init(|| first());
    }
}

extern "C" fn lock_serial() {
    SERIAL.enter();
}

extern "C" fn unlock_serial() {
    SERIAL.leave();
}
