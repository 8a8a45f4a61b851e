//! Blocks of memory that are leased, reused, and counted against a cap.

use crate::budget::{Budget, Use};
use crate::{address_space, idle, lock};
use memmap2::MmapMut;
use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

const SMALLEST_BLOCK: usize = 64 << 10;

thread_local! {
    /// A kernel that calls another must not wait for its own lease.
    static BRIEF_LEASES: Cell<usize> = const { Cell::new(0) };
    static MAY_LEASE: Cell<bool> = const { Cell::new(true) };
}

/// Runs a kernel that must take no lock and map no memory, and whose sizes should need no lease.
#[inline]
pub fn without_leases<R>(kernel: impl FnOnce() -> R) -> R {
    struct Restore<'a>(&'a Cell<bool>);
    impl Drop for Restore<'_> {
        fn drop(&mut self) {
            self.0.set(true);
        }
    }
    MAY_LEASE.with(|may_lease| {
        may_lease.set(false);
        let _restore = Restore(may_lease);
        kernel()
    })
}

/// Why a call gets no block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortage {
    /// It would not fit if it were alone.
    TooLarge,
    /// Other calls hold the room.
    Busy,
    /// The system has refused the memory.
    System,
}

pub struct Pool {
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    budget: Budget,
    /// With the time of their return, oldest first. They count against the cap, but make way.
    idle: Vec<(MmapMut, Instant)>,
    /// Spares a system call for each return while nobody waits.
    waiting: usize,
}

type Locked<'pool> = MutexGuard<'pool, State>;

impl Pool {
    pub const fn with_cap(cap: usize) -> Self {
        let state = State { budget: Budget::new(cap), idle: Vec::new(), waiting: 0 };
        Self { state: Mutex::new(state), changed: Condvar::new() }
    }

    pub fn set_cap(&self, cap: usize) {
        self.update(|state| state.budget.cap = cap);
    }

    pub fn cap(&self) -> usize {
        lock(&self.state).budget.cap
    }

    /// Bytes that are leased, charged or idle now.
    pub fn held(&self) -> usize {
        lock(&self.state).held()
    }

    /// Whether [`reserve`](Self::reserve) can ever grant this.
    pub fn fits(&self, bytes: usize, beside: usize) -> bool {
        lock(&self.state).size_of(bytes, beside).is_ok()
    }

    /// At least `bytes` of page-aligned memory with arbitrary contents, if they are free now. For
    /// work whose result is the same without them.
    pub fn lease(&self, bytes: usize) -> Option<Lease<'_>> {
        self.try_reserve(bytes, 0).ok()
    }

    /// For one short task of a call that cannot wait. It overdraws if it must, so that only the
    /// system can refuse it.
    pub fn lease_at_once(&self, bytes: usize) -> Option<Lease<'_>> {
        self.grant(lock(&self.state), Use::Small, block_size(bytes)?, 0).ok()
    }

    /// As `lease`, for memory that is never given back, so that nobody waits for it.
    pub fn lease_for_good(&self, bytes: usize) -> Option<Lease<'_>> {
        let (size, state) = (block_size(bytes)?, lock(&self.state));
        let free = state.budget.admits(Use::Lasting, size, None);
        free.then(|| self.grant(state, Use::Lasting, size, 0).ok())?
    }

    /// For a kernel that may hold a pin. It waits only for other such kernels, and with none about
    /// it overdraws, so that only the system can refuse it.
    pub fn lease_briefly(&self, bytes: usize) -> Option<Lease<'_>> {
        if !MAY_LEASE.get() {
            log::warn!("a short call wanted {bytes} bytes of scratch, and takes a slower way");
            return None;
        }
        let size = block_size(bytes)?;
        let state = self.wait(lock(&self.state), |budget| {
            budget.admits(Use::Brief, size, None)
                || budget.used(Use::Brief) == 0
                || BRIEF_LEASES.get() > 0
        });
        self.grant(state, Use::Brief, size, 0).ok()
    }

    /// As [`reserve`](Self::reserve), but it never waits.
    pub fn try_reserve(&self, bytes: usize, beside: usize) -> Result<Lease<'_>, Shortage> {
        let state = lock(&self.state);
        let size = state.size_of(bytes, beside)?;
        let purpose = state.budget.use_for(size + beside);
        if !state.budget.admits(purpose, size + beside, None) {
            return Err(Shortage::Busy);
        }
        self.grant(state, purpose, size, beside)
    }

    /// Waits for all that a call needs: a block of `bytes`, and room for `beside` more that a
    /// library will take for itself. The caller must hold no pin, no lease and no library.
    pub fn reserve(&self, bytes: usize, beside: usize) -> Result<Lease<'_>, Shortage> {
        let mut state = lock(&self.state);
        let size = state.size_of(bytes, beside)?;
        let (all, purpose) = (size + beside, state.budget.use_for(size + beside));
        if purpose == Use::Small {
            state = self.wait(state, |budget| {
                budget.admits(purpose, all, None) || budget.in_small_blocks() == 0
            });
            return self.grant(state, purpose, size, beside);
        }
        let ticket = state.budget.join_queue();
        let admitted = |budget: &Budget| budget.admits(purpose, all, Some(ticket));
        state = self.wait(state, |budget| admitted(budget) || budget.waits_for_no_call(ticket));
        if !admitted(&state.budget) {
            drop(state);
            idle::make_room();
            state = lock(&self.state);
        }
        state.budget.leave_queue(ticket);
        self.changed.notify_all();
        self.grant(state, purpose, size, beside)
    }

    /// Unmaps the blocks that have been idle since `moment`.
    pub(crate) fn release_idle(&self, moment: Instant) {
        let mut state = lock(&self.state);
        let old: Vec<_> = state.idle.extract_if(.., |(_, since)| *since <= moment).collect();
        // Unmapping takes milliseconds, in which others may use the pool.
        drop(state);
        drop(old);
    }

    pub(crate) fn holds_what_can_go_back(&self) -> bool {
        let state = lock(&self.state);
        state.held() > state.budget.used(Use::Lasting)
    }

    fn wait<'a>(&self, mut state: Locked<'a>, ready: impl Fn(&Budget) -> bool) -> Locked<'a> {
        state.waiting += 1;
        let waited = self.changed.wait_while(state, |state| !ready(&state.budget));
        state = waited.unwrap_or_else(PoisonError::into_inner);
        state.waiting -= 1;
        state
    }

    fn grant(
        &self,
        mut state: Locked,
        purpose: Use,
        size: usize,
        beside: usize,
    ) -> Result<Lease<'_>, Shortage> {
        let reused = state.take_idle(size);
        let (is_new, counted) =
            (reused.is_none(), reused.as_ref().map_or(size, |b| b.len()) + beside);
        state.budget.add(purpose, counted);
        state.evict();
        let Some(block) = reused.or_else(|| state.map(size)) else {
            drop(state);
            self.update(|state| state.budget.remove(purpose, counted));
            return Err(Shortage::System);
        };
        drop(state);
        if is_new {
            idle::watch();
        }
        if purpose == Use::Brief {
            BRIEF_LEASES.set(BRIEF_LEASES.get() + 1);
        }
        Ok(Lease { pool: self, block: ManuallyDrop::new(block), purpose, counted })
    }

    fn update(&self, change: impl FnOnce(&mut State)) {
        let mut state = lock(&self.state);
        change(&mut state);
        state.evict();
        if state.waiting > 0 {
            self.changed.notify_all();
        }
    }
}

