//! LU and Cholesky factorisations of bands.

use crate::band::Band;
use crate::declined::Declined;
use crate::real::Real;
use crate::routines::Failure;
use crate::simd::band::cholesky_padding;
use crate::table::Kernels;
use crate::view::{Vector, View};
use crate::workspace::WorkMatrix;

impl<T: Real> Kernels<T> {
    /// The top `a.below` diagonals of `a` are room for what the interchanges bring there. It rounds
    /// as the reference does, so it finds the same matrices singular.
    pub fn gbtrf(&self, a: Band<T>, pivots: Vector<i32>) -> Result<(), Failure> {
        let (matrix, given) = (a.matrix, a.above - a.below);
        assert!(pivots.len == matrix.rows.min(matrix.cols));
        for j in given + 1..matrix.cols.min(pivots.len + a.above) {
            let rows = a.rows(j);
            (rows.start..rows.end.min(j - given)).for_each(|i| matrix.set(i, j, T::ZERO));
        }
        // The end of the columns that the rows taken so far reach.
        let (mut reach, mut outcome) = (0, Ok(()));
        for j in 0..pivots.len {
            let end = a.rows(j).end;
            let column = matrix.column(j).part(j..end);
            let best = self.short_iamax(column);
            let (pivot, multipliers) = (column.get(best), column.part(1..column.len));
            pivots.set(j, (j + best) as i32 + 1);
            if pivot == T::ZERO {
                outcome = outcome.and(Err(Failure { column: j }));
                continue;
            }
            reach = reach.max(matrix.cols.min(j + best + given + 1));
            column.swap(0, best);
            if pivot.abs() >= T::LEAST_NORMAL && pivot.abs() <= T::HUGE {
                self.short_scal(T::ONE / pivot, multipliers);
            } else {
                (0..multipliers.len).for_each(|i| multipliers.set(i, multipliers.get(i) / pivot));
            }
            let rest = matrix.block(j..end, j + 1..reach);
            if best != 0 {
                (0..rest.cols).for_each(|c| rest.column(c).swap(0, best));
            }
            let (above, rest) = (rest.row(0), rest.row_range(1..rest.rows));
            // SAFETY: the shapes match, and the multipliers and the columns are contiguous.
            unsafe { (self.loops.ger_unfused)(-T::ONE, multipliers, above, rest) };
        }
        outcome
    }

    /// Declines a matrix that is not positive definite, or is near overflow or underflow.
    pub fn pbtrf(&self, a: Band<T>) -> Result<(), Declined> {
        let (n, lower) = (a.order(), a.transposed_if(a.above > 0));
        let below = lower.below.min(n.saturating_sub(1));
        let rows = below + 1 + cholesky_padding(below, self.loops.lanes);
        self.with_workspace([WorkMatrix::Zeros(rows, n)], |[copy]| {
            let pairs =
                || (0..n).map(|j| (lower.column(j), copy.column(j).part(0..lower.rows(j).len())));
            pairs().for_each(|(column, copied)| {
                (0..column.len).for_each(|i| copied.set(i, column.get(i)))
            });
            // SAFETY: the copy has that padding.
            if !unsafe { (self.loops.band_cholesky)(copy, below) } {
                return Err(Declined::DoubtfulPivot);
            }
            pairs().for_each(|(column, copied)| {
                (0..column.len).for_each(|i| column.set(i, copied.get(i)))
            });
            Ok(())
        })
    }
}
