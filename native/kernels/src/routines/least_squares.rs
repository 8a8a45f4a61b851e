//! Over- and underdetermined systems of full rank.

use crate::real::Real;
use crate::table::Kernels;
use crate::view::{Diagonal, Half, Matrix};
use crate::workspace::{Declined, Room};

/// Rounding leaves about this many units in the last place of a dependent column.
pub const NEGLIGIBLE_ULPS: f64 = 64.0;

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
            return Err(Declined);
        }
        let (a_scale, b_scale) =
            (self.scale_into(T::TINY..=T::HUGE, a)?, self.scale_into(T::TINY..=T::HUGE, given)?);
        self.with_workspace([Room::Unset(m, n), Room::Unset(n, 1)], |[tall, tau]| {
            let (r, tau) = (tall.row_range(0..n), tau.column(0));
            self.copy_matrix(original, tall);
            self.apply_beta_to_matrix(a_scale, tall);
            self.geqrf(tall, tau);
            let negligible = T::from_f64(NEGLIGIBLE_ULPS * (m as f64).sqrt()) * T::EPSILON;
            for j in 0..n {
                let column = r.column(j).part(0..j + 1);
                let largest = column.get(self.short_iamax(column)).abs();
                if column.get(j).abs() <= (negligible * largest).max(T::LEAST_NORMAL) {
                    return Err(Declined);
                }
            }
            self.apply_beta_to_matrix(b_scale, given);
            if overdetermined {
                self.ormqr(tall, tau, true, b);
                self.trsm(T::ONE, r, Half::Upper, Diagonal::Stored, top);
                self.unscale_solution(a_scale, b_scale, top);
                self.apply_beta_to_matrix(T::ONE / b_scale, bottom);
            } else {
                self.trsm(T::ONE, r.transposed(), Half::Lower, Diagonal::Stored, top);
                self.apply_beta_to_matrix(T::ZERO, bottom);
                self.ormqr(tall, tau, false, b);
                self.unscale_solution(a_scale, b_scale, b);
            }
            (0..n).for_each(|j| self.apply_beta(T::ONE / a_scale, r.column(j).part(0..j + 1)));
            self.copy_matrix(tall, original);
            Ok(())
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
