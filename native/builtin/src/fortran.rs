//! Fortran arguments to views.
//!
//! An [`Array`] or [`Flag`] has no constructor. One exists only as an argument of an entry point,
//! whose caller vouches that the array covers the shape which the other arguments give it.

use ferroblas_kernels::{Band, Diagonal, Failure, Matrix, Triangle, Uplo, Vector, View};

/// The hidden length that Fortran passes for each flag.
pub(crate) type Length = usize;

/// Level 1 takes a negative length for zero.
#[inline(always)]
pub(crate) fn size(n: &i32) -> usize {
    (*n).max(0) as usize
}

#[inline(always)]
pub(crate) fn status(outcome: Result<(), Failure>) -> i32 {
    outcome.map_or_else(|failure| failure.column as i32 + 1, |()| 0)
}

/// An upper-case letter.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Flag<'call>(&'call u8);

impl Flag<'_> {
    #[inline(always)]
    pub(crate) fn is(self, letter: u8) -> bool {
        *self.0 == letter
    }

    #[inline(always)]
    pub(crate) fn transposed(self) -> bool {
        !self.is(b'N')
    }

    #[inline(always)]
    pub(crate) fn right(self) -> bool {
        self.is(b'R')
    }

    #[inline(always)]
    pub(crate) fn half(self) -> Uplo {
        if self.is(b'U') { Uplo::Upper } else { Uplo::Lower }
    }

    #[inline(always)]
    pub(crate) fn diagonal(self) -> Diagonal {
        if self.is(b'U') { Diagonal::Unit } else { Diagonal::Stored }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Array<T>(*mut T);

impl<T: Copy> Array<T> {
    /// With a negative increment, the first element is the last in memory.
    #[inline(always)]
    pub(crate) fn vector(&self, n: &i32, inc: &i32) -> Vector<'_, T> {
        let (len, stride) = (size(n), *inc as isize);
        let first = if stride < 0 { (1 - len as isize) * stride } else { 0 };
        // SAFETY: see the module's documentation.
        unsafe { Vector::new(self.0.wrapping_offset(first), len, stride) }
    }

    /// For the routines that do nothing unless the increment is positive.
    #[inline(always)]
    pub(crate) fn forward_vector(&self, n: &i32, inc: &i32) -> Vector<'_, T> {
        self.vector(if *inc > 0 { n } else { &0 }, inc)
    }

    #[inline(always)]
    pub(crate) fn list(&self, n: &i32) -> Vector<'_, T> {
        self.vector(n, &1)
    }

    #[inline(always)]
    pub(crate) fn matrix(&self, rows: &i32, cols: &i32, ld: &i32) -> Matrix<'_, T> {
        // SAFETY: see the module's documentation.
        unsafe { Matrix::new(self.0, size(rows), size(cols), size(ld)) }
    }

    /// The matrix that has this shape after `trans` is applied to it.
    #[inline(always)]
    pub(crate) fn operand(&self, trans: Flag, rows: &i32, cols: &i32, ld: &i32) -> Matrix<'_, T> {
        if trans.transposed() {
            self.matrix(cols, rows, ld).transposed()
        } else {
            self.matrix(rows, cols, ld)
        }
    }

    #[inline(always)]
    pub(crate) fn triangle(&self, uplo: Flag, n: &i32, ld: &i32) -> Triangle<'_, T> {
        self.matrix(n, n, ld).triangle(uplo.half())
    }

    #[inline(always)]
    pub(crate) fn band(
        &self,
        rows: &i32,
        cols: &i32,
        below: &i32,
        above: &i32,
        ld: &i32,
    ) -> Band<'_, T> {
        // SAFETY: see the module's documentation.
        unsafe { Band::new(self.0, (size(rows), size(cols)), (size(below), size(above)), size(ld)) }
    }

    #[inline(always)]
    pub(crate) fn half_band(&self, uplo: Flag, n: &i32, diagonals: &i32, ld: &i32) -> Band<'_, T> {
        if uplo.is(b'U') {
            self.band(n, n, &0, diagonals, ld)
        } else {
            self.band(n, n, diagonals, &0, ld)
        }
    }

    #[inline(always)]
    pub(crate) fn packed_upper(&self, n: &i32) -> Triangle<'_, T> {
        self.packed(Flag(&b'U'), n)
    }

    #[inline(always)]
    pub(crate) fn packed(&self, uplo: Flag, n: &i32) -> Triangle<'_, T> {
        // SAFETY: see the module's documentation.
        unsafe { Triangle::packed(self.0, size(n), uplo.half()) }
    }
}
