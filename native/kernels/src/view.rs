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
pub enum Uplo {
    Upper,
    Lower,
}

impl Uplo {
    /// Where this half lies in the transpose.
    #[inline(always)]
    pub fn flipped(self) -> Self {
        if self == Uplo::Upper { Uplo::Lower } else { Uplo::Upper }
    }

    /// The rows of column `j` that lie in this half, the diagonal included.
    #[inline(always)]
    pub fn rows(self, j: usize, order: usize) -> Range<usize> {
        if self == Uplo::Upper { 0..j + 1 } else { j..order }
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
    pub fn stride(self) -> isize {
        self.stride
    }

    #[inline(always)]
    pub fn as_ptr(self) -> *mut T {
        self.ptr
    }

    #[inline(always)]
    pub fn at(self, i: usize) -> *mut T {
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

    #[inline(always)]
    pub fn swap(self, i: usize, j: usize) {
        let kept = self.get(i);
        self.set(i, self.get(j));
        self.set(j, kept);
    }

    #[inline(always)]
    pub fn reversed_if(self, reverse: bool) -> Self {
        if reverse {
            Self { ptr: self.at(self.len.saturating_sub(1)), stride: -self.stride, ..self }
        } else {
            self
        }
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

    /// The same for any strides.
    ///
    /// # Safety
    /// As for [`Matrix::new`].
    #[inline(always)]
    pub unsafe fn strided(ptr: *mut T, rows: usize, cols: usize, strides: [isize; 2]) -> Self {
        let [row_stride, col_stride] = strides;
        Self { ptr, rows, cols, row_stride, col_stride, memory: PhantomData }
    }

    /// Where the first element is, and how far it is from one row and from one column to the next.
    pub fn into_raw(self) -> (*mut T, [isize; 2]) {
        (self.ptr, [self.row_stride, self.col_stride])
    }

    #[inline(always)]
    pub fn at(self, i: usize, j: usize) -> *mut T {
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
    pub(crate) fn columns_reversed(self) -> Self {
        Self { ptr: self.at(0, self.cols.saturating_sub(1)), col_stride: -self.col_stride, ..self }
    }

    /// With the rows and the columns both in the opposite order.
    #[inline(always)]
    pub(crate) fn reversed_if(self, reverse: bool) -> Self {
        if reverse {
            self.columns_reversed().transposed().columns_reversed().transposed()
        } else {
            self
        }
    }

    #[inline(always)]
    pub fn diagonal(self) -> Vector<'a, T> {
        let (len, stride) = (self.rows.min(self.cols), self.row_stride + self.col_stride);
        Vector { ptr: self.ptr, len, stride, memory: self.memory }
    }

    /// All the elements, if no gap lies between the columns.
    #[inline(always)]
    pub(crate) fn as_one_vector(self) -> Option<Vector<'a, T>> {
        let is_dense = self.row_stride == 1 && self.col_stride == self.rows as isize;
        is_dense.then_some(Vector {
            ptr: self.ptr,
            len: self.rows * self.cols,
            stride: 1,
            memory: self.memory,
        })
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
}

/// What can be cut into blocks and transposed, whether or not its elements are within reach.
pub trait View: Copy {
    fn rows(self) -> usize;
    fn cols(self) -> usize;
    fn transposed(self) -> Self;
    fn block(self, rows: Range<usize>, cols: Range<usize>) -> Self;

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.rows() == 0 || self.cols() == 0
    }

    #[inline(always)]
    fn transposed_if(self, transpose: bool) -> Self {
        if transpose { self.transposed() } else { self }
    }

    #[inline(always)]
    fn row_range(self, rows: Range<usize>) -> Self {
        self.block(rows, 0..self.cols())
    }

    #[inline(always)]
    fn column_range(self, cols: Range<usize>) -> Self {
        self.block(0..self.rows(), cols)
    }

    /// The rows before `i`, and the rest.
    #[inline(always)]
    fn split_rows(self, i: usize) -> (Self, Self) {
        (self.row_range(0..i), self.row_range(i..self.rows()))
    }

    /// The four blocks around element `(at, at)`, row by row.
    #[inline(always)]
    fn quarters(self, at: usize) -> [Self; 4] {
        let (top_left, bottom_left) = self.column_range(0..at).split_rows(at);
        let (top_right, bottom_right) = self.column_range(at..self.cols()).split_rows(at);
        [top_left, top_right, bottom_left, bottom_right]
    }
}

impl<T: Copy> View for Matrix<'_, T> {
    #[inline(always)]
    fn rows(self) -> usize {
        self.rows
    }

    #[inline(always)]
    fn cols(self) -> usize {
        self.cols
    }

    #[inline(always)]
    fn transposed(self) -> Self {
        let Self { rows, cols, row_stride, col_stride, .. } = self;
        Self { rows: cols, cols: rows, row_stride: col_stride, col_stride: row_stride, ..self }
    }

    #[inline(always)]
    fn block(self, rows: Range<usize>, cols: Range<usize>) -> Self {
        assert!(rows.start <= rows.end && rows.end <= self.rows);
        assert!(cols.start <= cols.end && cols.end <= self.cols);
        let ptr = self.at(rows.start, cols.start);
        Self { ptr, rows: rows.end - rows.start, cols: cols.end - cols.start, ..self }
    }
}
