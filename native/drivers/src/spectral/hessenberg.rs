//! The reduction of a square matrix to Hessenberg form, as LAPACK's `gehrd` makes it.

use crate::cuts::Cuts;
use crate::driver::Driver;
use crate::factor::reflectors::spare_for;
use crate::storage::tiles::open;
use crate::{Blocking, MatMut, Real};
use ferroblas_kernels::halves::Engine;
use ferroblas_kernels::{Diagonal, Matrix, Uplo, Vector, View};

fn panel_width(blocking: &Blocking) -> usize {
    3 * blocking.reduced
}

pub(super) fn spare(blocking: &Blocking, order: usize) -> usize {
    let width = panel_width(blocking);
    let columns = 2 * width + blocking.shares(order, order);
    order.next_multiple_of(16) * columns + 2 * width * width + spare_for(blocking, width, order)
}

impl<'a, T: Real> Driver<'a, T> {
    /// Leaves the reflectors of QR's format in `a`, from its second row on.
    pub(super) fn reduce_to_hessenberg(&self, a: MatMut<'a, T>, tau: MatMut<'a, T>) {
        let (n, most) = (a.rows(), panel_width(self.blocking));
        for cols in Cuts::new(n - 1, most, most).iter() {
            let (above, below) = a.column_range(cols.start..n).split_rows(cols.start + 1);
            let (width, tau) = (cols.len(), tau.row_range(cols));
            let (panel, driver) = self.take_aligned(below.rows(), 2 * width);
            driver.reduce_panel(below, panel, tau);
            let (v, y, rest) = (
                panel.column_range(0..width),
                panel.column_range(width..2 * width),
                below.column_range(width..below.cols()),
            );
            driver.gemm(
                -T::ONE,
                y.input(),
                v.split_rows(width - 1).1.input().transposed(),
                T::ONE,
                rest,
            );
            let (store, driver) = driver.take(width, 2 * width);
            let block = driver.form(v.input(), tau.input(), store);
            driver.reflect(block, true, rest);
            driver.reflect(block, true, above.column_range(1..above.cols()).transposed());
        }
    }

    /// Reduces the first columns of `a`, which lies just below the diagonal. The reflectors are
    /// `I - V T V'`, and `panel` gets `V` and then `Y = A V T`.
    fn reduce_panel(&self, a: MatMut<'a, T>, panel: MatMut<'a, T>, tau: MatMut<T>) {
        let (m, width, kernels) = (a.rows(), tau.rows(), T::kernels());
        let (mut t, mut dots) = (vec![T::ZERO; width * width], vec![T::ZERO; width]);
        for j in 0..width {
            let (t, dots) =
                (Matrix::from_slice(&mut t, width, width), Vector::from_slice(&mut dots[..j]));
            let triangle = t.block(0..j, 0..j).triangle(Uplo::Upper);
            open([], [a.column_range(j..j + 1), panel, tau], |[], [x, panel, tau]| {
                let (x, earlier, v) = (x.column(0), panel.column_range(0..j), panel.column(j));
                if j > 0 {
                    kernels.gemv(
                        -T::ONE,
                        panel.column_range(width..width + j),
                        earlier.row(j - 1),
                        T::ONE,
                        x,
                    );
                    kernels.gemv(T::ONE, earlier.transposed(), x, T::ZERO, dots);
                    kernels.trmv(triangle, true, Diagonal::Stored, dots);
                    kernels.gemv(-T::ONE, earlier, dots, T::ONE, x);
                }
                t.set(j, j, kernels.make_reflector(x.part(j..m)));
                tau.set(j, 0, t.get(j, j));
                kernels.copy(x, v);
                kernels.apply_beta(T::ZERO, v.part(0..j));
                v.set(j, T::ONE);
            });
            let (rest, v) =
                (a.column_range(j + 1..m + 1).input(), panel.block(j..m, j..j + 1).input());
            let shares = Cuts::new(
                m - j,
                (m - j).div_ceil(self.blocking.shares(m - j, m)).next_multiple_of(8),
                8,
            );
            let (sums, _) = self.take_aligned(m, shares.count);
            self.team.for_each(shares.count, &|part| {
                let share = shares.get(part);
                for cols in Cuts::new(share.len(), self.blocking.tile_elements / m, 8).iter() {
                    let (beta, cols) = (
                        if cols.start == 0 { T::ZERO } else { T::ONE },
                        share.start + cols.start..share.start + cols.end,
                    );
                    open(
                        [rest.column_range(cols.clone()), v.row_range(cols)],
                        [sums.column_range(part..part + 1)],
                        |[a, v], [own]| {
                            kernels.gemv(T::ONE, a, v.column(0), beta, own.column(0));
                        },
                    );
                }
            });
            open([sums.input()], [panel], |[sums], [panel]| {
                let (tau, y, above) =
                    (t.get(j, j), panel.column(width + j), t.column(j).part(0..j));
                kernels.gemv(
                    tau,
                    sums,
                    Vector::from_slice(&mut vec![T::ONE; shares.count]),
                    T::ZERO,
                    y,
                );
                kernels.gemv(
                    -tau,
                    panel.block(j..m, 0..j).transposed(),
                    panel.column(j).part(j..m),
                    T::ZERO,
                    above,
                );
                kernels.gemv(T::ONE, panel.column_range(width..width + j), above, T::ONE, y);
                kernels.trmv(triangle, false, Diagonal::Stored, above);
            });
        }
    }
}
