//! A triangular or symmetric matrix, applied from the left. It is halved until a kernel can take it
//! whole, and the other operand's columns are then shared out.

use crate::driver::Driver;
use crate::storage::tiles::open;
use crate::{MatMut, MatRef, Real};
use ferroblas_kernels::halves::{self, Engine};
use ferroblas_kernels::{Diagonal, Matrix, Uplo, View};

impl<'a, T: Real> Driver<'a, T> {
    pub(crate) fn solve_triangular(
        &self,
        alpha: T,
        a: MatRef<'a, T>,
        uplo: Uplo,
        diagonal: Diagonal,
        b: MatMut<'a, T>,
    ) {
        if !self.in_strips(a, b, |a, b| T::kernels().trsm(alpha, a, uplo, diagonal, b)) {
            self.apply_beta_to_matrix(alpha, b);
            halves::trsm(self, self.blocking.middle(a.rows()), a, uplo, diagonal, b);
        }
    }

    pub(crate) fn multiply_triangular(
        &self,
        alpha: T,
        a: MatRef<'a, T>,
        uplo: Uplo,
        diagonal: Diagonal,
        b: MatMut<'a, T>,
    ) {
        if !self.in_strips(a, b, |a, b| T::kernels().trmm(alpha, a, uplo, diagonal, b)) {
            self.apply_beta_to_matrix(alpha, b);
            halves::trmm(self, self.blocking.middle(a.rows()), a, uplo, diagonal, b);
        }
    }

    pub(crate) fn eliminate(&self, a: MatRef<'a, T>, b: MatMut<'a, T>) {
        if !self.in_strips(a, b, |a, b| T::kernels().eliminate_in_order(a, b)) {
            halves::eliminate_in_order(self, self.blocking.middle(a.rows()), a, b);
        }
    }

    pub(crate) fn multiply_symmetric(
        &self,
        alpha: T,
        lower: MatRef<'a, T>,
        b: MatRef<'a, T>,
        beta: T,
        c: MatMut<'a, T>,
    ) {
        let order = lower.rows();
        if order > self.blocking.leaf {
            return halves::symm(self, self.blocking.middle(order), alpha, lower, b, beta, c);
        }
        self.for_each(self.strips(c, 2 * order * order), |cols| {
            open([lower, b.column_range(cols.clone())], [c.column_range(cols)], |[a, b], [c]| {
                T::kernels().symm(alpha, a, Uplo::Lower, b, beta, c);
            });
        });
    }

    /// Returns false, with nothing done, if the triangle is too large for a kernel.
    fn in_strips(
        &self,
        a: MatRef<T>,
        b: MatMut<T>,
        kernel: impl Fn(Matrix<T>, Matrix<T>) + Sync,
    ) -> bool {
        let is_leaf = a.rows() <= self.blocking.leaf;
        if is_leaf {
            self.for_each(self.strips(b, a.rows() * a.rows()), |cols| {
                open([a], [b.column_range(cols)], |[a], [b]| kernel(a, b));
            });
        }
        is_leaf || b.is_empty()
    }
}
