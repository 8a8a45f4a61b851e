//! What surrounds a call through a [`Binding`]: the stack that it needs, and its complaints.

use crate::errors::Failure;
use ferroblas_backends::{Binding, stack, xerbla};

/// What a library told `xerbla`.
pub struct Complaint {
    pub routine: String,
    pub position: i32,
}

impl From<Complaint> for Failure {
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

/// Runs `call`, which calls the binding's routine once.
pub fn run<R>(
    binding: &Binding,
    call: impl FnOnce() -> R,
) -> Result<Result<R, Complaint>, Failure> {
    if !binding.own_stack {
        return Ok(Ok(call()));
    }
    // Other code on this thread may have used the same library and left a complaint.
    xerbla::take();
    let result = stack::run(call)
        .map_err(|cause| Failure::OutOfMemory(format!("no memory for a native stack: {cause}")))?;
    Ok(xerbla::take()
        .map_or(Ok(result), |(routine, position)| Err(Complaint { routine, position })))
}
