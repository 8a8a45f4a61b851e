//! A view of a triangular or symmetric matrix.

use crate::view::{Matrix, Uplo, Vector};
use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::Range;

/// Half of a square matrix with contiguous columns, in full or in packed storage.
#[derive(Clone, Copy)]
pub struct Triangle<'a, T> {
    ptr: *mut T,
    pub(crate) order: usize,
    pub(crate) uplo: Uplo,
    /// Row 0 of column `j` lies `ld + growth * j` after row 0 of the column before.
    ld: isize,
    growth: isize,
    memory: PhantomData<&'a Cell<T>>,
}

impl<'a, T: Copy> Triangle<'a, T> {
    /// # Safety
    /// As for [`Vector::new`], for the `order * (order + 1) / 2` elements at `ptr`.
    #[inline(always)]
    pub unsafe fn packed(ptr: *mut T, order: usize, uplo: Uplo) -> Self {
        let (ld, growth) = if uplo == Uplo::Upper { (0, 1) } else { (order as isize, -1) };
        Self { ptr, order, uplo, ld, growth, memory: PhantomData }
    }

    /// # Safety
    /// As for [`Vector::new`], for that half of a matrix whose columns start `ld` apart.
    #[inline(always)]
    pub(crate) unsafe fn full(ptr: *mut T, order: usize, uplo: Uplo, ld: isize) -> Self {
        Self { ptr, order, uplo, ld, growth: 0, memory: PhantomData }
    }

    #[inline(always)]
    pub fn from_slice(slice: &'a mut [T], order: usize, uplo: Uplo) -> Self {
        assert!(order <= slice.len() && order * (order + 1) / 2 <= slice.len());
        // SAFETY: the slice covers every element.
        unsafe { Self::packed(slice.as_mut_ptr(), order, uplo) }
    }

    #[inline(always)]
    pub fn order(self) -> usize {
        self.order
    }

    #[inline(always)]
    pub fn uplo(self) -> Uplo {
        self.uplo
    }

    #[inline(always)]
    pub(crate) fn is_packed(self) -> bool {
        self.growth != 0
    }

    /// Where element `(i, j)` is, or would be if this half had it.
    #[inline(always)]
    pub fn at(self, i: usize, j: usize) -> *mut T {
        let before = (j * (j + 1) / 2) as isize;
        self.ptr.wrapping_offset(i as isize + j as isize * self.ld + self.growth * before)
    }

    /// The stored part of column `j`.
    #[inline(always)]
    pub fn column(self, j: usize) -> Vector<'a, T> {
        assert!(j < self.order);
        let rows = self.uplo.rows(j, self.order);
        // SAFETY: those are the column's own elements.
        unsafe { Vector::new(self.at(rows.start, j), rows.end - rows.start, 1) }
    }

    /// Those rows of column `j`, which are stored.
    #[inline(always)]
    pub(crate) fn rows_of(self, j: usize, rows: Range<usize>) -> Vector<'a, T> {
        let first = self.uplo.rows(j, self.order).start;
        self.column(j).part(rows.start - first..rows.end - first)
    }

    /// Element `(i, j)` or its mirror image, whichever is stored.
    #[inline(always)]
    pub(crate) fn get(self, i: usize, j: usize) -> T {
        // SAFETY: the element is in the view.
        unsafe { *self.stored(i, j) }
    }

    #[inline(always)]
    pub(crate) fn set(self, i: usize, j: usize, value: T) {
        // SAFETY: the element is in the view.
        unsafe { *self.stored(i, j) = value }
    }

    #[inline(always)]
    fn stored(self, i: usize, j: usize) -> *mut T {
        assert!(i < self.order && j < self.order);
        if (self.uplo == Uplo::Upper) == (i <= j) { self.at(i, j) } else { self.at(j, i) }
    }

    /// Column `j` as its diagonal element, the rest, and the rows that the rest lies in.
    #[inline(always)]
    pub(crate) fn split_column(self, j: usize) -> (Vector<'a, T>, Vector<'a, T>, Range<usize>) {
        let column = self.column(j);
        match self.uplo {
            Uplo::Upper => (column.part(j..j + 1), column.part(0..j), 0..j),
            Uplo::Lower => (column.part(0..1), column.part(1..column.len), j + 1..self.order),
        }
    }

    /// The triangle of these rows and the same columns.
    #[inline(always)]
    pub(crate) fn part(self, range: Range<usize>) -> Self {
        assert!(range.start <= range.end && range.end <= self.order);
        let (ptr, ld) =
            (self.at(range.start, range.start), self.ld + self.growth * range.start as isize);
        Self { ptr, order: range.end - range.start, ld, ..self }
    }
}

impl<'a, T: Copy> Matrix<'a, T> {
    /// That half of a square matrix. A triangle has contiguous columns, so for a row-major matrix
    /// it is the other half of the transpose.
    #[inline(always)]
    pub fn triangle(self, uplo: Uplo) -> Triangle<'a, T> {
        assert!(self.rows == self.cols && (self.row_stride == 1 || self.col_stride == 1));
        let (uplo, ld) = if self.row_stride == 1 {
            (uplo, self.col_stride)
        } else {
            (uplo.flipped(), self.row_stride)
        };
        // SAFETY: it has half of this matrix's elements.
        unsafe { Triangle::full(self.ptr, self.rows, uplo, ld) }
    }
}
