//! Solves that go row by row, for matrices whose storage rules out products. Several right-hand
//! sides are transposed into a panel, so that they become the lanes.

use super::chunks;
use crate::real::Real;
use crate::simd::panel::VECTORS;
use crate::table::Kernels;
use crate::view::{Matrix, Vector, View};
use crate::workspace::WorkMatrix;
use std::ops::Range;

/// Fewer right-hand sides would leave too many of a panel's lanes idle.
const PANEL_FROM_COLUMNS: usize = 4;

impl<T: Real> Kernels<T> {
    #[inline(always)]
    pub(super) fn panel_width(&self) -> usize {
        VECTORS * self.loops.lanes
    }

    /// Has `solve` overwrite all of `b`, whose columns are contiguous. It is given single columns,
    /// or panels with contiguous rows; never some of each, since they round differently and equal
    /// right-hand sides must get equal solutions.
    #[inline]
    pub(super) fn by_panels_or_columns(&self, b: Matrix<T>, solve: &dyn Fn(Matrix<T>)) {
        if b.cols < PANEL_FROM_COLUMNS || !self.by_panels(b, solve) {
            (0..b.cols).for_each(|j| solve(b.column_range(j..j + 1)));
        }
    }

    #[inline(never)]
    fn by_panels(&self, b: Matrix<T>, solve: &dyn Fn(Matrix<T>)) -> bool {
        let outcome =
            self.with_workspace([WorkMatrix::Zeros(self.panel_width(), b.rows)], |[panel]| {
                let panel = panel.transposed();
                for cols in chunks(0..b.cols, panel.cols) {
                    let (part, copy) =
                        (b.column_range(cols.clone()), panel.column_range(0..cols.len()));
                    self.copy_matrix(part, copy);
                    solve(panel);
                    self.copy_matrix(copy, part);
                }
                Ok(())
            });
        outcome.is_ok()
    }

    /// Subtracts `factors` times row `i` from those rows.
    #[inline(always)]
    pub(super) fn scatter_row(
        &self,
        factors: Vector<T>,
        b: Matrix<T>,
        i: usize,
        rows: Range<usize>,
    ) {
        if b.cols == 1 {
            self.short_axpy(-b.get(i, 0), factors, b.column(0).part(rows));
        } else {
            self.ger(-T::ONE, b.row(i), factors, b.row_range(rows).transposed());
        }
    }

    /// Subtracts those rows, times `factors`, from row `i`.
    #[inline(always)]
    pub(super) fn gather_row(
        &self,
        factors: Vector<T>,
        b: Matrix<T>,
        i: usize,
        rows: Range<usize>,
    ) {
        if b.cols == 1 {
            b.set(i, 0, b.get(i, 0) - self.short_dot(factors, b.column(0).part(rows)));
        } else {
            self.gemv(-T::ONE, b.row_range(rows).transposed(), factors, T::ONE, b.row(i));
        }
    }

    #[inline(always)]
    pub(super) fn swap_rows(&self, b: Matrix<T>, i: usize, other: usize) {
        if b.cols == 1 {
            b.column(0).swap(i, other);
        } else if other != i {
            self.swap(b.row(i), b.row(other));
        }
    }
}
