//! The threads that share one call's tasks.
//!
//! The caller works through the tasks itself. Helpers join while fewer threads than the cap are in
//! long calls, and leave when other callers need their cores. The host lends them, so that no thread
//! of ours keeps this library loaded.

use std::any::Any;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Waking a thread takes about this long, and the next step's tasks usually come sooner.
const SPINNING: Duration = Duration::from_micros(200);

/// Callers and helpers, over all calls.
static WORKING: AtomicUsize = AtomicUsize::new(0);

pub type Task<'a> = dyn Fn(usize) + Sync + 'a;

pub trait Team: Sync {
    /// Runs `task` for each of `0..parts`, in any order and perhaps at once. It returns, or passes
    /// on a panic, only when none is running. A task may call this in turn, while nothing is pinned.
    fn for_each(&self, parts: usize, task: &Task);
}

/// The caller, and the helpers that it can get.
pub struct Threads<'a> {
    board: Arc<Board>,
    lend: &'a (dyn Fn(Helper) -> bool + Sync),
}

/// A place in a team, for another thread to [`run`](Self::run). Dropping it gives the place up.
pub struct Helper(Arc<Board>);

struct Board {
    cap: usize,
    state: Mutex<State>,
    /// Counts the events that a thread without a task waits for.
    events: AtomicUsize,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// The oldest first.
    loops: Vec<Loop>,
    opened: usize,
    helpers: usize,
    sleepers: usize,
    was_refused: bool,
    is_over: bool,
}

/// One `for_each` that is under way.
struct Loop {
    number: usize,
    task: &'static Task<'static>,
    /// The parts that no thread has begun. None of these runs is empty.
    unclaimed: Vec<Range<usize>>,
    running: usize,
    panic: Option<Box<dyn Any + Send>>,
}

/// A part of a loop.
#[derive(Clone, Copy, Default)]
struct LoopPosition {
    number: usize,
    part: usize,
}

type Locked<'a> = MutexGuard<'a, State>;

/// How many threads are in long calls now.
pub(crate) fn working() -> usize {
    WORKING.load(Relaxed)
}

impl<'a> Threads<'a> {
    /// `lend` has another thread run the helper, or returns false if none can.
    pub fn new(cap: usize, lend: &'a (dyn Fn(Helper) -> bool + Sync)) -> Self {
        WORKING.fetch_add(1, Relaxed);
        let (state, events, changed) = Default::default();
        Self { board: Arc::new(Board { cap, state, events, changed }), lend }
    }

    fn recruit<'s>(&'s self, mut state: Locked<'s>, unclaimed: usize) -> Locked<'s> {
        let join = |working| (working < self.board.cap).then_some(working + 1);
        while unclaimed > state.helpers + 1
            && !state.was_refused
            && WORKING.fetch_update(Relaxed, Relaxed, join).is_ok()
        {
            state.helpers += 1;
            drop(state);
            let is_lent = (self.lend)(Helper(self.board.clone()));
            state = self.board.lock();
            state.was_refused |= !is_lent;
        }
        state
    }
}

impl Team for Threads<'_> {
    fn for_each(&self, parts: usize, task: &Task) {
        let board = &*self.board;
        if parts <= 1 || board.cap <= 1 {
            return (0..parts).for_each(task);
        }
        // Recruiting runs the host's code, which must not unwind while `task` is on the board.
        let mut state = self.recruit(board.lock(), parts);
        // SAFETY: the loop leaves the board before this returns, and only once no part is running.
        let task = unsafe { std::mem::transmute::<&Task, &'static Task<'static>>(task) };
        state.opened += 1;
        let number = state.opened;
        let (unclaimed, mut next) =
            (Vec::from_iter(Some(0..parts)), LoopPosition { number, part: 0 });
        state.loops.push(Loop { number, task, unclaimed, running: 0, panic: None });
        board.announce(&state);
        let finished = loop {
            let own = state.index_of(number);
            // Only later loops are helped, which bounds the depth of this thread's stack.
            if let Some(index) =
                (own..state.loops.len()).find(|&index| state.loops[index].is_open())
            {
                state = board.run_part(state, index, &mut next);
            } else if state.loops[own].running == 0 {
                break state.loops.remove(own);
            } else {
                state = board.wait(state);
            }
        };
        drop(state);
        if let Some(panic) = finished.panic {
            resume_unwind(panic);
        }
    }
}

