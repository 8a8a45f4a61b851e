//! The first of two stages in reducing a symmetric matrix: to a band, by matrix products alone
//! (Bischof, Lang and Sun, 2000). `bulges` is the second.

use crate::cuts::Cuts;
use crate::driver::Driver;
use crate::factor::qr;
use crate::{Blocking, MatMut, Real};
use ferroblas_kernels::halves::Engine;
use ferroblas_kernels::{Update, Uplo, View};

fn panel_spare(blocking: &Blocking, order: usize, width: usize) -> usize {
    qr::needs(blocking, width, [order, width]).spare
}

pub(super) fn spare(blocking: &Blocking, order: usize, width: usize) -> usize {
    (3 * order.next_multiple_of(16) + 3 * width) * width + 2 * panel_spare(blocking, order, width)
}

impl<'a, T: Real> Driver<'a, T> {
    /// Leaves `width` diagonals below the main one, and from the last of them on reflectors in QR's
    /// format. `tau` has one element for each, and begins as zeros.
    pub(super) fn reduce_to_band(&self, lower: MatMut<'a, T>, width: usize, tau: MatMut<'a, T>) {
        let n = lower.rows();
        let panels = Cuts::new((n - width - 1).next_multiple_of(width), width, width);
        let panel = |index: usize| {
            let cols = panels.get(index);
            (
                lower.block(cols.end..n, cols.clone()),
                tau.row_range(cols.start..cols.end.min(n - width)),
            )
        };
        let (room, driver) = self.take_aligned(n, 3 * width);
        let outcome = driver.look_ahead(
            panels,
            n,
            panel_spare(self.blocking, n, width),
            |driver, index| {
                let (a, tau) = panel(index);
                driver.geqrf(a, tau);
                Ok(())
            },
            |driver, index, cols| {
                let ((a, tau), start) = (panel(index), panels.get(index).end);
                let count = tau.rows();
                // The update is `V W' + W V'`. `V` stands twice, so that this is one product.
                let both = room.block(0..n - start, 0..3 * count);
                if cols.start == start {
                    driver.find_update(
                        lower.quarters(start)[3],
                        a.column_range(0..count),
                        tau,
                        both,
                    );
                }
                let both = both.row_range(cols.start - start..n - start).input();
                let right = both.block(0..cols.len(), count..3 * count).transposed();
                let update = Update { uplo: Some(Uplo::Lower), ..Update::new(-T::ONE, T::ONE) };
                driver.multiply(
                    update,
                    both.column_range(0..2 * count),
                    right,
                    lower.block(cols.start..n, cols),
                );
            },
        );
        outcome.expect("QR has no pivot that could fail");
    }

    fn find_update(
        &self,
        a: MatMut<'a, T>,
        reflectors: MatMut<'a, T>,
        tau: MatMut<T>,
        room: MatMut<'a, T>,
    ) {
        let count = tau.rows();
        let [v, w, third] =
            [0, 1, 2].map(|part| room.column_range(part * count..(part + 1) * count));
        let (store, driver) = self.take(count, 3 * count);
        let t = driver.write_out(driver.form(reflectors.input(), tau.input(), store), v);
        let (y, inner) = (third.input(), store.column_range(2 * count..3 * count));
        driver.gemm(T::ONE, v.input(), t, T::ZERO, third);
        driver.symm(T::ONE, a.input(), Uplo::Lower, y, T::ZERO, w);
        driver.gemm(T::ONE, y.transposed(), w.input(), T::ZERO, inner);
        driver.gemm(T::from_f64(-0.5), v.input(), inner.input(), T::ONE, w);
        driver.copy(v.input(), third);
    }
}
