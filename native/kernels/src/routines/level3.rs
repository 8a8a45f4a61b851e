//! Level 3 beyond the plain product, by recursion down to it.
//!
//! Only the left-hand forms are here: a right-hand one is the left-hand one of the transposes.

use super::middle;
use crate::declined::Declined;
use crate::halves;
use crate::real::Real;
use crate::simd::substitute::LARGEST_ORDER;
use crate::stack::Stack;
use crate::table::Kernels;
use crate::triangle::Triangle;
use crate::view::{Diagonal, Matrix, Uplo, View};
use crate::workspace::WorkMatrix;

/// Fewer right-hand sides than this would leave most lanes idle, so they go one by one.
const BLOCKED_FROM_COLUMNS: usize = 5;
/// The order of the diagonal blocks that `symm` writes out in full, on the stack.
const MIRRORED: usize = 32;

#[inline(always)]
fn goes_by_columns<T>(a: Matrix<T>, b: Matrix<T>) -> bool {
    b.cols < BLOCKED_FROM_COLUMNS && b.row_stride == 1 && (a.row_stride == 1 || a.col_stride == 1)
}

impl<T: Real> Kernels<T> {
    /// `b = alpha * inverse(a) * b`, where `a` is that half.
    pub fn trsm(&self, alpha: T, a: Matrix<T>, uplo: Uplo, diagonal: Diagonal, b: Matrix<T>) {
        if !self.scale_right_side(alpha, a, b) {
            return;
        }
        if goes_by_columns(a, b) {
            (0..b.cols).for_each(|j| {
                self.trsv(a.triangle(uplo), a.row_stride != 1, diagonal, b.column(j))
            });
        } else if a.rows <= LARGEST_ORDER {
            // SAFETY: the shapes match and the order is small enough.
            unsafe { (self.loops.trsm)(a, uplo, diagonal, b) }
        } else {
            halves::trsm(&self, middle(a.rows, LARGEST_ORDER), a, uplo, diagonal, b);
        }
    }

    /// Overwrites `b` with `inverse(a) * b` for a packed `a`, or the same with `a` transposed.
    pub fn tpsm(&self, a: Triangle<T>, transposed: bool, diagonal: Diagonal, b: Matrix<T>) {
        self.solve_packed(a, b, &[transposed], diagonal);
    }

    /// Solves with `a` once for each of `steps`, which says whether it is transposed then.
    #[inline]
    pub(super) fn solve_packed(
        &self,
        a: Triangle<T>,
        b: Matrix<T>,
        steps: &[bool],
        diagonal: Diagonal,
    ) {
        if b.cols >= BLOCKED_FROM_COLUMNS && self.solve_unpacked(a, b, steps, diagonal).is_ok() {
            return;
        }
        for j in 0..b.cols {
            steps.iter().for_each(|&transposed| self.trsv(a, transposed, diagonal, b.column(j)));
        }
    }

    #[inline(never)]
    fn solve_unpacked(
        &self,
        a: Triangle<T>,
        b: Matrix<T>,
        steps: &[bool],
        diagonal: Diagonal,
    ) -> Result<(), Declined> {
        self.with_workspace([WorkMatrix::Unset(a.order, a.order)], |[full]| {
            (0..a.order).for_each(|j| self.copy(a.column(j), full.triangle(a.uplo).column(j)));
            for &transposed in steps {
                let uplo = if transposed { a.uplo.flipped() } else { a.uplo };
                self.trsm(T::ONE, full.transposed_if(transposed), uplo, diagonal, b);
            }
            Ok(())
        })
    }

    /// `b = alpha * a * b`, where `a` is that half.
    pub fn trmm(&self, alpha: T, a: Matrix<T>, uplo: Uplo, diagonal: Diagonal, b: Matrix<T>) {
        if !self.scale_right_side(alpha, a, b) {
            return;
        }
        if goes_by_columns(a, b) {
            return (0..b.cols).for_each(|j| {
                self.trmv(a.triangle(uplo), a.row_stride != 1, diagonal, b.column(j))
            });
        }
        if a.rows <= LARGEST_ORDER {
            // SAFETY: the shapes match and the order is small enough.
            return unsafe { (self.loops.trmm)(a, uplo, diagonal, b) };
        }
        halves::trmm(&self, middle(a.rows, LARGEST_ORDER), a, uplo, diagonal, b);
    }