impl Drop for Threads<'_> {
    fn drop(&mut self) {
        let mut state = self.board.lock();
        state.is_over = true;
        // Their cores are free for this thread's next call at once, however slow they are to leave.
        WORKING.fetch_sub(1 + state.helpers, Relaxed);
        self.board.announce(&state);
    }
}

impl Helper {
    /// Returns when the call has ended, or other callers need this core.
    pub fn run(self) {
        let board = &*self.0;
        let (mut state, mut next) = (board.lock(), LoopPosition::default());
        while !state.is_over && working() <= board.cap {
            // The newest loop is most often a panel's, which everything later waits for.
            state = match state.loops.iter().rposition(Loop::is_open) {
                Some(index) => board.run_part(state, index, &mut next),
                None => board.wait(state),
            };
        }
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        let mut state = self.0.lock();
        if !state.is_over {
            state.helpers -= 1;
            WORKING.fetch_sub(1, Relaxed);
        }
    }
}

impl Board {
    fn lock(&self) -> Locked<'_> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run_part<'s>(
        &'s self,
        mut state: Locked<'s>,
        index: usize,
        next: &mut LoopPosition,
    ) -> Locked<'s> {
        let chosen = &mut state.loops[index];
        let (number, task, part) = (chosen.number, chosen.task, chosen.claim(*next));
        (*next, chosen.running) = (LoopPosition { number, part: part + 1 }, chosen.running + 1);
        drop(state);
        let outcome = catch_unwind(AssertUnwindSafe(|| task(part)));
        let mut state = self.lock();
        let index = state.index_of(number);
        let chosen = &mut state.loops[index];
        chosen.running -= 1;
        if let Err(panic) = outcome {
            chosen.unclaimed.clear();
            chosen.panic.get_or_insert(panic);
        }
        if chosen.running == 0 && !chosen.is_open() {
            self.announce(&state);
        }
        state
    }

    fn announce(&self, state: &State) {
        self.events.fetch_add(1, Relaxed);
        if state.sleepers > 0 {
            self.changed.notify_all();
        }
    }

    fn wait<'s>(&'s self, state: Locked<'s>) -> Locked<'s> {
        let (seen, began) = (self.events.load(Relaxed), Instant::now());
        let is_quiet = || self.events.load(Relaxed) == seen;
        drop(state);
        while is_quiet() && began.elapsed() < SPINNING {
            // The thread that is waited for may need this very core.
            std::thread::yield_now();
        }
        let mut state = self.lock();
        state.sleepers += 1;
        state =
            self.changed.wait_while(state, |_| is_quiet()).unwrap_or_else(PoisonError::into_inner);
        state.sleepers -= 1;
        state
    }
}

impl State {
    fn index_of(&self, number: usize) -> usize {
        self.loops.iter().position(|one| one.number == number).expect("its owner waits for it")
    }
}

impl Loop {
    fn is_open(&self) -> bool {
        !self.unclaimed.is_empty()
    }

    /// The part that a thread wants, else the middle one of the longest run. Neighbouring parts share
    /// their operands, so a thread then finds those in its own cache, and often in the next loop too.
    fn claim(&mut self, wanted: LoopPosition) -> usize {
        let is_wanted =
            |run: &Range<usize>| wanted.number == self.number && run.start == wanted.part;
        let runs = self.unclaimed.iter().enumerate();
        let (index, run) =
            runs.max_by_key(|(_, run)| (is_wanted(run), run.len())).expect("it is open");
        let part = if is_wanted(run) { run.start } else { run.start.midpoint(run.end) };
        let rest = [run.start..part, part + 1..run.end];
        self.unclaimed.swap_remove(index);
        self.unclaimed.extend(rest.into_iter().filter(|run| !run.is_empty()));
        part
    }
}
