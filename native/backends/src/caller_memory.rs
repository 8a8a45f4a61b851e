//! What each concurrent caller of a library needs: a large stack, and one of the library's buffers.
//!
//! Both are counted against `ferroblas.scratch`, and mapped before the caller enters, since
//! OpenBLAS ends the process if a mapping fails. A caller for whom there is no room waits for
//! another to leave. There is always room for one, so no call fails and no result changes.

use crate::stack::Stack;
use ferroblas_scratch::{Charge, POOL, idle};
use std::cell::UnsafeCell;
use std::io;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// What a library touches for one tile, or for LAPACK of like order. A wider call reserves more.
pub const BYTES_PER_CALLER: usize = 4 << 20;

const SLOTS: usize = 62;
const USED: u64 = 1 << 62;
const CLOSED: u64 = 1 << 63;

/// Nothing tells a waiting caller that the pool has room again.
const RETRY: Duration = Duration::from_millis(50);
/// Longer than any tile takes. A caller that is still in the library after this may stay for
/// minutes.
const PATIENCE: Duration = Duration::from_millis(100);

/// A library's own buffers.
pub(crate) trait Buffers: Send + Sync {
    /// Makes sure that one more caller will get one.
    fn add(&self) -> io::Result<()>;

    /// The bytes that they hold now, where that can be told.
    fn resident(&self) -> usize {
        0
    }

    /// Gives their pages back. None of our callers is inside.
    fn release(&self) {}
}

pub(crate) struct NoBuffers;

impl Buffers for NoBuffers {
    fn add(&self) -> io::Result<()> {
        Ok(())
    }
}

pub struct CallerMemory {
    /// A bit for each vacant slot, and the two flags.
    vacant: AtomicU64,
    /// A stack belongs to the thread that has cleared its bit in `vacant`; or, while its slot is
    /// not open, to the holder of `state`.
    stacks: [UnsafeCell<Option<Stack>>; SLOTS],
    buffers: Box<dyn Buffers>,
    state: Mutex<State>,
    waiting: AtomicUsize,
    vacancy: Condvar,
}

// SAFETY: each stack has one owner at a time, as described above.
unsafe impl Sync for CallerMemory {}

struct State {
    /// How many slots, from the first, are open and so counted against the cap. At least as many
    /// have their memory mapped.
    open: usize,
    mapped: usize,
    charge: Charge<'static>,
    warned: bool,
}

impl CallerMemory {
    pub(crate) fn new(buffers: Box<dyn Buffers>) -> io::Result<&'static Self> {
        let state = State { open: 0, mapped: 0, charge: Charge::none(&POOL), warned: false };
        let memory = Self {
            vacant: AtomicU64::new(0),
            stacks: std::array::from_fn(|_| UnsafeCell::new(None)),
            buffers,
            state: Mutex::new(state),
            waiting: AtomicUsize::new(0),
            vacancy: Condvar::new(),
        };
        memory.map_next(&mut memory.lock())?;
        let memory = &*Box::leak(Box::new(memory));
        idle::register(memory);
        Ok(memory)
    }

    /// May wait, so call it before pinning and never while holding a slot.
    pub fn take(&self) -> CallerSlot<'_> {
        CallerSlot {
            memory: self,
            index: self.take_vacant().unwrap_or_else(|| self.open_or_wait()),
        }
    }

    /// After a call on wide matrices, counts the memory that it has left resident in the library's
    /// buffers.
    pub fn recount(&self) {
        let mut state = self.lock();
        let bytes = self.buffers.resident().max(state.open * BYTES_PER_CALLER);
        state.charge.set(bytes);
    }

    /// # Safety
    /// No slot is taken, now or later.
    pub unsafe fn unmap(&self) {
        let _state = self.lock();
        // SAFETY: by the caller's promise.
        self.stacks.iter().for_each(|stack| unsafe { *stack.get() = None });
    }

    fn take_vacant(&self) -> Option<usize> {
        let is_free = |vacant: u64| vacant & CLOSED == 0 && vacant & !USED != 0;
        let take = |vacant: u64| is_free(vacant).then(|| vacant & (vacant - 1));
        let before = self.vacant.fetch_update(SeqCst, SeqCst, take).ok()?;
        Some(before.trailing_zeros() as usize)
    }

    #[cold]
    fn open_or_wait(&self) -> usize {
        let mut state = self.lock();
        // Counts itself as waiting before it tries again, so that a caller who leaves after that
        // try wakes it.
        self.waiting.fetch_add(1, SeqCst);
        let index = loop {
            if let Some(index) = self.take_vacant().or_else(|| self.open_next(&mut state)) {
                break index;
            }
            state =
                self.vacancy.wait_timeout(state, RETRY).unwrap_or_else(PoisonError::into_inner).0;
        };
        self.waiting.fetch_sub(1, SeqCst);
        drop(state);
        idle::watch();
        index
    }

    fn open_next(&self, state: &mut State) -> Option<usize> {
        if state.open == SLOTS || self.vacant.load(SeqCst) & CLOSED != 0 {
            return None;
        }
        if state.open == state.mapped
            && let Err(cause) = self.map_next(state)
        {
            if !std::mem::replace(&mut state.warned, true) {
                log::warn!(
                    "the system refused memory for another caller ({cause}), so calls take turns"
                );
            }
            return None;
        }
        if state.open == 0 {
            state.charge.set(BYTES_PER_CALLER);
        } else if !state.charge.try_grow(BYTES_PER_CALLER) {
            return None;
        }
        state.open += 1;
        Some(state.open - 1)
    }

    fn map_next(&self, state: &mut State) -> io::Result<()> {
        let stack = Stack::new()?;
        self.buffers.add()?;
        // SAFETY: that slot is not open, and the lock is held.
        unsafe { *self.stacks[state.mapped].get() = Some(stack) };
        state.mapped += 1;
        Ok(())
    }

    /// Closes every slot, if all are vacant and the flags are these.
    fn close_all(&self, state: &mut State, flags: u64) -> bool {
        let all = (1 << state.open) - 1;
        if self.vacant.compare_exchange(all | flags, 0, SeqCst, SeqCst).is_err() {
            return false;
        }
        if state.open > 0 {
            for stack in &self.stacks[..state.open] {
                // SAFETY: no slot is taken, and the lock is held.
                unsafe { &mut *stack.get() }.iter_mut().for_each(Stack::release_pages);
            }
            self.buffers.release();
        }
        state.open = 0;
        state.charge.set(0);
        true
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl idle::Holder for CallerMemory {
    fn release_if_idle(&self) {
        if !self.close_all(&mut self.lock(), 0) {
            self.vacant.fetch_and(!USED, SeqCst);
        }
    }

    fn release(&self) {
        let state = self.lock();
        self.waiting.fetch_add(1, SeqCst);
        self.vacant.fetch_or(CLOSED, SeqCst);
        let waited = self.vacancy.wait_timeout_while(state, PATIENCE, |state| {
            self.vacant.fetch_or(USED, SeqCst);
            !self.close_all(state, CLOSED | USED)
        });
        self.vacant.fetch_and(!CLOSED, SeqCst);
        self.waiting.fetch_sub(1, SeqCst);
        drop(waited);
        self.vacancy.notify_all();
    }
}

/// One caller's share.
pub struct CallerSlot<'memory> {
    memory: &'memory CallerMemory,
    index: usize,
}

