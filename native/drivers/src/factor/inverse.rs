//! Inverses from triangular factors. A zero on the diagonal is reported before anything is changed.

use crate::cuts::Cuts;
use crate::driver::Driver;
use crate::storage::tiles::open;
use crate::workspace::Needs;
use crate::{Blocking, MatMut, Real};
use ferroblas_kernels::halves::{self, Engine};
use ferroblas_kernels::{Diagonal, Failure, Uplo, View};

/// The columns of `L` that `getri` moves out of the way at a time.
fn moved_columns(blocking: &Blocking, order: usize) -> Cuts {
    Cuts::new(order, (order / 4).clamp(blocking.leaf, 4 * blocking.leaf), blocking.grain)
}

pub(crate) fn getri_needs(blocking: &Blocking, order: usize) -> Needs {
    Needs {
        spare: order * moved_columns(blocking, order).longest(),
        packs: true,
        ..Needs::default()
    }
}

impl<'a, T: Real> Driver<'a, T> {
    pub(crate) fn trtri(
        &self,
        a: MatMut<'a, T>,
        uplo: Uplo,
        diagonal: Diagonal,
    ) -> Result<(), Failure> {
        if diagonal != Diagonal::Unit {
            self.require_nonsingular(a.input())?;
        }
        self.invert_nonsingular(a, uplo, diagonal);
        Ok(())
    }

    pub(crate) fn invert_nonsingular(&self, a: MatMut<'a, T>, uplo: Uplo, diagonal: Diagonal) {
        if a.rows() > self.blocking.leaf {
            return halves::invert_triangle(
                self,
                self.blocking.middle(a.rows()),
                a,
                uplo,
                diagonal,
            );
        }
        open([], [a], |[], [a]| T::kernels().invert_triangle(a, uplo, diagonal));
    }

    /// Overwrites a lower triangle `L` with the lower half of `transpose(L) * L`.
    pub(crate) fn lauum(&self, lower: MatMut<'a, T>) {
        if lower.rows() > self.blocking.leaf {
            return halves::gram_of_lower(self, self.blocking.middle(lower.rows()), lower);
        }
        open([], [lower], |[], [lower]| T::kernels().gram_of_lower(lower));
    }

    /// Solves `X * L = inverse(U)`, as LAPACK does. `X` takes the place of `L`, so each panel of `L`
    /// moves out first.
    pub(crate) fn getri(&self, a: MatMut<'a, T>, pivots: &[i32]) -> Result<(), Failure> {
        let n = a.rows();
        let panels = moved_columns(self.blocking, n);
        let (room, driver) = self.take(n, panels.longest());
        driver.trtri(a, Uplo::Upper, Diagonal::Stored)?;
        for cols in panels.iter().rev() {
            let (panel, moved) =
                (a.block(cols.start..n, cols.clone()), room.block(cols.start..n, 0..cols.len()));
            driver.for_each_tile(panel.input(), |rows, cols| {
                let tiles = [panel, moved].map(|both| both.block(rows.clone(), cols.clone()));
                open([], tiles, |[], [from, to]| {
                    for j in 0..cols.len() {
                        let below = (cols.start + j + 1).clamp(rows.start, rows.end) - rows.start
                            ..rows.len();
                        T::kernels().copy(
                            from.column(j).part(below.clone()),
                            to.column(j).part(below.clone()),
                        );
                        T::kernels().apply_beta(T::ZERO, from.column(j).part(below));
                    }
                });
            });
            let ((triangle, below), target) =
                (moved.input().split_rows(cols.len()), a.column_range(cols.clone()));
            driver.gemm(-T::ONE, a.column_range(cols.end..n).input(), below, T::ONE, target);
            driver.trsm(
                T::ONE,
                triangle.transposed(),
                Uplo::Upper,
                Diagonal::Unit,
                target.transposed(),
            );
        }
        let height = (self.blocking.tile_elements / 4 / n).max(8);
        self.for_each(Cuts::new(n, height, 8), |rows| {
            open([], [a.row_range(rows)], |[], [a]| {
                for (j, &pivot) in pivots.iter().enumerate().rev() {
                    T::kernels().swap(a.column(j), a.column((pivot as usize).wrapping_sub(1)));
                }
            });
        });
        Ok(())
    }
}
