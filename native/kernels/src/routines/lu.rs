//! LU factorisation with row pivoting, and its solves. Pivots count from 1, as LAPACK's do.
//!
//! Every row sees the same operations in the same order, whether it ends up in a solve or in a
//! product. So equal rows stay equal until they cancel, and the matrix is reported as singular.

use super::{Failure, chunks, indices, middle, tiny_lu};
use crate::halves;
use crate::lanes::prefetch;
use crate::real::Real;
use crate::simd::substitute::LARGEST_ORDER;
use crate::table::Kernels;
use crate::view::{Diagonal, Matrix, Uplo, Vector, View};

/// The widest panel that is factored unblocked; twice that if it is also at most `SHORT` rows high.
const PANEL: usize = 8;
const SHORT: usize = 32;
const SWAPPED_COLUMNS: usize = 4;
/// With this many interchanges the matrix is seldom in the cache, so the next columns are fetched.
const FETCHED_FROM: usize = 96;

/// The order in which row interchanges are applied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Forward,
    Backward,
}

impl<T: Real> Kernels<T> {
    /// Factors a column-major matrix. A zero pivot is reported after the factorisation is complete.
    #[inline]
    pub fn getrf(&self, a: Matrix<T>, pivots: Vector<i32>) -> Result<(), Failure> {
        assert!(a.row_stride == 1 && pivots.len == a.rows.min(a.cols));
        if tiny_lu::factor(a, pivots) {
            return Ok(());
        }
        if a.cols <= PANEL || (a.cols <= 2 * PANEL && a.rows <= SHORT) || a.is_empty() {
            // SAFETY: the columns are contiguous and each pivot has its place.
            return unsafe { (self.loops.lu)(a, pivots) }
                .map_or(Ok(()), |column| Err(Failure { column }));
        }
        self.factor_by_halves(a, pivots)
    }

    #[inline(never)]
    fn factor_by_halves(&self, a: Matrix<T>, pivots: Vector<i32>) -> Result<(), Failure> {
        let at = if pivots.len <= PANEL { pivots.len } else { middle(pivots.len, PANEL) };
        let ([a11, a12, ..], first) = (a.quarters(at), pivots.part(0..at));
        let left = self.getrf(a.column_range(0..at), first);
        if at == a.rows && left.is_ok() && tiny_lu::eliminate(a11, first, a12) {
            return left;
        }
        left.and(halves::finish_getrf(&self, at, a, pivots))
    }

    /// `b = inverse(a) * b` for a unit lower triangle, with the operations of `subtract_in_order`.
    pub fn eliminate_in_order(&self, a: Matrix<T>, b: Matrix<T>) {
        assert!(a.rows == a.cols && a.rows == b.rows);
        if b.is_empty() {
            return;
        }
        if a.rows <= LARGEST_ORDER {
            // SAFETY: the shapes match and the order is small enough.
            return unsafe { (self.loops.trsm)(a, Uplo::Lower, Diagonal::Unit, b) };
        }
        halves::eliminate_in_order(&self, middle(a.rows, LARGEST_ORDER), a, b);
    }

    /// Solves with the factors from `getrf`, or with their transposes.
    #[inline]
    pub fn getrs(&self, factors: Matrix<T>, pivots: Vector<i32>, transposed: bool, b: Matrix<T>) {
        if !tiny_lu::solve(factors, pivots, transposed, b) {
            halves::getrs(&self, factors, pivots, transposed, b);
        }
    }

    /// Swaps each row of `a` with the one that its pivot names.
    #[inline]
    pub fn laswp(&self, a: Matrix<T>, pivots: Vector<i32>, order: Order) {
        assert!(pivots.len <= a.rows);
        // A few columns at a time share the work of reading and checking each pivot.
        for part in chunks(0..a.cols, SWAPPED_COLUMNS).map(|cols| a.column_range(cols)) {
            for i in indices(pivots.len, order == Order::Forward) {
                let other = (pivots.get(i) as usize).wrapping_sub(1);
                assert!(other < a.rows);
                // SAFETY: both rows are in the view.
                let swap = |j: usize| unsafe { part.at(i, j).swap(part.at(other, j)) };
                if pivots.len >= FETCHED_FROM {
                    (0..SWAPPED_COLUMNS)
                        .for_each(|j| prefetch(part.at(other, SWAPPED_COLUMNS + j)));
                }
                if part.cols == SWAPPED_COLUMNS {
                    (0..SWAPPED_COLUMNS).for_each(swap)
                } else {
                    (0..part.cols).for_each(swap)
                }
            }
        }
    }
}
