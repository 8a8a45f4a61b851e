//! Our replacement for `xerbla`, which libraries call on an illegal argument.
//!
//! The reference version ends the process with status 0, and it can fire deep inside a legal call.
//! During a call of ours, the replacement records the complaint and returns. Other code may use the
//! same library, so at any other time it passes the complaint on to the handler that it replaced.

use std::cell::Cell;
use std::ffi::c_char;
use std::sync::{Mutex, OnceLock, PoisonError};

const NAME_CAPACITY: usize = 32;

/// What a library told `xerbla`.
#[derive(Debug, PartialEq)]
pub struct Complaint {
    pub routine: String,
    pub position: i32,
}

#[derive(Clone, Copy)]
enum State {
    Outside,
    Listening,
    Heard([u8; NAME_CAPACITY], i32),
}

thread_local! {
    static STATE: Cell<State> = const { Cell::new(State::Outside) };
}

/// Runs `call`, and fails with the last complaint that it has caused on this thread.
#[inline]
pub fn listen<R>(call: impl FnOnce() -> R) -> Result<R, Complaint> {
    struct Restore(State);
    impl Drop for Restore {
        fn drop(&mut self) {
            STATE.set(self.0);
        }
    }
    let _restore = Restore(STATE.replace(State::Listening));
    let result = call();
    let State::Heard(name, position) = STATE.get() else { return Ok(result) };
    let letters = name.iter().take_while(|&&letter| letter != 0);
    Err(Complaint { routine: letters.map(|&letter| char::from(letter)).collect(), position })
}

pub(crate) type Handler = unsafe extern "C" fn(*const c_char, *const i32, usize);

/// A handler cannot tell which library calls it, so each gets its own.
const HANDLERS: [Handler; 8] = [
    handle::<0>,
    handle::<1>,
    handle::<2>,
    handle::<3>,
    handle::<4>,
    handle::<5>,
    handle::<6>,
    handle::<7>,
];
static REPLACED: [OnceLock<Handler>; HANDLERS.len()] = [const { OnceLock::new() }; _];

static TAKEN: Mutex<usize> = Mutex::new(0);

pub(crate) fn installed() -> usize {
    *TAKEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Offers a handler to `replace`, which returns the one before if it has put ours in its place.
pub(crate) fn install(replace: impl FnOnce(Handler) -> Option<Handler>) -> bool {
    let mut taken = TAKEN.lock().unwrap_or_else(PoisonError::into_inner);
    // Beyond that many libraries, the last ones share a handler.
    let index = (*taken).min(HANDLERS.len() - 1);
    let Some(before) = replace(HANDLERS[index]) else { return false };
    if before as usize != HANDLERS[index] as usize {
        REPLACED[index].get_or_init(|| before);
    }
    *taken += 1;
    true
}

/// # Safety
/// The arguments follow Fortran's convention: `routine` has `length` letters, and `position` points
/// to an integer.
unsafe extern "C" fn handle<const INDEX: usize>(
    routine: *const c_char,
    position: *const i32,
    length: usize,
) {
    // SAFETY: the Fortran convention keeps both functions' promises.
    unsafe {
        match (STATE.get(), REPLACED[INDEX].get()) {
            (State::Outside, Some(replaced)) => replaced(routine, position, length),
            _ => record(routine, position, length),
        }
    }
}

/// # Safety
/// `position` is readable, and so is `routine` up to `length` bytes or a blank or NUL.
pub(crate) unsafe fn record(routine: *const c_char, position: *const i32, length: usize) {
    if matches!(STATE.get(), State::Outside) {
        return;
    }
    // C callers pass the length as an `int`, which leaves the register's upper half undefined.
    let length = (length as u32 as usize).min(NAME_CAPACITY);
    let mut name = [0; NAME_CAPACITY];
    // SAFETY: the caller's promise.
    unsafe {
        let letters = (0..length).map(|index| routine.cast::<u8>().add(index).read());
        for (slot, letter) in name.iter_mut().zip(letters.take_while(u8::is_ascii_graphic)) {
            *slot = letter;
        }
        STATE.set(State::Heard(name, position.read()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

    fn complain(handler: Handler, name: &[u8], length: usize) {
        // SAFETY: every name below ends within its length or in a blank or NUL.
        unsafe { handler(name.as_ptr().cast(), &4, length) };
    }

    #[test]
    fn a_complaint_is_ours_only_during_our_call_on_this_thread() {
        static PASSED_ON: AtomicI32 = AtomicI32::new(0);
        /// # Safety
        /// None: it reads no argument, and is unsafe only to have `xerbla`'s type.
        unsafe extern "C" fn original(_: *const c_char, _: *const i32, _: usize) {
            PASSED_ON.fetch_add(1, SeqCst);
        }
        let mut ours = None;
        assert!(install(|handler| {
            ours = Some(handler);
            Some(original)
        }));
        let fire = move || complain(ours.unwrap(), b"DLASCL", 6);
        assert_eq!(listen(fire), Err(Complaint { routine: "DLASCL".into(), position: 4 }));
        assert_eq!(PASSED_ON.load(SeqCst), 0);
        assert_eq!(listen(|| std::thread::spawn(fire).join().unwrap()), Ok(()));
        fire();
        assert_eq!(PASSED_ON.load(SeqCst), 2);
    }

    #[test]
    fn padding_and_a_dirty_length_are_dropped() {
        for (name, length) in [(&b"DGER  "[..], 6), (b"DGER\0", 900), (b"DGERxx", 4 | 7 << 32)] {
            assert_eq!(listen(|| complain(HANDLERS[0], name, length)).unwrap_err().routine, "DGER");
        }
    }
}