impl State {
    fn held(&self) -> usize {
        self.budget.total() + self.idle.iter().map(|(block, _)| block.len()).sum::<usize>()
    }

    fn size_of(&self, bytes: usize, beside: usize) -> Result<usize, Shortage> {
        let room = self.budget.largest().saturating_sub(beside);
        let size = block_size(bytes).filter(|_| bytes.max(1) <= room).ok_or(Shortage::TooLarge)?;
        Ok(size.min(room))
    }

    /// The smallest idle block that fits. A large one must be exact, or it would take others' room.
    fn take_idle(&mut self, size: usize) -> Option<MmapMut> {
        let most = if self.budget.use_for(size) == Use::Small { 2 * size } else { size };
        let lengths = self.idle.iter().map(|(block, _)| block.len()).enumerate().rev();
        let fitting = lengths.filter(|(_, length)| (size..=most).contains(length));
        fitting.min_by_key(|&(_, length)| length).map(|(index, _)| self.idle.remove(index).0)
    }

    fn map(&mut self, size: usize) -> Option<MmapMut> {
        static WARNED: AtomicBool = AtomicBool::new(false);
        let mapped = address_space::map(size).or_else(|_| {
            self.idle.clear();
            address_space::map(size)
        });
        if let Err(cause) = &mapped
            && !WARNED.swap(true, Relaxed)
        {
            log::warn!(
                "the system refused {} KB of scratch memory ({cause}), so such calls take a slower \
                 way, and their last bits can differ",
                size >> 10
            );
        }
        // Large pages fault less often, and spread a packed block evenly over the cache.
        #[cfg(target_os = "linux")]
        if let Ok(block) = &mapped {
            _ = block.advise(memmap2::Advice::HugePage);
        }
        mapped.ok()
    }

    fn evict(&mut self) {
        while !self.idle.is_empty() && self.held() > self.budget.cap {
            self.idle.remove(0);
        }
    }
}

/// Rounds up by at most an eighth, so that calls of similar sizes share blocks.
fn block_size(bytes: usize) -> Option<usize> {
    let step = (bytes.checked_next_power_of_two()? / 16).max(SMALLEST_BLOCK);
    bytes.max(1).checked_next_multiple_of(step)
}

/// A block that returns to its pool when dropped. A brief one must stay on its thread.
pub struct Lease<'pool> {
    pool: &'pool Pool,
    block: ManuallyDrop<MmapMut>,
    purpose: Use,
    counted: usize,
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
        if self.purpose == Use::Brief {
            BRIEF_LEASES.set(BRIEF_LEASES.get() - 1);
        }
        self.pool.update(|state| {
            state.budget.remove(self.purpose, self.counted);
            state.idle.push((block, Instant::now()));
        });
    }
}

/// Memory that a library holds for itself, counted against a pool's cap.
pub struct Charge<'pool> {
    pool: &'pool Pool,
    bytes: usize,
}

impl<'pool> Charge<'pool> {
    pub const fn none(pool: &'pool Pool) -> Self {
        Self { pool, bytes: 0 }
    }

    /// Grows by `more`, if that is free now.
    pub fn try_grow(&mut self, more: usize) -> bool {
        let before = self.bytes;
        self.pool.update(|state| {
            if state.budget.admits(Use::Library, more, None) {
                state.budget.add(Use::Library, more);
                self.bytes += more;
            }
        });
        self.bytes > before
    }

    /// Records what is held, whether or not it fits.
    pub fn set(&mut self, bytes: usize) {
        self.pool.update(|state| {
            state.budget.remove(Use::Library, self.bytes);
            state.budget.add(Use::Library, bytes);
        });
        self.bytes = bytes;
    }
}

#[cfg(test)]
mod tests;
