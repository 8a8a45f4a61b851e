//! Level 2: a matrix and vectors. A `Triangle` stands for full and packed storage alike, so `syr`
//! is also `spr`, `symv` is `spmv`, and so on.

use super::{chunks, indices};
use crate::real::Real;
use crate::stack::Stack;
use crate::table::Kernels;
use crate::triangle::Triangle;
use crate::view::{Diagonal, Matrix, Uplo, Vector, View};

/// How many elements of a strided vector are made contiguous at a time.
const GATHERED: usize = 256;

impl<T: Real> Kernels<T> {
    /// `y = alpha * a * x + beta * y`. As in the reference, an empty `a` leaves `y` unscaled.
    #[inline]
    pub fn gemv(&self, alpha: T, a: Matrix<T>, x: Vector<T>, beta: T, y: Vector<T>) {
        assert!(a.rows == y.len && a.cols == x.len);
        if a.is_empty() {
            return;
        }
        self.apply_beta(beta, y);
        if alpha == T::ZERO {
            return;
        }
        // One row with unit strides both ways is a dot product, not many columns of one.
        let by_rows = a.col_stride == 1 && (a.row_stride != 1 || a.rows == 1);
        if by_rows && x.stride == 1 {
            // SAFETY: the shapes match, and the rows and `x` are contiguous.
            unsafe { (self.loops.dot_columns)(alpha, a.transposed(), x, y) }
        } else if a.row_stride == 1 && y.stride == 1 {
            // SAFETY: the shapes match, and the columns and `y` are contiguous.
            unsafe { (self.loops.add_columns)(alpha, a, x, y) }
        } else {
            self.strided_gemv(alpha, a, x, y);
        }
    }

    #[inline(never)]
    fn strided_gemv(&self, alpha: T, a: Matrix<T>, x: Vector<T>, y: Vector<T>) {
        if a.row_stride == 1 {
            for rows in chunks(0..a.rows, GATHERED) {
                let (a, y) = (a.row_range(rows.clone()), y.part(rows));
                self.with_contiguous(y, |sums| {
                    self.gemv(alpha, a, x, T::ONE, sums);
                    self.copy(sums, y);
                });
            }
        } else if a.col_stride == 1 {
            for cols in chunks(0..a.cols, GATHERED) {
                self.with_contiguous(x.part(cols.clone()), |x| {
                    self.gemv(alpha, a.column_range(cols), x, T::ONE, y)
                });
            }
        } else {
            (0..a.rows).for_each(|i| y.set(i, y.get(i) + alpha * self.dot(a.row(i), x)));
        }
    }

    /// `a += alpha * x * transpose(y)`, for a column-major `a`.
    #[inline]
    pub fn ger(&self, alpha: T, x: Vector<T>, y: Vector<T>, a: Matrix<T>) {
        assert!(a.rows == x.len && a.cols == y.len && a.row_stride == 1);
        if alpha == T::ZERO || a.is_empty() {
            return;
        }
        if x.stride == 1 {
            // SAFETY: the shapes match, and the columns and `x` are contiguous.
            return unsafe { (self.loops.ger)(alpha, x, y, a) };
        }
        for rows in chunks(0..a.rows, GATHERED) {
            self.with_contiguous(x.part(rows.clone()), |x| {
                self.ger(alpha, x, y, a.row_range(rows))
            });
        }
    }

    /// `a += alpha * x * transpose(x)`
    #[inline]
    pub fn syr(&self, alpha: T, x: Vector<T>, a: Triangle<T>) {
        assert!(a.order == x.len);
        if alpha == T::ZERO || x.is_empty() {
            return;
        }
        if x.stride == 1 {
            // SAFETY: the shapes match and `x` is contiguous.
            unsafe { (self.loops.syr)(alpha, x, x, a) }
        } else if x.len <= GATHERED {
            self.with_contiguous(x, |x| self.syr(alpha, x, a));
        } else {
            self.add_outer_half(alpha, x, x, a);
        }
    }

    /// `a += alpha * (x * transpose(y) + y * transpose(x))`
    pub fn syr2(&self, alpha: T, x: Vector<T>, y: Vector<T>, a: Triangle<T>) {
        assert!(a.order == x.len && a.order == y.len);
        if alpha != T::ZERO && x.stride == 1 && y.stride == 1 {
            // SAFETY: the shapes match and both vectors are contiguous.
            unsafe { (self.loops.syr2)(alpha, x, y, a) }
        } else if alpha != T::ZERO {
            self.add_outer_half(alpha, x, y, a);
            self.add_outer_half(alpha, y, x, a);
        }
    }

