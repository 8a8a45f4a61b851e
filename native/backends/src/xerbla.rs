//! Our replacement for `xerbla`, which libraries call on an illegal argument.
//!
//! The reference version ends the process with status 0, and it can fire deep inside a legal call.
//! Ours records the complaint for the calling thread and returns.

use crate::shared;
use std::cell::Cell;
use std::ffi::c_char;

const NAME_CAPACITY: usize = 32;

/// Crosses between copies of this library, hence the C layout.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Complaint {
    pending: bool,
    position: i32,
    routine: [u8; NAME_CAPACITY],
}

thread_local! {
    static LAST: Cell<Complaint> =
        const { Cell::new(Complaint { pending: false, position: 0, routine: [0; NAME_CAPACITY] }) };
}

pub(crate) extern "C" fn this_threads_complaint() -> *mut Complaint {
    LAST.with(Cell::as_ptr)
}

/// The routine and argument position of this thread's last complaint, which is then forgotten.
pub fn take() -> Option<(String, i32)> {
    // SAFETY: the record belongs to this thread, and nothing else holds a reference to it.
    let complaint = unsafe { &mut *(shared::get().complaint)() };
    std::mem::take(&mut complaint.pending).then(|| {
        let name = complaint.routine.iter().take_while(|&&letter| letter != 0);
        (name.map(|&letter| char::from(letter)).collect(), complaint.position)
    })
}

pub(crate) type Handler = unsafe extern "C" fn(*const c_char, *const i32, usize);

/// The symbol that libraries bind to once `interpose` has made it global. Hooks are given
/// [`record`] instead, since this name may resolve to another copy of our library.
#[unsafe(no_mangle)]
unsafe extern "C" fn xerbla_(routine: *const c_char, position: *const i32, length: usize) {
    // SAFETY: the Fortran convention keeps the promise.
    unsafe { record(routine, position, length) }
}

/// # Safety
/// `position` is readable, and so is `routine` up to `length` bytes or a blank or NUL.
pub(crate) unsafe extern "C" fn record(
    routine: *const c_char,
    position: *const i32,
    length: usize,
) {
    // C callers pass the length as an `int`, which leaves the register's upper half undefined.
    let length = (length as u32 as usize).min(NAME_CAPACITY);
    let mut name = [0; NAME_CAPACITY];
    // SAFETY: the caller's promise; the record is as in `take`.
    unsafe {
        let letters = (0..length).map(|index| routine.cast::<u8>().add(index).read());
        for (slot, letter) in name.iter_mut().zip(letters.take_while(u8::is_ascii_graphic)) {
            *slot = letter;
        }
        *(shared::get().complaint)() =
            Complaint { pending: true, position: position.read(), routine: name };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn complain(name: &[u8], length: usize) {
        // SAFETY: every name below ends within its length or in a blank or NUL.
        unsafe { xerbla_(name.as_ptr().cast(), &4, length) };
    }

    #[test]
    fn a_complaint_is_taken_once_and_only_by_its_thread() {
        complain(b"DLASCL", 6);
        assert_eq!(std::thread::spawn(take).join().unwrap(), None);
        assert_eq!(take(), Some(("DLASCL".to_owned(), 4)));
        assert_eq!(take(), None);
    }

    #[test]
    fn padding_and_a_dirty_length_are_dropped() {
        for (name, length) in [(&b"DGER  "[..], 6), (b"DGER\0", 900), (b"DGERxx", 4 | 7 << 32)] {
            complain(name, length);
            assert_eq!(take().unwrap().0, "DGER");
        }
    }
}
