//! LU with row pivoting. Every row sees the same operations in the same order, so that equal rows
//! cancel exactly and the matrix is reported as singular.

use crate::cuts::Cuts;
use crate::driver::{Driver, Pivots};
use crate::storage::tiles::open;
use crate::{MatMut, Real};
use ferroblas_kernels::halves::{self, Engine};
use ferroblas_kernels::{Failure, Order, Vector, View};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

/// An interchange takes as long as this many operations, since it waits for memory.
const FLOPS_PER_INTERCHANGE: usize = 128;

impl<'a, T: Real> Driver<'a, T> {
    /// A zero pivot is reported after the factorisation is complete.
    pub(crate) fn lu(&self, a: MatMut<'a, T>, pivots: Pivots<'a>) -> Result<(), Failure> {
        let (m, panels) = (a.rows(), self.panels_for(pivots.len()));
        let panel = |index| a.block(panels.get(index).start..m, panels.get(index));
        let singular = OnceLock::new();
        // Until the end, each panel's pivots count from its own first row.
        self.look_ahead(
            panels,
            a.cols(),
            0,
            |driver, index| {
                if let Err(failure) =
                    driver.factor_lu_panel(panel(index), &pivots[panels.get(index)])
                {
                    singular.get_or_init(|| failure.after(panels.get(index).start));
                }
                Ok(())
            },
            |driver, index, cols| {
                let rest = a.block(panels.get(index).start..m, cols);
                halves::update_by_lu_panel(
                    driver,
                    panel(index).input(),
                    &pivots[panels.get(index)],
                    rest,
                );
            },
        )?;
        // Each column takes all the later panels' interchanges at once, while it is in the cache.
        for cols in panels.iter().rev() {
            let later = &pivots[cols.end..];
            self.interchange_rows(a.block(cols.end..m, cols.clone()), later, Order::Forward);
            Self::add_to_pivots(later, cols.len());
        }
        singular.into_inner().map_or(Ok(()), Err)
    }

    /// For a matrix that is at least as high as it is wide.
    pub(crate) fn factor_lu_panel(
        &self,
        a: MatMut<'a, T>,
        pivots: Pivots<'a>,
    ) -> Result<(), Failure> {
        let (m, n) = (a.rows(), a.cols());
        if n <= self.blocking.panel_leaf && m * n <= self.blocking.tile_elements {
            // SAFETY: no other task has this panel's pivots yet.
            return open([], [a], |[], [a]| T::kernels().getrf(a, unsafe { as_vector(pivots) }));
        }
        if n == 1 {
            return self.factor_long_column(a, pivots);
        }
        let at = self.blocking.middle(n);
        let left = self.factor_lu_panel(a.column_range(0..at), &pivots[..at]);
        left.and(halves::finish_getrf(self, at, a, pivots))
    }

    pub(crate) fn interchange_rows(&self, a: MatMut<T>, pivots: Pivots, order: Order) {
        if pivots.is_empty() {
            return;
        }
        let mut width =
            self.blocking.lines_per_task(a.cols(), pivots.len() * FLOPS_PER_INTERCHANGE).max(16);
        if !a.input().is_pinnable() {
            width = width.min(self.blocking.tile_elements / a.rows());
        }
        self.for_each(Cuts::new(a.cols(), width, width.clamp(1, 4)), |cols| {
            open([], [a.column_range(cols)], |[], [a]| {
                // SAFETY: these pivots are only read now.
                T::kernels().laswp(a, unsafe { as_vector(pivots) }, order)
            });
        });
    }

    /// For a column that is too long for one task.
    fn factor_long_column(&self, a: MatMut<T>, pivots: Pivots) -> Result<(), Failure> {
        let pieces = Cuts::new(a.rows(), self.blocking.tile_elements, 1);
        let largest = pieces.iter().map(|rows| {
            open([a.row_range(rows.clone()).input()], [], |[piece], []| {
                let i = T::kernels().iamax(piece.column(0));
                (rows.start + i, piece.get(i, 0))
            })
        });
        let (row, pivot) = largest
            .reduce(|best, next| if next.1.abs() > best.1.abs() { next } else { best })
            .expect("it has rows");
        pivots[0].store(row as i32 + 1, Relaxed);
        if pivot == T::ZERO {
            return Err(Failure { column: 0 });
        }
        if row > 0 {
            open([], [a.row_range(0..1), a.row_range(row..row + 1)], |[], [first, other]| {
                T::kernels().swap(first.column(0), other.column(0));
            });
        }
        let below = a.row_range(1..a.rows());
        self.for_each_tile(below.input(), |rows, _| {
            open([], [below.row_range(rows)], |[], [piece]| {
                (0..piece.rows()).for_each(|i| piece.set(i, 0, piece.get(i, 0) / pivot));
            });
        });
        Ok(())
    }
}

/// # Safety
/// No task uses these pivots while another writes them.
unsafe fn as_vector(pivots: Pivots<'_>) -> Vector<'_, i32> {
    // SAFETY: an atomic has the layout of its integer, and may be written through a shared reference.
    unsafe { Vector::new(pivots.as_ptr().cast_mut().cast(), pivots.len(), 1) }
}
