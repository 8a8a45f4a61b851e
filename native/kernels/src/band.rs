//! A view of a band matrix.

use crate::view::{Matrix, Uplo, Vector, View};
use std::ops::Range;

/// The main diagonal of a matrix, with some diagonals below and above it.
#[derive(Clone, Copy)]
pub struct Band<'a, T> {
    /// Only its elements inside the band exist.
    pub(crate) matrix: Matrix<'a, T>,
    pub(crate) below: usize,
    pub(crate) above: usize,
}

impl<'a, T: Copy> Band<'a, T> {
    /// LAPACK's band storage, in which the main diagonal is row `above` of columns `ld` apart.
    ///
    /// # Safety
    /// As for [`Vector::new`], for each element of the band. What lies between them is readable.
    #[inline(always)]
    pub unsafe fn new(
        ptr: *mut T,
        (rows, cols): (usize, usize),
        (below, above): (usize, usize),
        ld: usize,
    ) -> Self {
        // SAFETY: by the caller's promise, as the methods keep inside the band.
        let matrix = unsafe { Matrix::new(ptr.wrapping_add(above), rows, cols, ld - 1) };
        Self { matrix, below, above }
    }

    /// A band that covers that half of a matrix in full storage.
    #[inline(always)]
    pub(crate) fn half_of(matrix: Matrix<'a, T>, uplo: Uplo) -> Self {
        Self { matrix, below: matrix.rows, above: matrix.cols }.only(uplo)
    }

    /// The main diagonal, and those on that side.
    #[inline(always)]
    pub(crate) fn only(self, uplo: Uplo) -> Self {
        if uplo == Uplo::Upper { Self { below: 0, ..self } } else { Self { above: 0, ..self } }
    }

    #[inline(always)]
    pub(crate) fn transposed_if(self, transpose: bool) -> Self {
        let Self { matrix, below, above } = self;
        if transpose {
            Self { matrix: matrix.transposed(), below: above, above: below }
        } else {
            self
        }
    }

    /// The lower triangular band that a square one of one half is, or becomes when both its rows
    /// and its columns are reversed; and whether they are.
    #[inline(always)]
    pub(crate) fn as_lower(self) -> (Self, bool) {
        let reversed = self.above > 0;
        let matrix = self.matrix.reversed_if(reversed);
        (Self { matrix, below: self.below + self.above, above: 0 }, reversed)
    }

    #[inline(always)]
    pub(crate) fn order(self) -> usize {
        assert!(self.matrix.rows == self.matrix.cols);
        self.matrix.rows
    }

    /// The rows that column `j` has.
    #[inline(always)]
    pub(crate) fn rows(self, j: usize) -> Range<usize> {
        let end = self.matrix.rows.min(j + self.below + 1);
        j.saturating_sub(self.above).min(end)..end
    }

    #[inline(always)]
    pub(crate) fn column(self, j: usize) -> Vector<'a, T> {
        self.matrix.column(j).part(self.rows(j))
    }

    /// Column `j` of a square band of one half without its diagonal element, and its rows.
    #[inline(always)]
    pub(crate) fn off_diagonal(self, j: usize) -> (Vector<'a, T>, Range<usize>) {
        let rows = self.rows(j);
        let rows = if self.above > 0 { rows.start..j } else { j + 1..rows.end };
        (self.matrix.column(j).part(rows.clone()), rows)
    }
}
