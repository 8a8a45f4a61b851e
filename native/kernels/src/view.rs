//! Pointer-and-stride views.
//!
//! Two views may cover the same elements, and another thread may own the gaps between a view's
//! elements. So a view is like a `&[Cell<T>]` with holes: it is `Copy`, writes through a shared
//! reference, and never becomes a slice.

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::Range;

/// The half of a square matrix that holds its data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    Upper,
    Lower,
}

impl Half {
    /// Where this half lies in the transpose.
    #[inline(always)]
    pub fn flipped(self) -> Self {
        if self == Half::Upper { Half::Lower } else { Half::Upper }
    }

    /// The rows of column `j` that lie in this half, the diagonal included.
    #[inline(always)]
    pub fn rows(self, j: usize, order: usize) -> Range<usize> {
        if self == Half::Upper { 0..j + 1 } else { j..order }
    }
}

/// What a triangular matrix has on its diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Diagonal {
    /// Ones, whatever is stored.
    Unit,
    Stored,
    /// Stored square roots. Their reciprocals cannot overflow, so a solve may multiply by those.
    Roots,
}

#[derive(Clone, Copy)]
pub struct Vector<'a, T> {
    pub(crate) ptr: *mut T,
    pub(crate) len: usize,
    pub(crate) stride: isize,
    memory: PhantomData<&'a Cell<T>>,
}

impl<'a, T: Copy> Vector<'a, T> {
    /// # Safety
    /// For `'a`, each `ptr + i * stride` with `i < len` must be readable, writable if the view is
    /// used as an output, and not written by another thread.
    #[inline(always)]
    pub unsafe fn new(ptr: *mut T, len: usize, stride: isize) -> Self {
        Self { ptr, len, stride, memory: PhantomData }
    }

    #[inline(always)]
    pub fn from_slice(slice: &'a mut [T]) -> Self {
        Self { ptr: slice.as_mut_ptr(), len: slice.len(), stride: 1, memory: PhantomData }
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub(crate) fn at(self, i: usize) -> *mut T {
        self.ptr.wrapping_offset(i as isize * self.stride)
    }

    #[inline(always)]
    pub fn get(self, i: usize) -> T {
        assert!(i < self.len);
        // SAFETY: the element is in the view.
        unsafe { *self.at(i) }
    }

    #[inline(always)]
    pub fn set(self, i: usize, value: T) {
        assert!(i < self.len);
        // SAFETY: the element is in the view.
        unsafe { *self.at(i) = value }
    }

    #[inline(always)]
    pub fn part(self, range: Range<usize>) -> Self {
        assert!(range.start <= range.end && range.end <= self.len);
        Self { ptr: self.at(range.start), len: range.end - range.start, ..self }
    }

    /// This vector as a matrix of one column.
    #[inline(always)]
    pub fn as_column(self) -> Matrix<'a, T> {
        let Self { ptr, len, stride, memory } = self;
        Matrix { ptr, rows: len, cols: 1, row_stride: stride, col_stride: len as isize, memory }
    }
}

#[derive(Clone, Copy)]
pub struct Matrix<'a, T> {
    pub(crate) ptr: *mut T,
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    /// From one row to the next: 1 in column-major storage.
    pub(crate) row_stride: isize,
    pub(crate) col_stride: isize,
    memory: PhantomData<&'a Cell<T>>,
}

impl<'a, T: Copy> Matrix<'a, T> {
    /// A column-major matrix whose columns start `ld` apart.
    ///
    /// # Safety
    /// As for [`Vector::new`], for each element that the routine it is given to refers to.
    #[inline(always)]
    pub unsafe fn new(ptr: *mut T, rows: usize, cols: usize, ld: usize) -> Self {
        Self { ptr, rows, cols, row_stride: 1, col_stride: ld as isize, memory: PhantomData }
    }

    #[inline(always)]
    pub fn from_slice(slice: &'a mut [T], rows: usize, cols: usize) -> Self {
        assert!(rows.checked_mul(cols).is_some_and(|len| len <= slice.len()));
        // SAFETY: the slice covers every element.
        unsafe { Self::new(slice.as_mut_ptr(), rows, cols, rows) }
    }

    #[inline(always)]
    pub fn rows(self) -> usize {
        self.rows
    }

    #[inline(always)]
    pub fn cols(self) -> usize {
        self.cols
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.rows == 0 || self.cols == 0
    }

    #[inline(always)]
    pub(crate) fn at(self, i: usize, j: usize) -> *mut T {
        self.ptr.wrapping_offset(i as isize * self.row_stride + j as isize * self.col_stride)
    }

    #[inline(always)]
    pub fn get(self, i: usize, j: usize) -> T {
        self.column(j).get(i)
    }

    #[inline(always)]
    pub fn set(self, i: usize, j: usize, value: T) {
        self.column(j).set(i, value);
    }

    #[inline(always)]
    pub fn transposed(self) -> Self {
        let Self { rows, cols, row_stride, col_stride, .. } = self;
        Self { rows: cols, cols: rows, row_stride: col_stride, col_stride: row_stride, ..self }
    }

