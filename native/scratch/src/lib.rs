//! Reused off-heap memory under one cap for the process.
//!
//! YARN and Kubernetes kill an executor for its off-heap use, so every buffer that grows with a
//! call's size is leased from [`POOL`]. A request beyond the cap is refused, never queued: the
//! caller then takes a way that needs less.
//!
//! Blocks are anonymous mappings, not `malloc`ed, so that dropping one really returns its pages.

use memmap2::MmapMut;
use std::mem::ManuallyDrop;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The pool that `ferroblas.scratch` caps.
pub static POOL: Pool = Pool::with_cap(256 << 20);

const SMALLEST_BLOCK: usize = 64 << 10;

pub struct Pool(Mutex<State>);

struct State {
    cap: usize,
    /// Bytes in leased and idle blocks together.
    held: usize,
    /// Least recently used first.
    idle: Vec<MmapMut>,
}

impl Pool {
    pub const fn with_cap(cap: usize) -> Self {
        Self(Mutex::new(State { cap, held: 0, idle: Vec::new() }))
    }

    pub fn set_cap(&self, cap: usize) {
        let mut state = self.lock();
        state.cap = cap;
        state.make_room(0);
    }

    pub fn cap(&self) -> usize {
        self.lock().cap
    }

    /// Bytes that the pool holds now, leased or idle.
    pub fn held(&self) -> usize {
        self.lock().held
    }

    /// At least `bytes` of page-aligned memory with arbitrary contents, if they fit under the cap.
    pub fn lease(&self, bytes: usize) -> Option<Lease<'_>> {
        let size = block_size(bytes)?;
        let mut state = self.lock();
        let block = match state.best_idle(size) {
            Some(index) => state.idle.remove(index),
            None => state.map(size)?,
        };
        Some(Lease { pool: self, block: ManuallyDrop::new(block) })
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// The smallest idle block that fits, unless it would tie up far more than was asked for.
    fn best_idle(&self, size: usize) -> Option<usize> {
        (0..self.idle.len())
            .rev()
            .filter(|&index| (size..=size.saturating_mul(2)).contains(&self.idle[index].len()))
            .min_by_key(|&index| self.idle[index].len())
    }

    fn map(&mut self, size: usize) -> Option<MmapMut> {
        let idle_bytes: usize = self.idle.iter().map(|block| block.len()).sum();
        if (self.held - idle_bytes).checked_add(size)? > self.cap {
            return None;
        }
        self.make_room(size);
        let block = MmapMut::map_anon(size).ok()?;
        self.held += size;
        Some(block)
    }

    fn make_room(&mut self, size: usize) {
        while self.held + size > self.cap && !self.idle.is_empty() {
            self.held -= self.idle.remove(0).len();
        }
    }
}

/// Rounds up by at most an eighth, so that calls of similar sizes share blocks.
fn block_size(bytes: usize) -> Option<usize> {
    let step = (bytes.checked_next_power_of_two()? / 16).max(SMALLEST_BLOCK);
    bytes.max(1).checked_next_multiple_of(step)
}

/// A block that returns to its pool when dropped.
pub struct Lease<'pool> {
    pool: &'pool Pool,
    block: ManuallyDrop<MmapMut>,
}

impl Lease<'_> {
    pub fn bytes(&mut self) -> &mut [u8] {
        &mut self.block
    }

    pub fn as_mut_ptr<T>(&mut self) -> *mut T {
        self.block.as_mut_ptr().cast()
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        // SAFETY: the field is not used again.
        let block = unsafe { ManuallyDrop::take(&mut self.block) };
        let mut state = self.pool.lock();
        state.idle.push(block);
        state.make_room(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MB: usize = 1 << 20;

    #[test]
    fn a_returned_block_is_reused() {
        let pool = Pool::with_cap(8 * MB);
        pool.lease(MB).unwrap().bytes()[0] = 7;
        assert_eq!(pool.lease(MB - 100).unwrap().bytes()[0], 7);
        assert_eq!(pool.held(), MB);
    }

    #[test]
    fn leases_together_stay_under_the_cap() {
        let pool = Pool::with_cap(8 * MB);
        let first = pool.lease(5 * MB).unwrap();
        assert!(pool.lease(4 * MB).is_none());
        drop(first);
        assert!(pool.lease(4 * MB).is_some());
        assert!(pool.lease(usize::MAX).is_none());
    }

    #[test]
    fn idle_blocks_make_way_for_a_larger_one() {
        let pool = Pool::with_cap(8 * MB);
        drop((pool.lease(2 * MB), pool.lease(2 * MB), pool.lease(2 * MB)));
        assert_eq!(pool.lease(7 * MB).unwrap().bytes().len(), 7 * MB);
        assert_eq!(pool.held(), 7 * MB);
    }

    #[test]
    fn a_lower_cap_releases_memory() {
        let pool = Pool::with_cap(8 * MB);
        let leased = pool.lease(4 * MB);
        pool.set_cap(MB);
        drop(leased);
        assert_eq!(pool.held(), 0);
    }
}
