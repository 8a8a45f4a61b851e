//! Native memory that lasts for one call.

use super::guard::GuardedBlock;
use ferroblas_scratch::{Lease, POOL};
use std::mem::MaybeUninit;

/// Room on the stack, so that a small call takes no lock.
#[repr(align(64))]
pub struct Nearby([MaybeUninit<u8>; 8 << 10]);

impl Nearby {
    pub fn new() -> Self {
        Self([MaybeUninit::uninit(); _])
    }
}

pub struct Memory<'call> {
    nearby: &'call mut [MaybeUninit<u8>],
    leases: Vec<Lease<'static>>,
    /// Present in the tests' guarded mode.
    guarded: Option<Vec<GuardedBlock>>,
}

impl<'call> Memory<'call> {
    pub fn new(nearby: &'call mut Nearby, guarded: bool) -> Self {
        Self { nearby: &mut nearby.0, leases: Vec::new(), guarded: guarded.then(Vec::new) }
    }

    /// That many bytes with arbitrary contents, unless the cap on scratch forbids it. Even zero
    /// bytes get some room, as libraries touch the first element of some empty arrays.
    pub fn take(&mut self, bytes: usize) -> Option<*mut u8> {
        if let Some(blocks) = &mut self.guarded {
            blocks.push(GuardedBlock::new(bytes)?);
            return blocks.last().map(GuardedBlock::start);
        }
        let rounded = bytes.max(1).checked_next_multiple_of(align_of::<Nearby>())?;
        // The last quarter is kept for the smallest requests, which must not fail.
        let reserve = if rounded > align_of::<Nearby>() { size_of::<Nearby>() / 4 } else { 0 };
        if rounded + reserve <= self.nearby.len() {
            return self.nearby.split_off_mut(..rounded).map(|taken| taken.as_mut_ptr().cast());
        }
        self.leases.push(POOL.lease(bytes)?);
        self.leases.last_mut().map(Lease::as_mut_ptr)
    }

    pub fn is_guarded(&self) -> bool {
        self.guarded.is_some()
    }

    /// Whether something wrote just before a guarded block.
    pub fn was_underrun(&self) -> bool {
        self.guarded.iter().flatten().any(GuardedBlock::was_underrun)
    }
}
