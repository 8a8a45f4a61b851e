//! Helper threads that join a caller's work when they are idle.
//!
//! A caller never waits for a helper to become free, so work may be shared from within shared work,
//! and busy helpers cost only speed. General pools queue their jobs instead.

use std::any::Any;
use std::collections::VecDeque;
use std::mem::transmute;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// Staging buffers follow each other at about this interval, and a wake-up would cost a good part of it.
const SPIN: Duration = Duration::from_micros(200);

pub(crate) struct StagingThreads {
    board: Arc<Board>,
    helpers: Vec<JoinHandle<()>>,
}

#[derive(Default)]
struct Board {
    state: Mutex<State>,
    /// Rises with each posting, so that a spinning helper needs no lock.
    postings: AtomicUsize,
    posted: Condvar,
    left: Condvar,
}

#[derive(Default)]
struct State {
    /// A job is here once for each helper that it could use.
    offers: VecDeque<Arc<Job>>,
    stopping: bool,
}

struct Job {
    /// Valid only while the job is on offer or `helpers` is not zero.
    work: *const (dyn Fn() + Sync),
    helpers: AtomicUsize,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

// SAFETY: the work is `Sync`, and `share` outlasts every use of it.
unsafe impl Send for Job {}
// SAFETY: as above.
unsafe impl Sync for Job {}

impl StagingThreads {
    pub fn new(size: usize) -> Self {
        let board = Arc::<Board>::default();
        let start = |index| {
            let board = Arc::clone(&board);
            let thread = thread::Builder::new().name(format!("ferroblas-gpu-{index}"));
            let started = thread.spawn(move || board.serve());
            started
                .inspect_err(|error| log::warn!("fewer threads will copy to the GPU: {error}"))
                .ok()
        };
        let helpers = (0..size).map_while(start).collect();
        Self { board, helpers }
    }

    fn share(&self, helpers: usize, work: &(dyn Fn() + Sync)) {
        let (board, helpers) = (&*self.board, helpers.min(self.helpers.len()));
        if helpers == 0 {
            return work();
        }
        // SAFETY: only the lifetime changes, and this function ends after the last helper has left.
        let work = unsafe { transmute::<&(dyn Fn() + Sync), *const (dyn Fn() + Sync)>(work) };
        let job = Arc::new(Job { work, helpers: AtomicUsize::new(0), panic: Mutex::new(None) });
        lock(&board.state).offers.extend((0..helpers).map(|_| Arc::clone(&job)));
        board.postings.fetch_add(1, SeqCst);
        board.posted.notify_all();

        job.run();
        lock(&board.state).offers.retain(|offer| !Arc::ptr_eq(offer, &job));
        let helped = || job.helpers.load(SeqCst) > 0;
        spin_while(helped);
        drop(board.left.wait_while(lock(&board.state), |_| helped()));
        if let Some(panic) = lock(&job.panic).take() {
            panic::resume_unwind(panic);
        }
    }
}

impl Drop for StagingThreads {
    fn drop(&mut self) {
        lock(&self.board.state).stopping = true;
        self.board.posted.notify_all();
        self.helpers.drain(..).for_each(|helper| _ = helper.join());
    }
}

impl Board {
    fn serve(&self) {
        loop {
            let idle = |state: &mut State| state.offers.is_empty() && !state.stopping;
            let state = self.posted.wait_while(lock(&self.state), idle);
            let mut state = state.unwrap_or_else(PoisonError::into_inner);
            let Some(job) = state.offers.pop_front() else { return };
            job.helpers.fetch_add(1, SeqCst);
            drop(state);

            job.run();
            let state = lock(&self.state);
            job.helpers.fetch_sub(1, SeqCst);
            let (seen, more) = (self.postings.load(SeqCst), !state.offers.is_empty());
            drop(state);
            self.left.notify_all();
            spin_while(|| !more && self.postings.load(SeqCst) == seen);
        }
    }
}

impl Job {
    fn run(&self) {
        // SAFETY: this thread is the job's owner, or is counted among its helpers.
        if let Err(panic) = panic::catch_unwind(AssertUnwindSafe(unsafe { &*self.work })) {
            *lock(&self.panic) = Some(panic);
        }
    }
}

/// The staging threads as one call sees them.
#[derive(Clone, Copy)]
pub(crate) struct CallThreads<'a> {
    pub staging: &'a StagingThreads,
    /// The most threads that work on one copy.
    pub threads: usize,
    /// Whether the present thread may touch the call's arrays.
    pub admits: &'a (dyn Fn() -> bool + Sync),
}

impl CallThreads<'_> {
    /// Works through the items on up to `threads` threads, this one included.
    pub fn for_each<I>(&self, threads: usize, items: I, work: impl Fn(I::Item) + Sync)
    where
        I: ExactSizeIterator + Send,
    {
        let helpers = threads.min(items.len()).saturating_sub(1);
        let (items, owner) = (Mutex::new(items), thread::current().id());
        let next = || lock(&items).next();
        self.staging.share(helpers, &|| {
            if thread::current().id() == owner || (self.admits)() {
                std::iter::from_fn(next).for_each(&work);
            }
        });
    }
}

fn spin_while(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while condition() && start.elapsed() < SPIN {
        thread::yield_now();
    }
}

/// Our locks guard counts and lists that a panic cannot leave half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Barrier;

    #[test]
    fn helpers_work_beside_the_caller_and_their_panics_reach_it() {
        let staging = StagingThreads::new(2);
        let call_threads = CallThreads { staging: &staging, threads: 3, admits: &|| true };
        let (together, owner) = (Barrier::new(3), thread::current().id());
        let work = |_| {
            together.wait();
            assert!(thread::current().id() == owner, "from a helper");
        };
        let caught = panic::catch_unwind(AssertUnwindSafe(|| call_threads.for_each(3, 0..3, work)));
        assert_eq!(caught.unwrap_err().downcast_ref(), Some(&"from a helper"));
        call_threads.for_each(3, 0..3, |_| _ = together.wait());
    }

    #[test]
    fn nested_work_is_all_done_once() {
        let staging = StagingThreads::new(2);
        let call_threads = CallThreads { staging: &staging, threads: 3, admits: &|| true };
        let sum = AtomicUsize::new(0);
        call_threads.for_each(5, 0..20, |_| {
            call_threads.for_each(3, 0..100, |item| _ = sum.fetch_add(item, SeqCst))
        });
        assert_eq!(sum.into_inner(), 20 * 4950);
    }

    #[test]
    fn a_helper_that_is_not_admitted_takes_nothing() {
        let staging = StagingThreads::new(1);
        let asked = Barrier::new(2);
        let admits = || {
            asked.wait();
            false
        };
        let owner = thread::current().id();
        CallThreads { staging: &staging, threads: 2, admits: &admits }.for_each(2, 0..50, |item| {
            if item == 0 {
                asked.wait();
            }
            assert_eq!(thread::current().id(), owner);
        });
    }
}
