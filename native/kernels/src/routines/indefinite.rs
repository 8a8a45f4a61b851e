//! Symmetric indefinite systems, by Bunch and Kaufman's pivoting, in LAPACK's format.
//!
//! The factorisation rounds as the reference does, so it finds the same matrices singular.

use super::Failure;
use crate::declined::Declined;
use crate::real::Real;
use crate::table::Kernels;
use crate::triangle::Triangle;
use crate::view::{Matrix, Uplo, Vector};
use crate::workspace::WorkMatrix;
use std::ops::Range;

/// (1 + sqrt(17)) / 8, which makes the growth least.
const THRESHOLD: f64 = 0.640_388_203_202_207_6;

/// One or two columns that are eliminated together, and the columns that come after them.
struct Pivot {
    /// The one that is reached first, and the one that is reached last.
    first: usize,
    last: usize,
    later: Range<usize>,
}

impl Pivot {
    /// An upper triangle is taken from its last column, and a lower one from its first.
    #[inline(always)]
    fn new<T>(a: &Triangle<T>, done: usize, size: usize) -> Self {
        if a.uplo == Uplo::Upper {
            let last = a.order - done - size;
            Self { first: last + size - 1, last, later: 0..last }
        } else {
            Self { first: done, last: done + size - 1, later: done + size..a.order }
        }
    }
}

impl<T: Real> Kernels<T> {
    /// Factors `a`, full or packed. A zero pivot is reported after the factorisation is complete.
    pub fn sytrf(
        &self,
        a: Triangle<T>,
        pivots: Vector<i32>,
    ) -> Result<Result<(), Failure>, Declined> {
        assert!(pivots.len == a.order);
        self.with_workspace([WorkMatrix::Unset(a.order, 2)], |[multipliers]| {
            Ok(self.factor_indefinite(a, pivots, multipliers))
        })
    }

    fn factor_indefinite(
        &self,
        a: Triangle<T>,
        pivots: Vector<i32>,
        multipliers: Matrix<T>,
    ) -> Result<(), Failure> {
        let (mut done, mut outcome) = (0, Ok(()));
        while done < a.order {
            let Pivot { first, later, .. } = Pivot::new(&a, done, 1);
            let Some((size, partner)) = self.choose_pivot(a, first, later) else {
                outcome = outcome.and(Err(Failure { column: first }));
                pivots.set(first, first as i32 + 1);
                done += 1;
                continue;
            };
            let pivot = Pivot::new(&a, done, size);
            if partner != pivot.last {
                let remaining = pivot.later.start.min(first)..pivot.later.end.max(first + 1);
                swap_symmetrically(a, remaining, pivot.last, partner);
            }
            let recorded = if size == 1 { partner as i32 + 1 } else { -(partner as i32 + 1) };
            pivots.set(first, recorded);
            pivots.set(pivot.last, recorded);
            self.eliminate(a, pivot, multipliers);
            done += size;
        }
        outcome
    }

    /// The pivot's size, and the row that takes the place of its last.
    fn choose_pivot(
        &self,
        a: Triangle<T>,
        k: usize,
        later: Range<usize>,
    ) -> Option<(usize, usize)> {
        let (own, column, threshold) =
            (a.get(k, k).abs(), a.rows_of(k, later.clone()), T::from_f64(THRESHOLD));
        let row = if later.is_empty() { k } else { later.start + self.short_iamax(column) };
        let in_column = if later.is_empty() { T::ZERO } else { a.get(row, k).abs() };
        if own.is_nan() || (own == T::ZERO && in_column == T::ZERO) {
            return None;
        }
        if own >= threshold * in_column || in_column.is_nan() {
            return Some((1, k));
        }
        let (across, down) = if a.uplo == Uplo::Upper {
            (row + 1..k, 0..row)
        } else {
            (k + 1..row, row + 1..a.order)
        };
        let mut in_row = across.fold(in_column, |largest, j| largest.max(a.get(row, j).abs()));
        if !down.is_empty() {
            let down = a.rows_of(row, down);
            in_row = in_row.max(down.get(self.short_iamax(down)).abs());
        }
        Some(if own >= threshold * in_column * (in_column / in_row) {
            (1, k)
        } else if a.get(row, row).abs() >= threshold * in_row {
            (1, row)
        } else {
            (2, row)
        })
    }

