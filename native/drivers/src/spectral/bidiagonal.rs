//! The reduction of a matrix to upper bidiagonal form, as LAPACK's `gebrd` makes it.
//!
//! Each step multiplies the matrix by a vector from both sides. Both products are made in one pass over
//! memory (Howell, Demmel, Fulton, Hammarling and Marmol, 2008): a column's first product gives its
//! element of the row to be reflected, and up to a factor that is its weight in the second.

use super::condensed::Condensed;
use crate::cuts::Cuts;
use crate::driver::Driver;
use crate::storage::tiles::open;
use crate::{Blocking, MatMut, Real};
use ferroblas_kernels::halves::Engine;
use ferroblas_kernels::{Matrix, TwoProducts, Vector, View};

/// The columns that wait in the cache for their second product.
const GROUP: usize = 4;
/// As in LAPACK, a graded matrix's last columns are updated at each step. A product with the matrix
/// as it was before would spread that step's rounding errors over the small elements.
const UNBLOCKED: usize = 128;

pub(super) fn spare(blocking: &Blocking, rows: usize, cols: usize) -> usize {
    let [rows, cols] = [rows, cols].map(|side| side.next_multiple_of(16));
    (rows + cols) * 2 * blocking.reduced + rows * blocking.shares(cols, rows)
}

/// One step's part of the matrix, which still lacks the update `left * transpose(right)`. Each step
/// adds two columns to both: first `v` and `y` for the left reflector, then `x` and `u` for the right.
#[derive(Clone, Copy)]
struct Step<'a, T> {
    a: MatMut<'a, T>,
    left: MatMut<'a, T>,
    right: MatMut<'a, T>,
    /// The columns that earlier steps have filled.
    done: usize,
}

impl<'a, T: Real> Driver<'a, T> {
    /// For a matrix that is at least as high as it is wide. Leaves both sides' reflectors in it.
    pub(super) fn bidiagonalise(
        &self,
        whole: MatMut<'a, T>,
        is_graded: bool,
        [left_tau, right_tau]: [&mut [T]; 2],
    ) -> Condensed {
        let (count, kernels) = (whole.cols(), T::kernels());
        let (mut d, mut e) = (vec![T::ZERO; count], vec![T::ZERO; count - 1]);
        for cols in Cuts::new(count, self.blocking.reduced, self.blocking.reduced).iter() {
            let (a, width) = (whole.quarters(cols.start)[3], cols.len());
            let (m, n) = (a.rows(), a.cols());
            if is_graded && n <= UNBLOCKED {
                for c in cols {
                    let a = whole.quarters(c)[3];
                    (d[c], left_tau[c]) = reflect_at_once(a);
                    if c + 1 < count {
                        (e[c], right_tau[c]) =
                            reflect_at_once(a.column_range(1..a.cols()).transposed());
                    }
                }
                continue;
            }
            let (left, driver) = self.take_aligned(m, 2 * width);
            let (right, driver) = driver.take_aligned(n, 2 * width);
            for (j, c) in cols.enumerate() {
                let (left, done) = (left.row_range(j..m), 2 * j);
                // The first row of `left`, and its products with `v`.
                let mut pending = vec![T::ZERO; 2 * done];
                open(
                    [right.block(j..j + 1, 0..done).input()],
                    [a.block(j..m, j..j + 1), left],
                    |[row], [column, left]| {
                        let (earlier, v) = (left.column_range(0..done), left.column(done));
                        kernels.copy(column.column(0), v);
                        kernels.gemv(-T::ONE, earlier, row.row(0), T::ONE, v);
                        left_tau[c] = kernels.make_reflector(v);
                        kernels.copy(v, column.column(0));
                        d[c] = v.get(0);
                        v.set(0, T::ONE);
                        let pending = Matrix::from_slice(&mut pending, done, 2);
                        kernels.copy(earlier.row(0), pending.column(0));
                        kernels.gemv(T::ONE, earlier.transposed(), v, T::ZERO, pending.column(1));
                    },
                );
                if j + 1 < n {
                    let step = Step {
                        a: a.block(j..m, j + 1..n),
                        left,
                        right: right.row_range(j + 1..n),
                        done,
                    };
                    (e[c], right_tau[c]) = driver.reflect_row(step, left_tau[c], &pending);
                }
            }
            let (left, right) =
                (left.row_range(width..m).input(), right.row_range(width..n).input());
            driver.gemm(-T::ONE, left, right.transposed(), T::ONE, a.quarters(width)[3]);
        }
        Condensed::new(&d, &e, true)
    }

