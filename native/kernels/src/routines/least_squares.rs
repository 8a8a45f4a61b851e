//! Over- and underdetermined systems of full rank.

use crate::declined::Declined;
use crate::halves;
use crate::real::Real;
use crate::table::Kernels;
use crate::view::{Matrix, View};
use crate::workspace::WorkMatrix;

/// Rounding leaves about this many units in the last place of a dependent column.
pub const NEGLIGIBLE_ULPS: f64 = 64.0;

/// After this many operations, rounding errors almost never cancel exactly.
pub const EXACT_FOR_OPERATIONS: f64 = 1e9;

impl<T: Real> Kernels<T> {
    /// The least-squares solution of `a * x = b`, or of the transposed system; the one of least norm
    /// where there are many. `b` has as many rows as the longer side of `a`, and gets `x`. `a` gets
    /// its QR factorisation if it is tall, else its LQ factorisation.
    ///
    /// Declines at a negligible pivot: whether that is exactly zero, and so reported, depends on
    /// the order of rounding.
    pub fn gels(&self, a: Matrix<T>, transposed: bool, b: Matrix<T>) -> Result<(), Declined> {
        let wide = a.rows < a.cols;
        let (original, overdetermined) = (a.transposed_if(wide), wide == transposed);
        let (m, n) = (original.rows, original.cols);
        assert!(b.rows == m);
        let (top, bottom) = b.split_rows(n);
        let given = if overdetermined { b } else { top };
        if a.is_empty() || b.is_empty() {
            return Err(Declined::UnsupportedOptions);
        }
        let (a_scale, b_scale) =
            (self.scale_into(T::TINY..=T::HUGE, a)?, self.scale_into(T::TINY..=T::HUGE, given)?);
        self.with_workspace([WorkMatrix::Unset(m, n), WorkMatrix::Unset(n, 1)], |[tall, tau]| {
            let (r, tau) = (tall.row_range(0..n), tau.column(0));
            self.copy_matrix(original, tall);
            self.apply_beta_to_matrix(a_scale, tall);
            self.geqrf(tall, tau);
            if self.has_negligible_pivot(r, m, T::ZERO) {
                return Err(Declined::DoubtfulPivot);
            }
            self.apply_beta_to_matrix(b_scale, given);
            let apply_q = |transposed| self.ormqr(tall, tau, transposed, b);
            halves::solve_by_qr(&self, r, apply_q, overdetermined, b);
            self.unscale_solution(a_scale, b_scale, if overdetermined { top } else { b });
            if overdetermined {
                self.apply_beta_to_matrix(T::ONE / b_scale, bottom);
            }
            (0..n).for_each(|j| self.apply_beta(T::ONE / a_scale, r.column(j).part(0..j + 1)));
            self.copy_matrix(tall, original);
            Ok(())
        })
    }

    /// Whether the factor `r` of a matrix with that many rows has a pivot that may be nothing but
    /// rounding error, beside its column's largest element or `scale`.
    pub fn has_negligible_pivot(&self, r: Matrix<T>, rows: usize, scale: T) -> bool {
        let negligible = T::from_f64(NEGLIGIBLE_ULPS * (rows as f64).sqrt()) * T::EPSILON;
        (0..r.cols).any(|j| {
            let column = r.column(j).part(0..j + 1);
            let largest = column.get(self.short_iamax(column)).abs().max(scale);
            column.get(j).abs() <= (negligible * largest).max(T::LEAST_NORMAL)
        })
    }

    /// The ratio of the two scales can overflow only if one is large and the other small.
    fn unscale_solution(&self, a_scale: T, b_scale: T, x: Matrix<T>) {
        if (a_scale / b_scale).is_moderate() {
            return self.apply_beta_to_matrix(a_scale / b_scale, x);
        }
        self.apply_beta_to_matrix(a_scale, x);
        self.apply_beta_to_matrix(T::ONE / b_scale, x);
    }
}
