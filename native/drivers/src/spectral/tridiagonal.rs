//! The reduction of a symmetric matrix to tridiagonal form in one stage, as LAPACK's `sytrd` makes it.
//!
//! Half of its operations are products of the matrix with a vector, which the team shares. The other
//! half are put off for a panel of columns, and then made as one product.

use super::condensed::Condensed;
use crate::cuts::Cuts;
use crate::driver::Driver;
use crate::storage::tiles::open;
use crate::{Blocking, MatMut, MatRef, Real};
use ferroblas_kernels::{Matrix, TwoProducts, Update, Uplo, Vector, View};
use std::ops::Range;

pub(super) fn spare(blocking: &Blocking, order: usize) -> usize {
    order.next_multiple_of(16) * (3 * blocking.reduced + blocking.shares(order, order) + 1)
}

impl<'a, T: Real> Driver<'a, T> {
    /// Leaves the reflectors of QR's format in `lower`, from its second row on.
    pub(super) fn tridiagonalise(&self, lower: MatMut<'a, T>, tau: &mut [T]) -> Condensed {
        let (n, kernels) = (lower.rows(), T::kernels());
        let (mut d, mut e) = (vec![T::ZERO; n], vec![T::ZERO; n - 1]);
        for cols in Cuts::new(n, self.blocking.reduced, self.blocking.reduced).iter() {
            let (a, m, width) = (lower.quarters(cols.start)[3], n - cols.start, cols.len());
            // The panel's update is `V W' + W V'`. `V` stands twice, so that this is one product.
            let (panel, driver) = self.take_aligned(m, 3 * width);
            let (sums, _) = driver.take_aligned(m, self.blocking.shares(n, n) + 1);
            for (j, c) in cols.enumerate() {
                open(
                    [],
                    [a.block(j..m, j..j + 1), panel.row_range(j..m)],
                    |[], [column, panel]| {
                        let (v, w, x) = (
                            panel.column_range(0..j),
                            panel.column_range(width..width + j),
                            panel.column(j),
                        );
                        kernels.copy(column.column(0), x);
                        kernels.gemv(-T::ONE, v, w.row(0), T::ONE, x);
                        kernels.gemv(-T::ONE, w, v.row(0), T::ONE, x);
                        d[c] = x.get(0);
                        if c + 1 < n {
                            tau[c] = kernels.make_reflector(x.part(1..m - j));
                            kernels.copy(x, column.column(0));
                            e[c] = x.get(1);
                            x.set(1, T::ONE);
                        }
                    },
                );
                if c + 1 < n {
                    let (panel, sums) = (panel.row_range(j + 1..m), sums.row_range(j + 1..m));
                    self.extend_w(a.quarters(j + 1)[3].input(), panel, j, tau[c], sums);
                }
            }
            let panel = panel.row_range(width..m);
            let [first, _, last] =
                [0, 1, 2].map(|part| panel.column_range(part * width..(part + 1) * width));
            driver.copy(first.input(), last);
            let [left, right] =
                [0, width].map(|start| panel.column_range(start..start + 2 * width).input());
            let update = Update { uplo: Some(Uplo::Lower), ..Update::new(-T::ONE, T::ONE) };
            driver.multiply(update, left, right.transposed(), a.quarters(width)[3]);
        }
        Condensed::new(&d, &e, false)
    }

    /// Finds column `j` of `W`. Each task adds its share of `a * v` into its own column of `sums`.
    fn extend_w(&self, a: MatRef<T>, panel: MatMut<T>, j: usize, tau: T, sums: MatMut<T>) {
        let (n, width, kernels) = (a.rows(), panel.cols() / 3, T::kernels());
        let (shares, v) = (self.blocking.shares(n, n / 2), panel.column_range(j..j + 1).input());
        let (stored, uplo) =
            if a.is_transposed() { (a.transposed(), Uplo::Upper) } else { (a, Uplo::Lower) };
        // The shares have equal areas.
        let from_tip = |share: usize| (n as f64 * (share as f64 / shares as f64).sqrt()) as usize;
        self.team.for_each(shares + 1, &|part| {
            let own = sums.column_range(part..part + 1);
            if part == shares {
                return open([panel.input()], [own], |[panel], [own]| {
                    subtract_pending(panel, width, j, own.column(0))
                });
            }
            let [near, far] = [part, part + 1].map(from_tip);
            let start = if uplo == Uplo::Upper { near } else { n - far };
            open([], [own], |[], [own]| kernels.apply_beta(T::ZERO, own.column(0)));
            for cols in Cuts::new(far - near, self.blocking.tile_elements / n, 4).iter() {
                add_columns(stored, uplo, start + cols.start..start + cols.end, v, own);
            }
        });
        let w = panel.column_range(width + j..width + j + 1);
        open([sums.column_range(0..shares + 1).input(), v], [w], |[sums, v], [w]| {
            let (v, w) = (v.column(0), w.column(0));
            kernels.gemv(tau, sums, Vector::from_slice(&mut vec![T::ONE; shares + 1]), T::ZERO, w);
            kernels.axpy(T::from_f64(-0.5) * tau * kernels.dot(w, v), v, w);
        });
    }
}

/// Adds to `sums` what these columns of the stored half, and their mirror images, give to `a * v`.
fn add_columns<T: Real>(
    a: MatRef<T>,
    uplo: Uplo,
    cols: Range<usize>,
    v: MatRef<T>,
    sums: MatMut<T>,
) {
    let (rows, beside) = match uplo {
        Uplo::Upper => (0..cols.end, 0..cols.start),
        Uplo::Lower => (cols.start..a.rows(), cols.end..a.rows()),
    };
    open([a.block(rows.clone(), cols.clone()), v], [sums], |[tile, v], [sums]| {
        let within =
            |part: &Range<usize>| tile.row_range(part.start - rows.start..part.end - rows.start);
        let [(x, y), (v, sums)] = [&cols, &beside]
            .map(|part| (v.column(0).part(part.clone()), sums.column(0).part(part.clone())));
        let block = within(&beside);
        T::kernels().symv(T::ONE, within(&cols).triangle(uplo), x, T::ONE, y);
        T::kernels().two_products(TwoProducts {
            dotted: block,
            v,
            dots: y,
            added: block,
            factors: x,
            sums,
        });
    });
}

/// `result = -(V W' + W V') * v`, for the first `j` columns of each, and with column `j` as `v`.
fn subtract_pending<T: Real>(panel: Matrix<T>, width: usize, j: usize, result: Vector<T>) {
    let (halves, kernels) =
        ([0, width].map(|start| panel.column_range(start..start + j)), T::kernels());
    let mut dots = vec![T::ZERO; j];
    let dots = Vector::from_slice(&mut dots);
    kernels.apply_beta(T::ZERO, result);
    for half in 0..2 {
        kernels.gemv(T::ONE, halves[half].transposed(), panel.column(j), T::ZERO, dots);
        kernels.gemv(-T::ONE, halves[1 - half], dots, T::ONE, result);
    }
}
