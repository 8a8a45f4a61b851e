//! Solves with triangular bands and with band factorisations.

use crate::band::Band;
use crate::real::Real;
use crate::routines::{Failure, indices};
use crate::table::Kernels;
use crate::view::{Diagonal, Matrix, Uplo, Vector, View};

/// A band with this many diagonals is solved in blocks, whose updates are vector work.
const BLOCKED_FROM: usize = 12;
const BLOCK: usize = 8;

impl<T: Real> Kernels<T> {
    /// A zero on the diagonal is reported before anything is changed.
    pub fn tbtrs(
        &self,
        a: Band<T>,
        transposed: bool,
        diagonal: Diagonal,
        b: Matrix<T>,
    ) -> Result<(), Failure> {
        if diagonal != Diagonal::Unit
            && let Some(column) = (0..a.order()).find(|&j| a.matrix.get(j, j) == T::ZERO)
        {
            return Err(Failure { column });
        }
        self.by_panels_or_columns(b, &|b| self.solve_band(a, transposed, diagonal, b));
        Ok(())
    }

    /// Solves with a factor from `pbtrf`.
    pub fn pbtrs(&self, factor: Band<T>, b: Matrix<T>) {
        self.by_panels_or_columns(b, &|b| {
            self.solve_band(factor, factor.above > 0, Diagonal::Stored, b);
            self.solve_band(factor, factor.above == 0, Diagonal::Stored, b);
        });
    }

    /// Solves with the factors from `gbtrf`, or with their transposes.
    pub fn gbtrs(&self, factors: Band<T>, pivots: Vector<i32>, transposed: bool, b: Matrix<T>) {
        self.by_panels_or_columns(b, &|b| self.solve_band_lu(factors, pivots, transposed, b));
    }

    /// `b` is one column, or a panel.
    pub(crate) fn solve_band_lu(
        &self,
        factors: Band<T>,
        pivots: Vector<i32>,
        transposed: bool,
        b: Matrix<T>,
    ) {
        let (lower, upper) = (factors.only(Uplo::Lower), factors.only(Uplo::Upper));
        let steps = if factors.below > 0 { factors.order().saturating_sub(1) } else { 0 };
        let swap = |j: usize| self.swap_rows(b, j, (pivots.get(j) as usize).wrapping_sub(1));
        if transposed {
            self.solve_band(upper, true, Diagonal::Stored, b);
            for j in (0..steps).rev() {
                let (multipliers, rows) = lower.off_diagonal(j);
                self.gather_row(multipliers, b, j, rows);
                swap(j);
            }
        } else {
            for j in 0..steps {
                let (multipliers, rows) = lower.off_diagonal(j);
                swap(j);
                self.scatter_row(multipliers, b, j, rows);
            }
            self.solve_band(upper, false, Diagonal::Stored, b);
        }
    }

    /// `b` is one column, or a panel.
    pub(crate) fn solve_band(
        &self,
        a: Band<T>,
        transposed: bool,
        diagonal: Diagonal,
        b: Matrix<T>,
    ) {
        assert!(a.order() == b.rows && (a.below == 0 || a.above == 0));
        let (lower, reversed) = a.transposed_if(transposed).as_lower();
        if b.cols > 1 {
            assert!(b.cols == self.panel_width() && b.col_stride == 1);
            let b = if reversed { b.transposed().columns_reversed().transposed() } else { b };
            // SAFETY: the band is a lower one, and the panel is whole.
            return unsafe { (self.loops.solve_panel)(lower, diagonal, b) };
        }
        let x = b.column(0);
        if lower.below < BLOCKED_FROM {
            return solve_by_rows(lower, diagonal, x.reversed_if(reversed));
        }
        let uplo = if a.above > 0 { Uplo::Upper } else { Uplo::Lower };
        for start in indices(x.len.div_ceil(BLOCK), !reversed).map(|block| block * BLOCK) {
            let own = start..x.len.min(start + BLOCK);
            // The rest of these columns is a band of its own.
            let (rows, below, above) = match uplo {
                Uplo::Upper => {
                    (a.rows(start).start..start, start.min(a.above), a.above.saturating_sub(start))
                }
                Uplo::Lower => (own.end..a.rows(own.end - 1).end, a.below - own.len(), BLOCK),
            };
            let rest = Band { matrix: a.matrix.block(rows.clone(), own.clone()), below, above };
            let (triangle, own, others) = (
                a.matrix.block(own.clone(), own.clone()).triangle(uplo),
                x.part(own),
                x.part(rows),
            );
            if transposed {
                self.gbmv(-T::ONE, rest, true, others, T::ONE, own);
            }
            self.trsv(triangle, transposed, diagonal, own);
            if !transposed {
                self.gbmv(-T::ONE, rest, false, own, T::ONE, others);
            }
        }
    }
}

fn solve_by_rows<T: Real>(lower: Band<T>, diagonal: Diagonal, x: Vector<T>) {
    // The unknown that was found last stays in a register, and is needed last.
    let mut last = T::ZERO;
    for i in 0..x.len {
        let (row, mut value) = (lower.matrix.row(i), x.get(i));
        if i > 0 && lower.below > 0 {
            let earlier = i.saturating_sub(lower.below)..i - 1;
            let (factors, known) = (row.part(earlier.clone()), x.part(earlier));
            for j in 0..factors.len {
                value = value - factors.get(j) * known.get(j);
            }
            value = value - row.get(i - 1) * last;
        }
        last = if diagonal == Diagonal::Unit { value } else { value / row.get(i) };
        x.set(i, last);
    }
}
