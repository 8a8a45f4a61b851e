//! Uninitialised memory for packed copies: on the stack for small calls, leased for large ones.

use ferroblas_scratch::{Lease, POOL};
use std::mem::MaybeUninit;

/// Stack memory that starts on a cache line.
#[repr(C, align(64))]
pub(crate) struct Stack<const BYTES: usize>(MaybeUninit<[u8; BYTES]>);

impl<const BYTES: usize> Stack<BYTES> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self(MaybeUninit::uninit())
    }

    #[inline(always)]
    pub(crate) fn as_mut_ptr<T>(&mut self) -> *mut T {
        self.0.as_mut_ptr().cast()
    }
}

/// Room for `len` elements, if it is free now. Doing without must change no bit of the result.
pub(crate) fn lease<T>(len: usize) -> Option<Lease<'static>> {
    POOL.lease(len.checked_mul(size_of::<T>())?)
}

/// Room for `len` elements, on which the algorithm depends. Only the system can refuse it.
pub(crate) fn require<T>(len: usize) -> Option<Lease<'static>> {
    POOL.lease_briefly(len.checked_mul(size_of::<T>())?)
}
