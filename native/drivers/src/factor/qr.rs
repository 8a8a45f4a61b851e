//! Householder QR in LAPACK's format, and the uses of its `Q`. LQ is the QR of the transpose.

use super::reflectors::{Reflectors, spare_for};
use crate::cuts::{Cuts, in_turn};
use crate::driver::Driver;
use crate::storage::tiles::{open, with_temporary};
use crate::workspace::Needs;
use crate::{Blocking, MatMut, MatRef, Real};
use ferroblas_kernels::halves::Engine;
use ferroblas_kernels::{Reflector, View};

/// The most reflectors in a block, out of that many, where no matrix has a longer side than `longest`.
/// The work beside the two products grows with this number's square.
fn block_size(blocking: &Blocking, reflectors: usize, longest: usize) -> usize {
    super::panel_width(blocking, (2 * reflectors).min(longest / 2), blocking.reflectors)
        .min(reflectors)
}

/// What factoring a panel of that width takes: the store and the work of one half.
fn panel_spare(blocking: &Blocking, width: usize) -> usize {
    2 * width * width + spare_for(blocking, width, width)
}

/// The workspace of any routine here, for that many reflectors and a matrix to apply them to.
pub(crate) fn needs(blocking: &Blocking, reflectors: usize, [rows, cols]: [usize; 2]) -> Needs {
    let size = block_size(blocking, reflectors, rows.max(cols));
    Needs {
        spare: 4 * size * size + panel_spare(blocking, size) + spare_for(blocking, size, cols),
        packs: true,
        ..Needs::default()
    }
}

impl<'a, T: Real> Driver<'a, T> {
    pub(crate) fn geqrf(&self, a: MatMut<'a, T>, tau: MatMut<'a, T>) {
        self.geqrf_beside(a, tau, a.column_range(0..0));
    }

    /// Also multiplies `b` by the transpose of `Q`, as if it were further columns of `a`.
    pub(super) fn geqrf_beside(&self, a: MatMut<'a, T>, tau: MatMut<'a, T>, b: MatMut<'a, T>) {
        let (n, end) = (a.cols(), a.cols() + b.cols());
        let size = block_size(self.blocking, tau.rows(), a.rows().max(n));
        let (panels, (stores, driver)) =
            (self.blocks_of(tau.rows(), size), self.take(size, 4 * size));
        let panel = |index| a.block(panels.get(index).start..a.rows(), panels.get(index));
        // One block is applied while the next is formed.
        let store = |index: usize| stores.column_range(index % 2 * 2 * size..4 * size);
        let outcome = driver.look_ahead(
            panels,
            end,
            panel_spare(self.blocking, size),
            |driver, index| {
                let tau = tau.row_range(panels.get(index));
                driver.factor_qr_panel(panel(index), tau);
                if panels.get(index).end < end {
                    driver.form(panel(index).input(), tau.input(), store(index));
                }
                Ok(())
            },
            |driver, index, cols| {
                let block = Reflectors::in_store(panel(index).input(), store(index));
                let rows = panels.get(index).start..a.rows();
                driver.reflect(
                    block,
                    true,
                    a.block(rows.clone(), cols.start.min(n)..cols.end.min(n)),
                );
                driver.reflect(
                    block,
                    true,
                    b.block(rows, cols.start.max(n) - n..cols.end.max(n) - n),
                );
            },
        );
        outcome.expect("QR has no pivot that could fail");
    }

    /// `c = Q * c`, or the same with `Q` transposed.
    pub(crate) fn ormqr(
        &self,
        a: MatRef<'a, T>,
        tau: MatRef<T>,
        transposed: bool,
        c: MatMut<'a, T>,
    ) {
        // Forming a block costs as much as applying it to a quarter as many columns as it has.
        let size = block_size(self.blocking, tau.rows(), c.rows().max(c.cols()))
            .min(c.cols().max(self.blocking.panel_leaf));
        let (store, driver) = self.take(size, 2 * size);
        for cols in in_turn(self.blocks_of(tau.rows(), size), transposed) {
            let rows = cols.start..a.rows();
            let block =
                driver.form(a.block(rows.clone(), cols.clone()), tau.row_range(cols), store);
            driver.reflect(block, transposed, c.row_range(rows));
        }
    }