    fn eliminate(
        &self,
        a: Triangle<T>,
        Pivot { first, last, later }: Pivot,
        multipliers: Matrix<T>,
    ) {
        let columns = [first, last].map(|j| a.rows_of(j, later.clone()));
        let [x, y] = [0, 1].map(|c| multipliers.column(c).part(0..later.len()));
        let tie = a.get(first, last);
        if first != last {
            let (of_first, of_last) = (a.get(first, first) / tie, a.get(last, last) / tie);
            let factor = T::ONE / (of_first * of_last - T::ONE);
            let (scale, has_scale) = (factor / tie, tie.is_moderate());
            let scaled = |value: T| if has_scale { scale * value } else { value / tie * factor };
            for i in 0..x.len {
                x.set(i, scaled(of_last * columns[0].get(i) - columns[1].get(i)));
                y.set(i, scaled(of_first * columns[1].get(i) - columns[0].get(i)));
            }
        } else if tie.is_moderate() {
            (0..x.len).for_each(|i| x.set(i, columns[0].get(i) * (T::ONE / tie)));
        } else {
            (0..x.len).for_each(|i| x.set(i, columns[0].get(i) / tie));
        }
        let pairs = columns.into_iter().zip([x, y]).take(if first == last { 1 } else { 2 });
        for (column, multipliers) in pairs.filter(|_| !later.is_empty()) {
            // SAFETY: both vectors are contiguous, and as long as the triangle.
            unsafe {
                (self.loops.syr_unfused)(-T::ONE, column, multipliers, a.part(later.clone()))
            };
            self.copy(multipliers, column);
        }
    }

    /// Solves with the factors from `sytrf`.
    pub fn sytrs(&self, a: Triangle<T>, pivots: Vector<i32>, b: Matrix<T>) {
        assert!(pivots.len == a.order && b.rows == a.order);
        self.by_panels_or_columns(b, &|b| {
            let size_at =
                |done: usize| if pivots.get(Pivot::new(&a, done, 1).first) > 0 { 1 } else { 2 };
            let swap = |k: usize| {
                self.swap_rows(b, k, (pivots.get(k).unsigned_abs() as usize).wrapping_sub(1))
            };
            let mut done = 0;
            while done < a.order {
                let size = size_at(done);
                let Pivot { first, last, later } = Pivot::new(&a, done, size);
                swap(last);
                self.scatter_row(a.rows_of(first, later.clone()), b, first, later.clone());
                if size == 1 {
                    (0..b.cols)
                        .for_each(|j| b.set(first, j, b.get(first, j) / a.get(first, first)));
                } else {
                    self.scatter_row(a.rows_of(last, later.clone()), b, last, later);
                    solve_two(a, first, last, b);
                }
                done += size;
            }
            while done > 0 {
                let size = size_at(done - 1);
                done -= size;
                let Pivot { first, last, later } = Pivot::new(&a, done, size);
                self.gather_row(a.rows_of(first, later.clone()), b, first, later.clone());
                if size == 2 {
                    self.gather_row(a.rows_of(last, later.clone()), b, last, later);
                }
                swap(last);
            }
        });
    }
}

fn swap_symmetrically<T: Real>(a: Triangle<T>, remaining: Range<usize>, p: usize, q: usize) {
    let swap = |(i, j): (usize, usize), (k, l): (usize, usize)| {
        let kept = a.get(i, j);
        a.set(i, j, a.get(k, l));
        a.set(k, l, kept);
    };
    remaining.filter(|&j| j != p && j != q).for_each(|j| swap((p, j), (q, j)));
    swap((p, p), (q, q));
}

fn solve_two<T: Real>(a: Triangle<T>, first: usize, last: usize, b: Matrix<T>) {
    let tie = a.get(first, last);
    let (of_first, of_last) = (a.get(first, first) / tie, a.get(last, last) / tie);
    let determinant = of_first * of_last - T::ONE;
    for j in 0..b.cols {
        let (x, y) = (b.get(first, j) / tie, b.get(last, j) / tie);
        b.set(first, j, (of_last * x - y) / determinant);
        b.set(last, j, (of_first * y - x) / determinant);
    }
}
