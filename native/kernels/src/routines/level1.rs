//! Level 1: vectors.

use crate::real::Real;
use crate::table::Kernels;
use crate::view::{Matrix, Vector, View};

/// Shorter vectors are moved faster than a loop of vectors is reached.
const VECTORS_FROM: usize = 8;

#[inline(always)]
fn are_contiguous_and_apart<T: Copy>(x: Vector<T>, y: Vector<T>) -> bool {
    x.stride == 1 && y.stride == 1 && (x.at(x.len) <= y.ptr || y.at(y.len) <= x.ptr)
}

impl<T: Real> Kernels<T> {
    #[inline]
    pub fn dot(&self, x: Vector<T>, y: Vector<T>) -> T {
        assert!(x.len == y.len);
        // SAFETY: the lengths match.
        unsafe { (self.loops.dot)(x, y) }
    }

    /// `y += alpha * x`
    #[inline]
    pub fn axpy(&self, alpha: T, x: Vector<T>, y: Vector<T>) {
        assert!(x.len == y.len);
        if alpha != T::ZERO {
            // SAFETY: the lengths match.
            unsafe { (self.loops.axpy)(alpha, x, y) }
        }
    }

    /// `x *= alpha`. A NaN stays one, even where `alpha` is zero.
    #[inline]
    pub fn scal(&self, alpha: T, x: Vector<T>) {
        // SAFETY: any view will do.
        unsafe { (self.loops.scal)(alpha, x) }
    }

    #[inline]
    pub fn asum(&self, x: Vector<T>) -> T {
        // SAFETY: any view will do.
        unsafe { (self.loops.asum)(x) }
    }

    /// The index, from 0, of the first element of the largest magnitude.
    #[inline]
    pub fn iamax(&self, x: Vector<T>) -> usize {
        assert!(!x.is_empty());
        // SAFETY: the vector is not empty.
        unsafe { (self.loops.iamax)(x) }
    }

    /// The Euclidean norm, without needless overflow or underflow.
    #[inline]
    pub fn nrm2(&self, x: Vector<T>) -> T {
        // SAFETY: any view will do.
        let squares = unsafe { (self.loops.sum_of_squares)(x) };
        if squares.is_moderate() || squares.is_nan() || x.is_empty() {
            squares.sqrt()
        } else {
            self.scaled_nrm2(x)
        }
    }

    #[cold]
    fn scaled_nrm2(&self, x: Vector<T>) -> T {
        let largest = x.get(self.iamax(x)).abs();
        if largest == T::ZERO || largest.into().is_infinite() {
            return largest;
        }
        let squares: f64 =
            (0..x.len).map(|i| x.get(i).into() / largest.into()).map(|ratio| ratio * ratio).sum();
        T::from_f64(largest.into() * squares.sqrt())
    }

    /// Copies `x` to `y`, from the first element to the last where they overlap.
    #[inline]
    pub fn copy(&self, x: Vector<T>, y: Vector<T>) {
        assert!(x.len == y.len);
        if x.len >= VECTORS_FROM && are_contiguous_and_apart(x, y) {
            return self.copy_matrix(x.as_column(), y.as_column());
        }
        for i in 0..x.len {
            y.set(i, x.get(i));
        }
    }

    #[inline]
    pub fn swap(&self, x: Vector<T>, y: Vector<T>) {
        assert!(x.len == y.len);
        if x.len >= VECTORS_FROM && are_contiguous_and_apart(x, y) {
            // SAFETY: as just tested.
            return unsafe { (self.loops.swap)(x, y) };
        }
        for i in 0..x.len {
            let kept = x.get(i);
            x.set(i, y.get(i));
            y.set(i, kept);
        }
    }

    /// Applies a plane rotation to each pair of elements.
    pub fn rot(&self, x: Vector<T>, y: Vector<T>, cos: T, sin: T) {
        assert!(x.len == y.len);
        for i in 0..x.len {
            let (old_x, old_y) = (x.get(i), y.get(i));
            x.set(i, cos * old_x + sin * old_y);
            y.set(i, cos * old_y - sin * old_x);
        }
    }

    #[inline]
    pub fn copy_matrix(&self, from: Matrix<T>, to: Matrix<T>) {
        assert!(from.rows == to.rows && from.cols == to.cols);
        if from.row_stride < 0 || from.col_stride < 0 || to.row_stride < 0 || to.col_stride < 0 {
            return self.copy_reversed(from, to);
        }
        // SAFETY: the shapes match.
        unsafe { (self.loops.copy)(from, to) }
    }

    /// Reversing a side of both changes nothing, and gives a line of adjacent elements its order.
    #[inline(never)]
    fn copy_reversed(&self, mut from: Matrix<T>, mut to: Matrix<T>) {
        for _ in 0..2 {
            if to.col_stride == -1 || (from.col_stride == -1 && to.col_stride != 1) {
                (from, to) = (from.columns_reversed(), to.columns_reversed());
            }
            (from, to) = (from.transposed(), to.transposed());
        }
        // SAFETY: the shapes match.
        unsafe { (self.loops.copy)(from, to) }
    }

    /// What `beta` means in BLAS: zero overwrites whatever was there.
    #[inline]
    pub fn apply_beta(&self, beta: T, y: Vector<T>) {
        if beta == T::ZERO {
            if y.stride == 1 && y.len >= VECTORS_FROM {
                // SAFETY: those are the view's elements, and zero has no bit set.
                return unsafe { y.ptr.write_bytes(0, y.len) };
            }
            (0..y.len).for_each(|i| y.set(i, T::ZERO));
        } else if beta != T::ONE {
            self.scal(beta, y);
        }
    }

    #[inline]
    pub fn apply_beta_to_matrix(&self, beta: T, c: Matrix<T>) {
        if beta != T::ONE && !c.is_empty() {
            let c = c.transposed_if(c.row_stride != 1);
            (0..c.cols).for_each(|j| self.apply_beta(beta, c.column(j)));
        }
    }
}
