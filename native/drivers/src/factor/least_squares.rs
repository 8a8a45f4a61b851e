//! Over- and underdetermined systems of full rank.
//!
//! Whether a negligible pivot is exactly zero, and so reported, depends on the order of rounding. A
//! call with such a pivot is therefore declined, with its matrix as it was, and the host can repeat
//! it with the rounding of stock netlib.

use super::qr;
use crate::cuts::Cuts;
use crate::driver::Driver;
use crate::route::Route;
use crate::storage::tiles::{open, with_temporary};
use crate::workspace::Needs;
use crate::{Blocking, MatMut, MatRef, Real};
use ferroblas_kernels::halves;
use ferroblas_kernels::{EXACT_FOR_OPERATIONS, Failure, View};

const DOUBTFUL: Route =
    Route::declined("a pivot is negligible, and rounding decides whether it is zero");

/// A matrix is tall if it has this many rows for each column whose pivot is checked.
const TALL: usize = 16;

/// The first columns of a matrix with at least as many rows, whose pivots could be exactly zero.
fn checked_columns(rows: usize, cols: usize) -> usize {
    cols.min((EXACT_FOR_OPERATIONS / rows as f64).sqrt() as usize + 1)
}

pub(crate) fn needs(blocking: &Blocking, a: impl View, sides: usize) -> Needs {
    let (m, n) = (a.rows().max(a.cols()), a.rows().min(a.cols()));
    let (checked, qr) = (checked_columns(m, n), qr::needs(blocking, n, [m, n.max(sides)]));
    let kept = if m < TALL * checked { m * checked } else { 0 };
    Needs { spare: n + kept + qr.spare, ..qr }
}

impl<'a, T: Real> Driver<'a, T> {
    /// As [`Kernels::gels`](ferroblas_kernels::Kernels::gels).
    pub(crate) fn gels(
        &self,
        a: MatMut<'a, T>,
        transposed: bool,
        b: MatMut<'a, T>,
    ) -> Result<Result<(), Failure>, Route> {
        let wide = a.rows() < a.cols();
        let (a, overdetermined) = (a.transposed_if(wide), wide == transposed);
        let (m, n) = (a.rows(), a.cols());
        let largest = self.largest_in(a.input(), None);
        let largest_side =
            self.largest_in(b.row_range(0..if overdetermined { m } else { n }).input(), None);
        if !largest.is_moderate() || !(largest_side.is_moderate() || largest_side == T::ZERO) {
            return Err(Route::declined("its matrices must be scaled first"));
        }
        let (checked, (tau, driver)) = (checked_columns(m, n), self.take(n, 1));
        let first = a.column_range(0..checked);
        // A least-squares problem's right-hand sides are reflected along with the matrix.
        let beside = b.column_range(0..if overdetermined { b.cols() } else { 0 });
        if m >= TALL * checked {
            if !self.has_sound_pivots(first.input(), largest) {
                return Err(DOUBTFUL);
            }
            driver.geqrf_beside(a, tau, beside);
        } else {
            let (kept, driver) = driver.take(m, checked);
            driver.copy(first.input(), kept);
            driver.geqrf(first, tau.row_range(0..checked));
            let r = first.row_range(0..checked).input();
            if open([r], [], |[r], []| T::kernels().has_negligible_pivot(r, m, T::ZERO)) {
                driver.copy(kept.input(), first);
                return Err(DOUBTFUL);
            }
            for rest in
                [a.column_range(checked..n), beside].into_iter().filter(|rest| !rest.is_empty())
            {
                driver.ormqr(first.input(), tau.row_range(0..checked).input(), true, rest);
            }
            if checked < n {
                let rest = a.block(checked..m, checked..n);
                driver.geqrf_beside(rest, tau.row_range(checked..n), beside.row_range(checked..m));
            }
        }
        let r = a.row_range(0..n).input();
        let apply_q = |transposed: bool| {
            if !transposed {
                driver.ormqr(a.input(), tau.input(), false, b);
            }
        };
        Ok(driver
            .require_nonsingular(r)
            .map(|()| halves::solve_by_qr(&driver, r, apply_q, overdetermined, b)))
    }

    /// Checks the pivots of a tall matrix without changing or copying it. More rows can only make a
    /// pivot larger, so blocks of rows are folded into one small triangle until all are large enough.
    /// That is usually after the first.
    fn has_sound_pivots(&self, a: MatRef<T>, largest: T) -> bool {
        let (m, n, kernels) = (a.rows(), a.cols(), T::kernels());
        let blocks = Cuts::new(m, (2 * n).max(self.blocking.depth), 1);
        // No element of the whole matrix's triangle exceeds the length of its column.
        let bound = largest * T::from_f64((m as f64).sqrt());
        with_temporary(n + blocks.longest(), n + 1, |room| {
            let (stack, tau) = (room.column_range(0..n), room.column(n).part(0..n));
            let (r, rest) = stack.split_rows(n);
            kernels.apply_beta_to_matrix(T::ZERO, r);
            let is_proven = blocks.iter().any(|rows| {
                let count = rows.len();
                open([a.row_range(rows)], [], |[block], []| {
                    kernels.copy_matrix(block, rest.row_range(0..count))
                });
                // A triangle stays one, since each reflector is zero in its other rows.
                kernels.geqrf(stack.row_range(0..n + count), tau);
                !kernels.has_negligible_pivot(r, m, bound)
            });
            is_proven || !kernels.has_negligible_pivot(r, m, T::ZERO)
        })
    }
}