    /// Checks the shapes, applies `alpha`, and says whether anything is left to do.
    #[inline]
    fn scale_right_side(&self, alpha: T, a: Matrix<T>, b: Matrix<T>) -> bool {
        assert!(a.rows == a.cols && a.rows == b.rows);
        if alpha != T::ONE {
            self.apply_beta_to_matrix(alpha, b);
        }
        alpha != T::ZERO && !b.is_empty()
    }

    /// `c = alpha * a * b + beta * c`, for a symmetric `a` given by that half.
    pub fn symm(&self, alpha: T, a: Matrix<T>, uplo: Uplo, b: Matrix<T>, beta: T, c: Matrix<T>) {
        assert!(a.rows == a.cols && a.rows == b.rows && b.rows == c.rows && b.cols == c.cols);
        let a = a.transposed_if(uplo == Uplo::Upper);
        if alpha == T::ZERO || c.is_empty() {
            return self.apply_beta_to_matrix(beta, c);
        }
        if a.rows > MIRRORED && goes_by_columns(a, b) {
            return (0..b.cols).for_each(|j| {
                self.symv(alpha, a.triangle(Uplo::Lower), b.column(j), beta, c.column(j))
            });
        }
        if a.rows <= MIRRORED {
            return self.small_symm(alpha, a, b, beta, c);
        }
        halves::symm(&self, middle(a.rows, MIRRORED), alpha, a, b, beta, c);
    }

    #[inline(never)]
    fn small_symm(&self, alpha: T, lower: Matrix<T>, b: Matrix<T>, beta: T, c: Matrix<T>) {
        let mut stack = Stack::<{ MIRRORED * MIRRORED * size_of::<f64>() }>::new();
        // SAFETY: the buffer is large enough, outlives the view, and is filled first.
        let full = unsafe {
            Matrix::new(stack.as_mut_ptr(), lower.rows, lower.rows, self.padded(lower.rows))
        };
        for j in 0..full.cols {
            for i in j..full.rows {
                full.set(i, j, lower.get(i, j));
                full.set(j, i, lower.get(i, j));
            }
        }
        self.gemm(alpha, full, b, beta, c);
    }

    /// `c = alpha * a * transpose(a) + beta * c`, in that half.
    pub fn syrk(&self, uplo: Uplo, alpha: T, a: Matrix<T>, beta: T, c: Matrix<T>) {
        if is_small_update(alpha, a) {
            return self.add_small_product::<false>(uplo, alpha, a, a, beta, c);
        }
        self.gemmt(uplo, alpha, a, a.transposed(), beta, c);
    }

    /// `c = alpha * (a * transpose(b) + b * transpose(a)) + beta * c`, in that half.
    pub fn syr2k(&self, uplo: Uplo, alpha: T, a: Matrix<T>, b: Matrix<T>, beta: T, c: Matrix<T>) {
        if is_small_update(alpha, a) {
            return self.add_small_product::<true>(uplo, alpha, a, b, beta, c);
        }
        self.gemmt(uplo, alpha, a, b.transposed(), beta, c);
        self.gemmt(uplo, alpha, b, a.transposed(), T::ONE, c);
    }

    /// Forms the whole product on the stack, and adds its half, with its mirror image if `TWICE`.
    #[inline(never)]
    fn add_small_product<const TWICE: bool>(
        &self,
        uplo: Uplo,
        alpha: T,
        a: Matrix<T>,
        b: Matrix<T>,
        beta: T,
        c: Matrix<T>,
    ) {
        let mut stack = Stack::<{ MIRRORED * MIRRORED * size_of::<f64>() }>::new();
        assert!(c.rows == a.rows && c.cols == a.rows);
        // SAFETY: the buffer is large enough, outlives the view, and is first an output.
        let product =
            unsafe { Matrix::new(stack.as_mut_ptr(), c.rows, c.rows, self.padded(c.rows)) };
        self.gemm(alpha, a, b.transposed(), T::ZERO, product);
        for j in 0..c.cols {
            let rows = uplo.rows(j, c.rows);
            let [own, mirrored, target] = [product.column(j), product.row(j), c.column(j)]
                .map(|line| line.part(rows.clone()));
            for i in 0..target.len {
                let sum = if TWICE { own.get(i) + mirrored.get(i) } else { own.get(i) };
                target.set(i, if beta == T::ZERO { sum } else { sum + beta * target.get(i) });
            }
        }
    }
}

/// Tiles would cover most of so small a matrix anyway.
#[inline(always)]
fn is_small_update<T: Real>(alpha: T, a: Matrix<T>) -> bool {
    a.rows <= MIRRORED && alpha != T::ZERO && !a.is_empty()
}
