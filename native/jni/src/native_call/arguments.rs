//! Reads a call's slots by their meaning, for the drivers and the GPU backends.

use super::slots::{Argument, ArrayArgument, Slot, Work};
use crate::arrays::Element;
use crate::errors::JavaError;
use crate::shared_array::{Primitive, SharedArray};
use ferroblas_drivers::{ArrayMatrix, Diag, Level3, Side, Trans, Triangular, Uplo};
use jni::sys::{JNIEnv, jarray};
use std::cell::Cell;
use std::ptr;

/// Where an operand is.
#[derive(Clone, Copy)]
pub struct OperandLocation {
    pub slot: usize,
    pub offset: usize,
    pub ld: usize,
}

impl OperandLocation {
    pub fn matrix<T: Primitive>(self, arrays: &[SharedArray<T>]) -> ArrayMatrix<'_, T> {
        ArrayMatrix::new(&arrays[self.slot], self.offset, self.ld)
    }
}

/// For each slot its array, which is null unless the call references elements of type `T` there.
///
/// # Safety
/// `arrays` is the call's list, to which the slots refer, and `env` is this thread's.
pub unsafe fn share<T: Primitive>(
    env: *mut JNIEnv,
    slots: &[Slot],
    arrays: &[jarray],
    may_pin: bool,
) -> Result<Vec<SharedArray<T>>, JavaError> {
    let array = |slot: &Slot| match slot.argument() {
        Argument::ArrayArgument(ArrayArgument { span, .. }) | Argument::Work(Work { span, .. })
            if span.extent > 0 && span.element == T::ELEMENT =>
        {
            arrays[span.array]
        }
        _ => ptr::null_mut(),
    };
    // SAFETY: the slot gives the type of the array's elements.
    slots.iter().map(|slot| unsafe { SharedArray::new(env, array(slot), may_pin) }).collect()
}

/// Reads a call's arguments in Fortran's order, which is also the order in which Rust evaluates
/// a function's arguments and a struct's fields as written.
pub struct Arguments<'call> {
    slots: &'call [Slot],
    next: Cell<usize>,
    real: Element,
}

impl<'call> Arguments<'call> {
    pub fn new(slots: &'call [Slot], real: Element) -> Self {
        Self { slots, next: Cell::new(0), real }
    }

    /// The whole call, if that name without its precision is a level-3 routine's.
    pub fn level3(&self, routine: &str) -> Option<Level3<OperandLocation>> {
        let (size, real, matrix) = (|| self.size(), || self.real(), || self.matrix());
        let (trans, uplo) = (|| self.trans(), || self.uplo());
        let flags =
            || Triangular { side: self.side(), uplo: uplo(), trans: trans(), diag: self.diag() };
        Some(match routine {
            "gemm" => Level3::gemm(
                trans(),
                trans(),
                size(),
                size(),
                size(),
                real(),
                matrix(),
                matrix(),
                real(),
                matrix(),
            ),
            "symm" => Level3::symm(
                self.side(),
                uplo(),
                size(),
                size(),
                real(),
                matrix(),
                matrix(),
                real(),
                matrix(),
            ),
            "syrk" => {
                Level3::syrk(uplo(), trans(), size(), size(), real(), matrix(), real(), matrix())
            }
            "syr2k" => Level3::syr2k(
                uplo(),
                trans(),
                size(),
                size(),
                real(),
                matrix(),
                matrix(),
                real(),
                matrix(),
            ),
            "trmm" => Level3::trmm(flags(), size(), size(), real(), matrix(), matrix()),
            "trsm" => Level3::trsm(flags(), size(), size(), real(), matrix(), matrix()),
            _ => return None,
        })
    }

    pub fn letter(&self) -> u8 {
        self.bits() as u8
    }

    pub fn trans(&self) -> Trans {
        if self.letter() == b'N' { Trans::No } else { Trans::Yes }
    }

    pub fn uplo(&self) -> Uplo {
        if self.letter() == b'U' { Uplo::Upper } else { Uplo::Lower }
    }

    pub fn side(&self) -> Side {
        if self.letter() == b'L' { Side::Left } else { Side::Right }
    }

    pub fn diag(&self) -> Diag {
        if self.letter() == b'N' { Diag::NonUnit } else { Diag::Unit }
    }

    pub fn size(&self) -> usize {
        self.bits() as usize
    }

    pub fn real(&self) -> f64 {
        match self.real {
            Element::Float => f32::from_bits(self.bits() as u32).into(),
            _ => f64::from_bits(self.bits() as u64),
        }
    }

    pub fn vector(&self) -> OperandLocation {
        let slot = self.take();
        let Argument::ArrayArgument(operand) = self.slots[slot].argument() else {
            unreachable!("argument {slot} is an array in spec/");
        };
        OperandLocation { slot, offset: operand.span.offset, ld: operand.span.extent.max(1) }
    }

    /// The array that comes just before `info`.
    pub fn last_vector(&self) -> OperandLocation {
        self.next.set(self.slots.len() - 2);
        self.vector()
    }

    /// An array, and the leading dimension that follows it.
    pub fn matrix(&self) -> OperandLocation {
        let place = self.vector();
        OperandLocation { ld: self.size(), ..place }
    }

    fn take(&self) -> usize {
        self.next.replace(self.next.get() + 1)
    }

    fn bits(&self) -> i64 {
        *{ self.slots[self.take()] }.value()
    }
}
