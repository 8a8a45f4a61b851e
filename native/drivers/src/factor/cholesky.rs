//! Cholesky's factorisation, in full or packed storage. An upper triangle is the transpose of a lower.

use crate::driver::Driver;
use crate::storage::tiles::open;
use crate::{MatMut, Real};
use ferroblas_kernels::{Failure, Update, Uplo, View, halves};

impl<'a, T: Real> Driver<'a, T> {
    pub(crate) fn cholesky(&self, lower: MatMut<'a, T>) -> Result<(), Failure> {
        let n = lower.rows();
        let panels = self.panels_for(n);
        self.look_ahead(
            panels,
            n,
            0,
            |driver, index| {
                let cols = panels.get(index);
                halves::factor_cholesky_panel(driver, lower.block(cols.start..n, cols))
            },
            |driver, index, cols| {
                let below = lower.block(cols.start..n, panels.get(index)).input();
                let update = Update { uplo: Some(Uplo::Lower), ..Update::new(-T::ONE, T::ONE) };
                let beside = below.row_range(0..cols.len()).transposed();
                driver.multiply(update, below, beside, lower.block(cols.start..n, cols));
            },
        )
    }

    pub(crate) fn factor_diagonal_block(&self, lower: MatMut<'a, T>) -> Result<(), Failure> {
        if lower.rows() > self.blocking.leaf {
            return halves::potrf(self, self.blocking.middle(lower.rows()), lower);
        }
        open([], [lower], |[], [lower]| T::kernels().potrf(lower, Uplo::Lower))
    }
}