impl CallerSlot<'_> {
    /// Runs `f` on this slot's stack.
    pub fn run<R>(&mut self, f: impl FnOnce() -> R) -> R {
        // SAFETY: the slot is ours until it is dropped.
        let stack = unsafe { &mut *self.memory.stacks[self.index].get() };
        stack.as_mut().expect("an open slot is mapped").run(f)
    }
}

impl Drop for CallerSlot<'_> {
    fn drop(&mut self) {
        let memory = self.memory;
        let before = memory.vacant.fetch_or(1 << self.index | USED, SeqCst);
        if memory.waiting.load(SeqCst) > 0 {
            drop(memory.lock());
            if before & CLOSED == 0 {
                memory.vacancy.notify_one();
            } else {
                memory.vacancy.notify_all();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use idle::Holder;
    use std::sync::Arc;
    use std::thread;

    /// Has memory for two callers, and counts those inside.
    #[derive(Default)]
    struct Scarce {
        added: AtomicUsize,
        inside: AtomicUsize,
        releases: AtomicUsize,
    }

    impl Buffers for Arc<Scarce> {
        fn add(&self) -> io::Result<()> {
            let more = |added| (added < 2).then_some(added + 1);
            let refused = |_| io::ErrorKind::OutOfMemory.into();
            self.added.fetch_update(SeqCst, SeqCst, more).map(drop).map_err(refused)
        }

        fn release(&self) {
            assert_eq!(self.inside.load(SeqCst), 0);
            self.releases.fetch_add(1, SeqCst);
        }
    }

    #[test]
    fn callers_take_turns_at_what_could_be_mapped_and_are_never_inside_during_a_release() {
        let library = Arc::<Scarce>::default();
        let memory = CallerMemory::new(Box::new(library.clone())).unwrap();
        let visit = || {
            let company = memory.take().run(|| {
                let company = library.inside.fetch_add(1, SeqCst);
                thread::yield_now();
                library.inside.fetch_sub(1, SeqCst);
                company
            });
            assert!(company < 2);
        };
        thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| (0..100).for_each(|_| visit()));
            }
            (0..20).for_each(|_| memory.release());
        });
        visit();
        let before = library.releases.load(SeqCst);
        (0..2).for_each(|_| memory.release_if_idle());
        assert_eq!(memory.lock().open, 0);
        assert!(before > 0 || library.releases.load(SeqCst) > 0);
    }
}