    #[inline(never)]
    fn add_outer_half(&self, alpha: T, x: Vector<T>, y: Vector<T>, a: Triangle<T>) {
        for j in 0..a.order {
            self.axpy(alpha * y.get(j), x.part(a.uplo.rows(j, a.order)), a.column(j));
        }
    }

    /// `y = alpha * a * x + beta * y`, for a symmetric `a`.
    #[inline]
    pub fn symv(&self, alpha: T, a: Triangle<T>, x: Vector<T>, beta: T, y: Vector<T>) {
        assert!(a.order == x.len && a.order == y.len);
        self.apply_beta(beta, y);
        if alpha == T::ZERO || x.is_empty() {
            return;
        }
        if x.stride == 1 && y.stride == 1 {
            // SAFETY: the shapes match and both vectors are contiguous.
            return unsafe { (self.loops.symv)(alpha, a, x, y) };
        }
        for j in 0..a.order {
            let (diagonal, rest, rows) = a.split_column(j);
            self.axpy(alpha * x.get(j), rest, y.part(rows.clone()));
            y.set(
                j,
                y.get(j) + alpha * (diagonal.get(0) * x.get(j) + self.dot(rest, x.part(rows))),
            );
        }
    }

    /// Overwrites `x` with `inverse(a) * x`, or the same with `a` transposed.
    #[inline]
    pub fn trsv(&self, a: Triangle<T>, transposed: bool, diagonal: Diagonal, x: Vector<T>) {
        assert!(a.order == x.len);
        if x.is_empty() {
            return;
        }
        if x.stride == 1 {
            // SAFETY: the shapes match and `x` is contiguous.
            return unsafe { (self.loops.trsv)(a, transposed, diagonal, x) };
        }
        self.strided_trsv(a, transposed, diagonal, x);
    }

    #[inline(never)]
    fn strided_trsv(&self, a: Triangle<T>, transposed: bool, diagonal: Diagonal, x: Vector<T>) {
        for j in indices(a.order, (a.uplo == Uplo::Upper) == transposed) {
            let (pivot, rest, rows) = a.split_column(j);
            let known = if transposed { self.dot(rest, x.part(rows.clone())) } else { T::ZERO };
            x.set(j, (x.get(j) - known) / diagonal_value(pivot, diagonal));
            if !transposed {
                self.axpy(-x.get(j), rest, x.part(rows));
            }
        }
    }

    /// Overwrites `x` with `a * x`, or the same with `a` transposed.
    pub fn trmv(&self, a: Triangle<T>, transposed: bool, diagonal: Diagonal, x: Vector<T>) {
        assert!(a.order == x.len);
        if x.stride == 1 {
            // SAFETY: the shapes match and `x` is contiguous.
            return unsafe { (self.loops.trmv)(a, transposed, diagonal, x) };
        }
        for j in indices(a.order, (a.uplo == Uplo::Upper) != transposed) {
            let (pivot, rest, rows) = a.split_column(j);
            let mut product = x.get(j) * diagonal_value(pivot, diagonal);
            if transposed {
                product = product + self.dot(rest, x.part(rows));
            } else {
                self.axpy(x.get(j), rest, x.part(rows));
            }
            x.set(j, product);
        }
    }

    /// Runs `body` on a contiguous copy of `x`. Out of line, to keep the buffer out of hot frames.
    #[inline(never)]
    fn with_contiguous(&self, x: Vector<T>, body: impl FnOnce(Vector<T>)) {
        assert!(x.len <= GATHERED);
        let mut stack = Stack::<{ GATHERED * size_of::<f64>() }>::new();
        // SAFETY: the buffer is long enough, outlives the view, and is filled before it is read.
        let copy = unsafe { Vector::new(stack.as_mut_ptr(), x.len, 1) };
        self.copy(x, copy);
        body(copy);
    }
}

fn diagonal_value<T: Real>(stored: Vector<T>, diagonal: Diagonal) -> T {
    if diagonal == Diagonal::Unit { T::ONE } else { stored.get(0) }
}