    /// Overwrites the reflectors in `a` with the first columns of their product `Q`.
    pub(crate) fn orgqr(&self, a: MatMut<'a, T>, tau: MatRef<T>) {
        let (m, n, k) = (a.rows(), a.cols(), tau.rows());
        self.apply_beta_to_matrix(T::ZERO, a.column_range(k..n));
        for j in k..n {
            open([], [a.block(j..j + 1, j..j + 1)], |[], [one]| one.set(0, 0, T::ONE));
        }
        let size = block_size(self.blocking, k, m);
        let (store, driver) = self.take(size, 2 * size);
        for cols in self.blocks_of(k, size).iter().rev() {
            let (above, v) = a.column_range(cols.clone()).split_rows(cols.start);
            let block = driver.form(v.input(), tau.row_range(cols.clone()), store);
            driver.reflect(block, false, a.block(cols.start..m, cols.end..n));
            driver.expand(block, v);
            driver.apply_beta_to_matrix(T::ZERO, above);
        }
    }

    fn factor_qr_panel(&self, a: MatMut<'a, T>, tau: MatMut<'a, T>) {
        let (m, n, kernels) = (a.rows(), a.cols(), T::kernels());
        if n <= self.blocking.panel_leaf && m * n <= self.blocking.tile_elements {
            let is_transposed = a.input().is_transposed();
            return open([], [a, tau], |[], [a, tau]| match is_transposed {
                false => kernels.geqrf(a, tau.column(0)),
                true => with_temporary(m, n, |copy| {
                    kernels.copy_matrix(a, copy);
                    kernels.geqrf(copy, tau.column(0));
                    kernels.copy_matrix(copy, a);
                }),
            });
        }
        if n == 1 {
            return self.reflect_long_column(a, tau);
        }
        let at = self.blocking.middle(n);
        let ((first, second), left) = (tau.split_rows(at), a.column_range(0..at));
        self.factor_qr_panel(left, first);
        let (store, driver) = self.take(at, 2 * at);
        driver.reflect(
            driver.form(left.input(), first.input(), store),
            true,
            a.column_range(at..n),
        );
        self.factor_qr_panel(a.block(at..m, at..n), second);
    }

    /// For a column that is too long for one task.
    fn reflect_long_column(&self, x: MatMut<'a, T>, tau: MatMut<T>) {
        let (head, tail) = x.split_rows(1);
        let norm = |x: MatMut<T>| {
            let pieces = Cuts::new(x.rows(), self.blocking.tile_elements, 1).iter();
            let norms = pieces.map(|rows| {
                open([x.row_range(rows).input()], [], |[x], []| T::kernels().nrm2(x.column(0)))
            });
            norms.map(Into::into).fold(0.0, f64::hypot)
        };
        let first = || open([head.input()], [], |[head], []| head.get(0, 0));
        let rest = norm(tail);
        if rest == 0.0 {
            return self.apply_beta_to_matrix(T::ZERO, tau);
        }
        let (mut length, mut unit) = (T::from_f64(rest.hypot(first().into())), T::ONE);
        if !length.is_moderate() {
            unit = if length < T::ONE { T::HUGE } else { T::TINY };
            self.apply_beta_to_matrix(unit, x);
            length = T::from_f64(norm(x));
        }
        let reflector = Reflector::new(first(), length);
        self.apply_beta_to_matrix(reflector.scale, tail);
        open([], [head, tau], |[], [head, tau]| {
            head.set(0, 0, reflector.image / unit);
            tau.set(0, 0, reflector.tau);
        });
    }
}
