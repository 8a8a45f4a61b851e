//! Gives idle memory back to the system, from a thread that lives only while some is held.

use crate::thread::Thread;
use crate::{POOL, lock};
use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};

/// Memory goes back after one to two of these without use. Touching it again takes a fraction of
/// that, so even a program that pauses this long between calls loses little.
const PERIOD: Duration = Duration::from_millis(300);

/// Something outside the pool that has a [`Charge`](crate::Charge).
pub trait Holder: Sync {
    /// Gives its memory back if it has not been used since this was last called.
    fn release_if_idle(&self);

    /// Gives its memory back for a call that needs the room, waiting briefly for its users.
    fn release(&self);
}

struct Sweeper {
    thread: Option<Thread>,
    running: bool,
    stopping: bool,
}

static HOLDERS: Mutex<Vec<&dyn Holder>> = Mutex::new(Vec::new());
static SWEEPER: Mutex<Sweeper> =
    Mutex::new(Sweeper { thread: None, running: false, stopping: false });
static STOP: Condvar = Condvar::new();

pub fn register(holder: &'static dyn Holder) {
    lock(&HOLDERS).push(holder);
}

/// Call it after taking memory. If no thread can start now, a later call tries again.
pub fn watch() {
    let mut sweeper = lock(&SWEEPER);
    if !sweeper.running {
        sweeper.thread.take().into_iter().for_each(Thread::join);
        sweeper.thread = Thread::spawn(sweep);
        sweeper.running = sweeper.thread.is_some();
    }
}

/// Gives back all memory and ends the thread, before our code is unloaded. No call may be running.
pub fn shut_down() {
    let mut sweeper = lock(&SWEEPER);
    sweeper.stopping = true;
    let thread = sweeper.thread.take();
    drop(sweeper);
    STOP.notify_all();
    thread.into_iter().for_each(Thread::join);
    lock(&SWEEPER).stopping = false;
    make_room();
    POOL.release_idle(Instant::now());
}

pub(crate) fn make_room() {
    holders().into_iter().for_each(Holder::release);
}

fn holders() -> Vec<&'static dyn Holder> {
    lock(&HOLDERS).clone()
}

fn sweep() {
    loop {
        let began = Instant::now();
        drop(STOP.wait_timeout_while(lock(&SWEEPER), PERIOD, |sweeper| !sweeper.stopping));
        holders().into_iter().for_each(Holder::release_if_idle);
        POOL.release_idle(began);
        // Checked under the lock, so that a thread which takes memory after this check starts a new
        // sweeper.
        let mut sweeper = lock(&SWEEPER);
        if sweeper.stopping || !POOL.holds_what_can_go_back() {
            sweeper.running = false;
            return;
        }
    }
}
