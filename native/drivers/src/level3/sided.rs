//! A triangular or symmetric matrix, applied from the left. It is halved until a kernel can take it
//! whole, and the other operand's columns are then shared out.

use crate::cuts::Cuts;
use crate::driver::Driver;
use crate::storage::tiles::open;
use crate::{Blocking, MatMut, MatRef, Real};
use ferroblas_kernels::halves::{self, Engine};
use ferroblas_kernels::{Diagonal, Matrix, Update, Uplo, View};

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
        if order > self.blocking.leaf && b.cols() <= self.blocking.shared_from {
            return self.multiply_symmetric_by_rows(Update::new(alpha, beta), lower, b, c);
        } else if order > self.blocking.leaf {
            return halves::symm(self, self.blocking.middle(order), alpha, lower, b, beta, c);
        }
        self.for_each(self.strips(c, 2 * order * order), |cols| {
            open([lower, b.column_range(cols.clone())], [c.column_range(cols)], |[a, b], [c]| {
                T::kernels().symm(alpha, a, Uplo::Lower, b, beta, c);
            });
        });
    }

    /// With few columns, halving would make many products that are each too short to share.
    fn multiply_symmetric_by_rows(
        &self,
        update: Update<T>,
        lower: MatRef<T>,
        b: MatRef<T>,
        c: MatMut<T>,
    ) {
        let (n, Blocking { grain, depth, .. }) = (lower.rows(), *self.blocking);
        self.for_each(Cuts::new(n, 2 * grain, grain), |rows| {
            let c = c.row_range(rows.clone());
            open(
                [lower.block(rows.clone(), rows.clone()), b.row_range(rows.clone())],
                [c],
                |[a, b], [c]| {
                    T::kernels().symm(update.alpha, a, Uplo::Lower, b, update.beta, c);
                },
            );
            for (a, inner) in [(lower, 0..rows.start), (lower.transposed(), rows.end..n)] {
                for part in Cuts::new(inner.len(), 4 * depth, 1).iter() {
                    let part = inner.start + part.start..inner.start + part.end;
                    open(
                        [a.block(rows.clone(), part.clone()), b.row_range(part)],
                        [c],
                        |[a, b], [c]| {
                            T::kernels().multiply(Update { beta: T::ONE, ..update }, a, b, c);
                        },
                    );
                }
            }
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