    /// Finds `y`, `u` and `x`. Returns the element above the diagonal, and the right reflector's `tau`.
    fn reflect_row(&self, step: Step<'a, T>, left_tau: T, pending: &[T]) -> (T, T) {
        let (Step { a, left, right, done }, kernels) = (step, T::kernels());
        let (m, n) = (a.rows(), a.cols());
        let shares =
            Cuts::new(n, n.div_ceil(self.blocking.shares(n, m)).next_multiple_of(GROUP), GROUP);
        let (sums, driver) = self.take_aligned(m, shares.count);
        self.team.for_each(shares.count, &|part| {
            let share = shares.get(part);
            let (own, mut pending) = (sums.column_range(part..part + 1), pending.to_vec());
            let pending = Matrix::from_slice(&mut pending, done, 2);
            open([], [own], |[], [own]| kernels.apply_beta(T::ZERO, own.column(0)));
            for cols in Cuts::new(share.len(), self.blocking.tile_elements / m, GROUP).iter() {
                let cols = share.start + cols.start..share.start + cols.end;
                let inputs = [
                    a.column_range(cols.clone()).input(),
                    left.column_range(done..done + 1).input(),
                ];
                open(inputs, [right.row_range(cols.clone()), own], |[a, v], [right, own]| {
                    let (earlier, y, row) =
                        (right.column_range(0..done), right.column(done), right.column(done + 1));
                    for (target, source) in [(row, 0), (y, 1)] {
                        kernels.apply_beta(T::ZERO, target);
                        kernels.gemv(-T::ONE, earlier, pending.column(source), T::ONE, target);
                    }
                    pass(a, v.column(0), left_tau, [y, row], cols.start == 0, own.column(0));
                });
            }
        });
        let (u, x) = (right.column_range(done + 1..done + 2), left.block(1..m, done + 1..done + 2));
        let (first, image, tau) = open([], [u, a.row_range(0..1)], |[], [u, row]| {
            let (u, first) = (u.column(0), u.get(0, 0));
            let (tau, image) = (kernels.make_reflector(u), u.get(0));
            kernels.copy(u, row.row(0));
            u.set(0, T::ONE);
            (first, image, tau)
        });
        if image * image < T::TINY {
            // The sums were weighted by so small a row that they have underflowed.
            driver.gemm(T::ONE, a.row_range(1..m).input(), u.input(), T::ZERO, x);
        } else {
            open(
                [a.block(1..m, 0..1).input(), sums.row_range(1..m).input()],
                [x],
                |[column, sums], [x]| {
                    let scale = if tau == T::ZERO { T::ZERO } else { T::ONE / (first - image) };
                    kernels.copy(column.column(0), x.column(0));
                    kernels.gemv(
                        scale,
                        sums,
                        Vector::from_slice(&mut vec![T::ONE; shares.count]),
                        T::ONE,
                        x.column(0),
                    );
                },
            );
        }
        open(
            [right.column_range(0..done + 2).input()],
            [left.block(1..m, 0..done + 2)],
            |[right], [left]| {
                let mut dots = vec![T::ZERO; done + 1];
                let dots = Vector::from_slice(&mut dots);
                kernels.gemv(
                    T::ONE,
                    right.column_range(0..done + 1).transposed(),
                    right.column(done + 1),
                    T::ZERO,
                    dots,
                );
                kernels.gemv(
                    -tau,
                    left.column_range(0..done + 1),
                    dots,
                    tau,
                    left.column(done + 1),
                );
            },
        );
        (image, tau)
    }
}

/// Completes `y` and the reflected first `row`, which hold the pending updates' parts, and adds the
/// columns times that row to `sums`. The matrix's first column is left out, as `u` has a one there.
fn pass<T: Real>(
    a: Matrix<T>,
    v: Vector<T>,
    tau: T,
    [y, row]: [Vector<T>; 2],
    has_first: bool,
    sums: Vector<T>,
) {
    let (n, mut factors) = (a.cols(), [T::ZERO; GROUP]);
    let factors = Vector::from_slice(&mut factors);
    let mut waiting = 0..0;
    while waiting.start < n {
        let cols = waiting.end..n.min(waiting.end + GROUP);
        let (dotted, added) = (a.column_range(cols.clone()), a.column_range(waiting.clone()));
        let (dots, factors_used) = (y.part(cols.clone()), factors.part(0..waiting.len()));
        T::kernels().two_products(TwoProducts {
            dotted,
            v,
            dots,
            added,
            factors: factors_used,
            sums,
        });
        for j in cols.clone() {
            y.set(j, tau * y.get(j));
            row.set(j, a.get(0, j) + row.get(j) - y.get(j));
            factors.set(j - cols.start, if has_first && j == 0 { T::ZERO } else { row.get(j) });
        }
        waiting = cols;
    }
}

/// Clears the first column with a reflector, and applies that to the others. Returns what is left of
/// the column, and `tau`.
fn reflect_at_once<T: Real>(a: MatMut<T>) -> (T, T) {
    open([], [a], |[], [a]| {
        let (kernels, v, rest) = (T::kernels(), a.column_range(0..1), a.column_range(1..a.cols()));
        let (tau, image) = (kernels.make_reflector(v.column(0)), v.get(0, 0));
        let mut dots = vec![T::ZERO; rest.cols()];
        let dots = Matrix::from_slice(&mut dots, rest.cols(), 1);
        v.set(0, 0, T::ONE);
        kernels.matmul(tau, rest.transposed(), v, T::ZERO, dots);
        kernels.matmul(-T::ONE, v, dots.transposed(), T::ONE, rest);
        v.set(0, 0, image);
        (image, tau)
    })
}
