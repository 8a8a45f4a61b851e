//! Counts the threads inside a library, and holds back those beyond its limit.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Condvar, Mutex, PoisonError};

/// Added to the count, it makes the gate look full whatever the limit.
const CLOSED: usize = 1 << (usize::BITS - 1);

/// A semaphore that takes no lock until it is full.
pub(crate) struct Gate {
    limit: usize,
    inside: AtomicUsize,
    waiting: AtomicUsize,
    queue: Mutex<()>,
    vacancy: Condvar,
}

impl Gate {
    pub const UNLIMITED: usize = CLOSED;

    pub const fn new(limit: usize) -> Self {
        Self {
            limit,
            inside: AtomicUsize::new(0),
            waiting: AtomicUsize::new(0),
            queue: Mutex::new(()),
            vacancy: Condvar::new(),
        }
    }

    #[cfg(test)]
    fn inside(&self) -> usize {
        self.inside.load(SeqCst) & !CLOSED
    }

    /// Admits nobody from now on, and returns how many are still inside.
    #[cfg(unix)]
    pub fn close(&self) -> usize {
        self.inside.fetch_or(CLOSED, SeqCst) & !CLOSED
    }

    pub fn enter(&self) {
        if self.try_enter() {
            return;
        }
        let queue = self.queue.lock().unwrap_or_else(PoisonError::into_inner);
        // Counts itself as waiting before it tries again, so that a caller who leaves after that
        // try wakes it.
        self.waiting.fetch_add(1, SeqCst);
        drop(self.vacancy.wait_while(queue, |()| !self.try_enter()));
        self.waiting.fetch_sub(1, SeqCst);
    }

    pub fn leave(&self) {
        self.inside.fetch_sub(1, SeqCst);
        if self.waiting.load(SeqCst) > 0 {
            drop(self.queue.lock());
            self.vacancy.notify_one();
        }
    }

    fn try_enter(&self) -> bool {
        let admit = |inside| (inside < self.limit).then_some(inside + 1);
        self.inside.fetch_update(SeqCst, SeqCst, admit).is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::thread;

    #[test]
    #[cfg(unix)]
    fn a_closed_gate_lets_callers_out_but_not_in() {
        let gate = Gate::new(Gate::UNLIMITED);
        gate.enter();
        assert_eq!(gate.close(), 1);
        gate.leave();
        assert_eq!(gate.close(), 0);
        assert!(!gate.try_enter());
    }

    #[test]
    fn everyone_passes_and_never_more_than_the_limit_at_once() {
        for limit in [1, 3] {
            let gate = Gate::new(limit);
            let present = AtomicUsize::new(0);
            let visit = || {
                gate.enter();
                let company = present.fetch_add(1, SeqCst);
                thread::yield_now();
                present.fetch_sub(1, SeqCst);
                gate.leave();
                assert!(company < limit);
            };
            thread::scope(|scope| {
                for _ in 0..12 {
                    scope.spawn(|| (0..50).for_each(|_| visit()));
                }
            });
            assert_eq!(gate.inside(), 0);
        }
    }
}
