//! A matrix as an array, a place in it and a shape. It holds no address.

use super::array::{Array, ArrayMatrix};
use ferroblas_kernels::{Uplo, View};
use std::ops::Range;

/// An input.
pub struct MatRef<'a, T> {
    pub(super) array: &'a dyn Array<T>,
    /// The index of the whole matrix's first element.
    offset: usize,
    pub(super) layout: Layout,
    /// The block of the whole matrix, as it is stored: its first row and column, and its shape.
    origin: [usize; 2],
    pub(super) shape: [usize; 2],
    pub(super) is_transposed: bool,
}

/// An output. Tasks that run at once write different elements of it.
pub struct MatMut<'a, T>(MatRef<'a, T>);

#[derive(Clone, Copy)]
pub(super) enum Layout {
    /// The columns start this far apart. Only a vector that is stored backwards has a negative one.
    Full(isize),
    Packed {
        order: usize,
        uplo: Uplo,
    },
}

impl<'a, T> MatRef<'a, T> {
    pub fn new(matrix: ArrayMatrix<'a, T>, rows: usize, cols: usize) -> Self {
        let (ArrayMatrix { array, offset, ld }, shape) = (matrix, [rows, cols]);
        Self {
            array,
            offset,
            layout: Layout::Full(ld as isize),
            origin: [0, 0],
            shape,
            is_transposed: false,
        }
    }

    /// A column whose elements lie `stride` apart. As in BLAS, `offset` is that of the first in
    /// memory, which under a negative stride is the last.
    pub fn vector(array: &'a dyn Array<T>, offset: usize, len: usize, stride: isize) -> Self {
        if stride == 1 {
            return Self::new(ArrayMatrix::new(array, offset, len), len, 1);
        }
        let first = offset + len.saturating_sub(1) * stride.min(0).unsigned_abs();
        Self {
            layout: Layout::Full(stride),
            ..Self::new(ArrayMatrix::new(array, first, 1), 1, len)
        }
        .transposed()
    }

    /// A square matrix of which only that half is stored, column after column.
    pub fn packed(array: &'a dyn Array<T>, offset: usize, order: usize, uplo: Uplo) -> Self {
        Self {
            layout: Layout::Packed { order, uplo },
            ..Self::new(ArrayMatrix::new(array, offset, 0), order, order)
        }
    }

    pub(crate) fn is_transposed(self) -> bool {
        self.is_transposed
    }

    pub(crate) fn is_packed(self) -> bool {
        matches!(self.layout, Layout::Packed { .. })
    }

    /// Whether a task reads it where it lies, without a copy.
    pub(crate) fn is_pinnable(self) -> bool {
        !self.is_packed() && self.array.pinnable().is_some()
    }

    pub(crate) fn array(self) -> &'a dyn Array<T> {
        self.array
    }

    /// The index of the first element.
    pub(crate) fn start(self) -> usize {
        self.run(0).1
    }

    /// The rows that the array has of stored column `j`, and the index of the first.
    pub(super) fn run(self, j: usize) -> (Range<usize>, usize) {
        let ([top, left], rows) = (self.origin, self.shape[0]);
        let column = left + j;
        let (stored, before) = match self.layout {
            Layout::Full(ld) => (top..top + rows, column as isize * ld),
            Layout::Packed { order, uplo } => {
                let twice = if uplo == Uplo::Upper { column + 1 } else { 2 * order - column - 1 };
                (uplo.rows(column, order), (column * twice / 2) as isize)
            }
        };
        let [start, end] = [stored.start, stored.end].map(|row| row.clamp(top, top + rows));
        (start - top..end - top, (self.offset + start).wrapping_add_signed(before))
    }
}

impl<'a, T> MatMut<'a, T> {
    /// # Safety
    /// While a driver has this view, no other thread uses the elements that the driver writes, and
    /// no other operand of the call covers them.
    pub unsafe fn new(view: MatRef<'a, T>) -> Self {
        Self(view)
    }

    pub fn input(self) -> MatRef<'a, T> {
        self.0
    }
}

impl<'a, T> From<MatMut<'a, T>> for MatRef<'a, T> {
    fn from(output: MatMut<'a, T>) -> Self {
        output.0
    }
}

impl<T> View for MatRef<'_, T> {
    fn rows(self) -> usize {
        self.shape[usize::from(self.is_transposed)]
    }

    fn cols(self) -> usize {
        self.shape[usize::from(!self.is_transposed)]
    }

    fn transposed(self) -> Self {
        Self { is_transposed: !self.is_transposed, ..self }
    }

    fn block(self, rows: Range<usize>, cols: Range<usize>) -> Self {
        assert!(rows.start <= rows.end && rows.end <= self.rows());
        assert!(cols.start <= cols.end && cols.end <= self.cols());
        let (rows, cols) = if self.is_transposed { (cols, rows) } else { (rows, cols) };
        let origin = [self.origin[0] + rows.start, self.origin[1] + cols.start];
        Self { origin, shape: [rows.len(), cols.len()], ..self }
    }
}

impl<T> View for MatMut<'_, T> {
    fn rows(self) -> usize {
        self.0.rows()
    }

    fn cols(self) -> usize {
        self.0.cols()
    }

    fn transposed(self) -> Self {
        Self(self.0.transposed())
    }

    fn block(self, rows: Range<usize>, cols: Range<usize>) -> Self {
        Self(self.0.block(rows, cols))
    }
}

// Deriving these would ask the same of `T`.
impl<T> Clone for MatRef<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Clone for MatMut<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for MatRef<'_, T> {}
impl<T> Copy for MatMut<'_, T> {}
