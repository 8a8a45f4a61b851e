//! Estimates of the reciprocal condition number, by Hager's method as Higham refined it.
//!
//! LAPACK guards each solve against overflow. Ours are plain, and a call that would have needed
//! the guard is declined.

use crate::band::Band;
use crate::declined::Declined;
use crate::real::Real;
use crate::table::Kernels;
use crate::triangle::Triangle;
use crate::view::{Diagonal, Matrix, Uplo, Vector};
use crate::workspace::WorkMatrix;

const MOST_STEPS: usize = 4;

impl<T: Real> Kernels<T> {
    /// From `getrf`'s factors, in the 1-norm, or if `by_rows` in the infinity norm.
    pub fn gecon(&self, factors: Matrix<T>, by_rows: bool, norm: T) -> Result<T, Declined> {
        let (lower, upper) = (factors.triangle(Uplo::Lower), factors.triangle(Uplo::Upper));
        self.reciprocal_condition(factors.rows, norm, &|transposed, x| {
            if transposed == by_rows {
                self.trsv(lower, false, Diagonal::Unit, x);
                self.trsv(upper, false, Diagonal::Stored, x);
            } else {
                self.trsv(upper, true, Diagonal::Stored, x);
                self.trsv(lower, true, Diagonal::Unit, x);
            }
        })
    }

    /// From a Cholesky factor, full or packed.
    pub fn pocon(&self, factor: Triangle<T>, norm: T) -> Result<T, Declined> {
        self.reciprocal_condition(factor.order, norm, &|_, x| self.pptrs(factor, x.as_column()))
    }

    /// From `gbtrf`'s factors.
    pub fn gbcon(
        &self,
        factors: Band<T>,
        pivots: Vector<i32>,
        by_rows: bool,
        norm: T,
    ) -> Result<T, Declined> {
        self.reciprocal_condition(factors.order(), norm, &|transposed, x| {
            self.solve_band_lu(factors, pivots, transposed != by_rows, x.as_column())
        })
    }

    /// From `pbtrf`'s factor.
    pub fn pbcon(&self, factor: Band<T>, norm: T) -> Result<T, Declined> {
        self.reciprocal_condition(factor.order(), norm, &|_, x| self.pbtrs(factor, x.as_column()))
    }

    /// `solve` multiplies a vector by the inverse, or by its transpose.
    fn reciprocal_condition(
        &self,
        n: usize,
        norm: T,
        solve: &dyn Fn(bool, Vector<T>),
    ) -> Result<T, Declined> {
        if n == 0 || !norm.is_moderate() {
            return Err(Declined::ExtremeScale);
        }
        self.with_workspace([WorkMatrix::Unset(n, 2)], |[vectors]| {
            let (x, signs, order) = (vectors.column(0), vectors.column(1), T::from_f64(n as f64));
            let measure = |transposed: bool| {
                solve(transposed, x);
                Some(self.short_asum(x))
                    .filter(|sum| sum.is_moderate())
                    .ok_or(Declined::ExtremeScale)
            };
            let sign = |i: usize| if x.get(i) < T::ZERO { -T::ONE } else { T::ONE };
            (0..n).for_each(|i| x.set(i, T::ONE / order));
            let mut estimate = measure(false)?;
            if n == 1 {
                return Ok(T::ONE / estimate / norm);
            }
            // Moves from one column of the inverse to one of larger norm, for as long as the
            // gradient points to one.
            let mut column = None;
            for step in 0..=MOST_STEPS {
                for i in 0..n {
                    signs.set(i, sign(i));
                    x.set(i, sign(i));
                }
                measure(true)?;
                let steepest = self.short_iamax(x);
                if step == MOST_STEPS
                    || column.is_some_and(|last| x.get(last) == x.get(steepest).abs())
                {
                    break;
                }
                column = Some(steepest);
                (0..n).for_each(|i| x.set(i, if i == steepest { T::ONE } else { T::ZERO }));
                let before = std::mem::replace(&mut estimate, measure(false)?);
                if estimate <= before || (0..n).all(|i| sign(i) == signs.get(i)) {
                    break;
                }
            }
            // A second estimate, from a vector of alternating signs, covers the matrices on which
            // that search stops too early.
            let rise = T::ONE / (order - T::ONE);
            for i in 0..n {
                let height = T::ONE + T::from_f64(i as f64) * rise;
                x.set(i, if i % 2 == 0 { height } else { -height });
            }
            estimate = estimate.max(measure(false)? / (T::from_f64(1.5) * order));
            Ok(T::ONE / estimate / norm)
        })
    }
}
