//! Holds a library at one thread, except while a lone caller asks for more.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError};

type Set = Box<dyn Fn(i32) + Send + Sync>;
/// Sets the calling thread's count and returns the value that restores the one before.
type Swap = Box<dyn Fn(i32) -> i32 + Send + Sync>;

pub(crate) enum ThreadControl {
    /// The library has no threads, or no known way to limit them.
    None,
    ProcessWide(ProcessWide),
    PerCaller(Swap),
}

/// What [`ThreadControl::end`] has to undo.
#[derive(Clone, Copy)]
pub(crate) enum Change {
    Nothing,
    Raised,
    Replaced(i32),
}

impl ThreadControl {
    pub fn process_wide(set: impl Fn(i32) + Send + Sync + 'static) -> Self {
        set(1);
        let (raised, changing) = Default::default();
        Self::ProcessWide(ProcessWide { set: Box::new(set), raised, changing })
    }

    pub fn per_caller(swap: impl Fn(i32) -> i32 + Send + Sync + 'static) -> Self {
        Self::PerCaller(Box::new(swap))
    }

    /// The caller must already be counted by whatever `alone` consults.
    pub fn begin(&self, threads: usize, alone: impl Fn() -> bool) -> Change {
        let wanted =
            if threads > 1 && alone() { threads.try_into().unwrap_or(i32::MAX) } else { 1 };
        match self {
            Self::None => Change::Nothing,
            Self::PerCaller(swap) => Change::Replaced(swap(wanted)),
            Self::ProcessWide(count) if wanted > 1 => count.raise(wanted, alone),
            Self::ProcessWide(count) => {
                // A newcomer ends the lone caller's privilege: its own results must not depend on
                // who else is running, and the cores are no longer idle.
                count.lower();
                Change::Nothing
            }
        }
    }

    pub fn end(&self, change: Change) {
        match (self, change) {
            (Self::ProcessWide(count), Change::Raised) => count.lower(),
            (Self::PerCaller(swap), Change::Replaced(before)) => _ = swap(before),
            _ => {}
        }
    }
}

pub(crate) struct ProcessWide {
    set: Set,
    raised: AtomicBool,
    changing: Mutex<()>,
}

impl ProcessWide {
    fn raise(&self, threads: i32, alone: impl Fn() -> bool) -> Change {
        let _changing = self.changing.lock().unwrap_or_else(PoisonError::into_inner);
        // Flag first, then look again: either we see a newcomer, or it sees the flag.
        self.raised.store(true, SeqCst);
        if alone() {
            (self.set)(threads);
        }
        Change::Raised
    }

    fn lower(&self) {
        if self.raised.load(SeqCst) {
            let _changing = self.changing.lock().unwrap_or_else(PoisonError::into_inner);
            (self.set)(1);
            self.raised.store(false, SeqCst);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Arc;
    use std::sync::atomic::AtomicI32;

    fn library_with(threads: i32) -> (Arc<AtomicI32>, Arc<AtomicI32>) {
        let count = Arc::new(AtomicI32::new(threads));
        (count.clone(), count)
    }

    #[test]
    fn a_process_wide_count_is_raised_only_while_the_caller_is_alone() {
        let (count, inner) = library_with(8);
        let control = ThreadControl::process_wide(move |threads| inner.store(threads, SeqCst));
        assert_eq!(count.load(SeqCst), 1);

        let lone = control.begin(4, || true);
        assert_eq!(count.load(SeqCst), 4);
        control.end(lone);
        assert_eq!(count.load(SeqCst), 1);

        control.begin(4, || true);
        control.begin(4, || false);
        assert_eq!(count.load(SeqCst), 1);
    }

    #[test]
    fn a_callers_own_count_is_put_back() {
        let (count, inner) = library_with(8);
        let control = ThreadControl::per_caller(move |threads| inner.swap(threads, SeqCst));
        for (alone, expected) in [(true, 4), (false, 1)] {
            let change = control.begin(4, || alone);
            assert_eq!(count.load(SeqCst), expected);
            control.end(change);
            assert_eq!(count.load(SeqCst), 8);
        }
    }
}
