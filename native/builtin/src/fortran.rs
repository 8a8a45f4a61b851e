//! Fortran arguments to views.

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
    pub(crate) fn as_uplo(self) -> Uplo {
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
    ///
    /// # Safety
    /// The array has `n` elements, `inc` apart.
    #[inline(always)]
    pub(crate) unsafe fn vector(&self, n: &i32, inc: &i32) -> Vector<'_, T> {
        let (len, stride) = (size(n), *inc as isize);
        let first = if stride < 0 { (1 - len as isize) * stride } else { 0 };
        // SAFETY: by the caller's promise.
        unsafe { Vector::new(self.0.wrapping_offset(first), len, stride) }
    }

    /// For the routines that do nothing unless the increment is positive.
    ///
    /// # Safety
    /// The array has `n` elements, `inc` apart.
    #[inline(always)]
    pub(crate) unsafe fn forward_vector(&self, n: &i32, inc: &i32) -> Vector<'_, T> {
        // SAFETY: by the caller's promise.
        unsafe { self.vector(if *inc > 0 { n } else { &0 }, inc) }
    }

    /// # Safety
    /// The array has `n` elements.
    #[inline(always)]
    pub(crate) unsafe fn list(&self, n: &i32) -> Vector<'_, T> {
        // SAFETY: by the caller's promise.
        unsafe { self.vector(n, &1) }
    }

    /// # Safety
    /// The array covers a matrix of that shape, whose columns start `ld` apart.
    #[inline(always)]
    pub(crate) unsafe fn matrix(&self, rows: &i32, cols: &i32, ld: &i32) -> Matrix<'_, T> {
        // SAFETY: by the caller's promise.
        unsafe { Matrix::new(self.0, size(rows), size(cols), size(ld)) }
    }

    /// The matrix that has this shape after `trans` is applied to it.
    ///
    /// # Safety
    /// The array covers a matrix of that shape, whose columns start `ld` apart.
    #[inline(always)]
    pub(crate) unsafe fn operand(
        &self,
        trans: Flag,
        rows: &i32,
        cols: &i32,
        ld: &i32,
    ) -> Matrix<'_, T> {
        if trans.transposed() {
            // SAFETY: by the caller's promise.
            unsafe { self.matrix(cols, rows, ld) }.transposed()
        } else {
            // SAFETY: by the caller's promise.
            unsafe { self.matrix(rows, cols, ld) }
        }
    }

    /// # Safety
    /// The array covers a matrix of that shape, whose columns start `ld` apart.
    #[inline(always)]
    pub(crate) unsafe fn triangle(&self, uplo: Flag, n: &i32, ld: &i32) -> Triangle<'_, T> {
        // SAFETY: by the caller's promise.
        unsafe { self.matrix(n, n, ld) }.triangle(uplo.as_uplo())
    }

    /// # Safety
    /// The array covers that band, in LAPACK's band storage with columns `ld` apart.
    #[inline(always)]
    pub(crate) unsafe fn band(
        &self,
        rows: &i32,
        cols: &i32,
        below: &i32,
        above: &i32,
        ld: &i32,
    ) -> Band<'_, T> {
        // SAFETY: by the caller's promise.
        unsafe { Band::new(self.0, (size(rows), size(cols)), (size(below), size(above)), size(ld)) }
    }

    /// # Safety
    /// The array covers that band, in LAPACK's band storage with columns `ld` apart.
    #[inline(always)]
    pub(crate) unsafe fn half_band(
        &self,
        uplo: Flag,
        n: &i32,
        diagonals: &i32,
        ld: &i32,
    ) -> Band<'_, T> {
        if uplo.is(b'U') {
            // SAFETY: by the caller's promise.
            unsafe { self.band(n, n, &0, diagonals, ld) }
        } else {
            // SAFETY: by the caller's promise.
            unsafe { self.band(n, n, diagonals, &0, ld) }
        }
    }

    /// # Safety
    /// The array has `n * (n + 1) / 2` elements.
    #[inline(always)]
    pub(crate) unsafe fn packed_upper(&self, n: &i32) -> Triangle<'_, T> {
        // SAFETY: by the caller's promise.
        unsafe { self.packed(Flag(&b'U'), n) }
    }

    /// # Safety
    /// The array has `n * (n + 1) / 2` elements.
    #[inline(always)]
    pub(crate) unsafe fn packed(&self, uplo: Flag, n: &i32) -> Triangle<'_, T> {
        // SAFETY: by the caller's promise.
        unsafe { Triangle::packed(self.0, size(n), uplo.as_uplo()) }
    }
}
