//! What surrounds a call through a [`Binding`]: its slot in a library, and its complaints.

use crate::errors::JavaError;
use ferroblas_backends::xerbla::{self, Complaint};
use ferroblas_backends::{Binding, Host, Permit};

impl From<Complaint> for JavaError {
    fn from(Complaint { routine, position }: Complaint) -> Self {
        Self::IllegalArgument(format!(
            "the library rejected argument {position} of {}, perhaps deep inside this call; outputs may be partly written",
            routine.trim().to_lowercase()
        ))
    }
}

/// # Safety
/// `address` came from `Backends`, whose bindings are never freed.
#[inline(always)]
pub unsafe fn binding(address: i64) -> &'static Binding {
    // SAFETY: by the caller's promise.
    unsafe { &*(address as *const Binding) }
}

/// The right to call a binding's routine.
pub enum Admission {
    OwnThread,
    Library(Permit<'static>),
}

impl Admission {
    /// May wait, so nothing may be pinned.
    pub fn to(binding: &Binding) -> Self {
        match binding.host {
            Host::OwnThread => Self::OwnThread,
            Host::Library(library) => Self::Library(library.enter()),
        }
    }

    /// Runs `call`, which calls the routine once.
    pub fn run<R>(&mut self, call: impl FnOnce() -> R) -> Result<R, Complaint> {
        match self {
            Self::OwnThread => Ok(call()),
            Self::Library(permit) => xerbla::listen(|| permit.slot.run(call)),
        }
    }
}