    #[inline(always)]
    pub fn transposed_if(self, transpose: bool) -> Self {
        if transpose { self.transposed() } else { self }
    }

    #[inline(always)]
    pub fn block(self, rows: Range<usize>, cols: Range<usize>) -> Self {
        assert!(rows.start <= rows.end && rows.end <= self.rows);
        assert!(cols.start <= cols.end && cols.end <= self.cols);
        let ptr = self.at(rows.start, cols.start);
        Self { ptr, rows: rows.end - rows.start, cols: cols.end - cols.start, ..self }
    }

    #[inline(always)]
    pub fn row_range(self, rows: Range<usize>) -> Self {
        self.block(rows, 0..self.cols)
    }

    #[inline(always)]
    pub fn column_range(self, cols: Range<usize>) -> Self {
        self.block(0..self.rows, cols)
    }

    /// The rows before `i`, and the rest.
    #[inline(always)]
    pub fn split_rows(self, i: usize) -> (Self, Self) {
        (self.row_range(0..i), self.row_range(i..self.rows))
    }

    /// The four blocks around element `(at, at)`, row by row.
    #[inline(always)]
    pub fn quarters(self, at: usize) -> [Self; 4] {
        let (top_left, bottom_left) = self.column_range(0..at).split_rows(at);
        let (top_right, bottom_right) = self.column_range(at..self.cols).split_rows(at);
        [top_left, top_right, bottom_left, bottom_right]
    }

    #[inline(always)]
    pub fn column(self, j: usize) -> Vector<'a, T> {
        assert!(j < self.cols);
        Vector { ptr: self.at(0, j), len: self.rows, stride: self.row_stride, memory: self.memory }
    }

    #[inline(always)]
    pub fn row(self, i: usize) -> Vector<'a, T> {
        self.transposed().column(i)
    }

    /// That half of a square matrix. A triangle has contiguous columns, so for a row-major matrix
    /// it is the other half of the transpose.
    #[inline(always)]
    pub fn triangle(self, half: Half) -> Triangle<'a, T> {
        assert!(self.rows == self.cols && (self.row_stride == 1 || self.col_stride == 1));
        let (half, ld) = if self.row_stride == 1 {
            (half, self.col_stride)
        } else {
            (half.flipped(), self.row_stride)
        };
        Triangle { ptr: self.ptr, order: self.rows, half, ld, growth: 0, memory: self.memory }
    }
}

/// Half of a square matrix with contiguous columns, in full or in packed storage.
#[derive(Clone, Copy)]
pub struct Triangle<'a, T> {
    ptr: *mut T,
    pub(crate) order: usize,
    pub(crate) half: Half,
    /// Row 0 of column `j` lies `ld + growth * j` after row 0 of the column before.
    ld: isize,
    growth: isize,
    memory: PhantomData<&'a Cell<T>>,
}

impl<'a, T: Copy> Triangle<'a, T> {
    /// # Safety
    /// As for [`Vector::new`], for the `order * (order + 1) / 2` elements at `ptr`.
    #[inline(always)]
    pub unsafe fn packed(ptr: *mut T, order: usize, half: Half) -> Self {
        let (ld, growth) = if half == Half::Upper { (0, 1) } else { (order as isize, -1) };
        Self { ptr, order, half, ld, growth, memory: PhantomData }
    }

    #[inline(always)]
    pub fn from_slice(slice: &'a mut [T], order: usize, half: Half) -> Self {
        assert!(order <= slice.len() && order * (order + 1) / 2 <= slice.len());
        // SAFETY: the slice covers every element.
        unsafe { Self::packed(slice.as_mut_ptr(), order, half) }
    }

    #[inline(always)]
    pub(crate) fn is_packed(self) -> bool {
        self.growth != 0
    }

    /// Where element `(i, j)` is, or would be if this half had it.
    #[inline(always)]
    pub(crate) fn at(self, i: usize, j: usize) -> *mut T {
        let before = (j * (j + 1) / 2) as isize;
        self.ptr.wrapping_offset(i as isize + j as isize * self.ld + self.growth * before)
    }

    /// The stored part of column `j`.
    #[inline(always)]
    pub fn column(self, j: usize) -> Vector<'a, T> {
        assert!(j < self.order);
        let rows = self.half.rows(j, self.order);
        Vector {
            ptr: self.at(rows.start, j),
            len: rows.end - rows.start,
            stride: 1,
            memory: self.memory,
        }
    }

    /// Column `j` as its diagonal element, the rest, and the rows that the rest lies in.
    #[inline(always)]
    pub(crate) fn split_column(self, j: usize) -> (Vector<'a, T>, Vector<'a, T>, Range<usize>) {
        let column = self.column(j);
        match self.half {
            Half::Upper => (column.part(j..j + 1), column.part(0..j), 0..j),
            Half::Lower => (column.part(0..1), column.part(1..column.len), j + 1..self.order),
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
