//! Over- and underdetermined systems of full rank.

use super::Failure;
use crate::real::Real;
use crate::table::Kernels;
use crate::view::{Diagonal, Half, Matrix, Vector};

impl<T: Real> Kernels<T> {
    /// The least-squares solution of `a * x = b`, or of the transposed system; the one of least norm
    /// where there are many. `b` has as many rows as the longer side of `a`, and gets `x`. `a` gets
    /// its QR factorisation if it is tall, else its LQ factorisation.
    pub fn gels(
        &self,
        a: Matrix<T>,
        transposed: bool,
        b: Matrix<T>,
        tau: Vector<T>,
    ) -> Result<(), Failure> {
        let wide = a.rows < a.cols;
        let tall = a.transposed_if(wide);
        assert!(b.rows == tall.rows && tau.len == tall.cols);
        let overdetermined = wide == transposed;
        let (r, (top, bottom)) = (tall.row_range(0..tall.cols), b.split_rows(tall.cols));
        let given = if overdetermined { b } else { top };

        // With nothing to solve, LAPACK does not refer to `a`.
        let largest = if b.is_empty() { T::ZERO } else { largest_magnitude(a) };
        if largest == T::ZERO {
            self.apply_beta_to_matrix(T::ZERO, b);
            return Ok(());
        }
        let (a_scale, b_scale) = (scale_for(largest), scale_for(largest_magnitude(given)));
        self.apply_beta_to_matrix(a_scale, a);
        self.apply_beta_to_matrix(b_scale, given);

        self.geqrf(tall, tau);
        self.require_nonsingular(r.triangle(Half::Upper))?;
        if overdetermined {
            self.ormqr(tall, tau, true, b);
            self.trsm(T::ONE, r, Half::Upper, Diagonal::Stored, top);
            self.apply_beta_to_matrix(a_scale / b_scale, top);
            self.apply_beta_to_matrix(T::ONE / b_scale, bottom);
        } else {
            self.trsm(T::ONE, r.transposed(), Half::Lower, Diagonal::Stored, top);
            self.apply_beta_to_matrix(T::ZERO, bottom);
            self.ormqr(tall, tau, false, b);
            self.apply_beta_to_matrix(a_scale / b_scale, b);
        }
        (0..r.cols).for_each(|j| self.apply_beta(T::ONE / a_scale, r.column(j).part(0..j + 1)));
        Ok(())
    }
}

/// NaN if there is one, so that it is never taken for a zero matrix.
fn largest_magnitude<T: Real>(a: Matrix<T>) -> T {
    let magnitudes = (0..a.cols).flat_map(|j| (0..a.rows).map(move |i| a.get(i, j).abs()));
    magnitudes
        .fold(T::ZERO, |largest, next| if next > largest || next.is_nan() { next } else { largest })
}

/// A power of two that brings a matrix with this largest element away from overflow and underflow.
fn scale_for<T: Real>(largest: T) -> T {
    let step = T::EPSILON * T::EPSILON;
    if largest > T::HUGE {
        step
    } else if largest < T::TINY && largest > T::ZERO {
        T::ONE / step
    } else {
        T::ONE
    }
}
