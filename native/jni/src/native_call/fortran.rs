//! Calls a Fortran routine whose arguments are known only at run time.

use super::slots::{Argument, MOST_ARGUMENTS, Slot};
use crate::arrays::Element;

/// Every argument, and a hidden length for each string: no routine has more than five.
const WORDS: usize = MOST_ARGUMENTS + 8;

/// Calls `address` and returns the bits of its result. `pointers` gives the arrays and callbacks;
/// scalars are passed as pointers into their slots.
///
/// Fortran takes only pointers and lengths, and in the C convention of each of our platforms the
/// caller removes the arguments, so a routine simply ignores the words past its own.
///
/// # Safety
/// The slots and pointers describe a legal call of the routine at `address`.
pub unsafe fn call(
    address: *const (),
    returns: Element,
    slots: &mut [Slot],
    pointers: &[*mut u8],
) -> i64 {
    let mut words = [0_usize; WORDS];
    let mut hidden = slots.len();
    for (index, slot) in slots.iter_mut().enumerate() {
        let (pointer, length): (*mut u8, _) = match slot.argument() {
            Argument::Value | Argument::Length { .. } => {
                (std::ptr::from_mut(slot.value()).cast(), None)
            }
            Argument::Flag => (std::ptr::from_mut(slot.value()).cast(), Some(1)),
            Argument::Text { length } => (slot.letters(), Some(length)),
            Argument::ArrayArgument(_) | Argument::Work(_) | Argument::Select { .. } => {
                (pointers[index], None)
            }
        };
        words[index] = pointer.expose_provenance();
        if let Some(length) = length {
            words[hidden] = length;
            hidden += 1;
        }
    }
    // SAFETY: by the caller's promise.
    unsafe {
        match returns {
            Element::Int => spread::<i32>(address, &words).into(),
            Element::Float => spread::<f32>(address, &words).to_bits().into(),
            Element::Double => spread::<f64>(address, &words).to_bits().cast_signed(),
        }
    }
}

/// # Safety
/// `address` is a routine that returns `R`, and `words` begins with legal arguments for it.
unsafe fn spread<R>(address: *const (), words: &[usize; WORDS]) -> R {
    macro_rules! call_with {
        (@word $index:literal) => { usize };
        ($($index:literal)*) => {
            std::mem::transmute::<*const (), unsafe extern "C-unwind" fn($(call_with!(@word $index)),*) -> R>(address)($(words[$index]),*)
        };
    }
    // SAFETY: see `call`.
    unsafe {
        call_with!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19
            20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39)
    }
}
