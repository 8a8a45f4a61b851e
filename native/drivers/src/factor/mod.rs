//! The factorisations, their solves and their inverses.

mod cholesky;
pub mod inverse;
pub mod least_squares;
mod lu;
pub mod qr;
pub mod reflectors;

use crate::cuts::Cuts;
use crate::driver::Driver;
use crate::{Blocking, Real};
use ferroblas_kernels::Failure;
use std::ops::Range;
use std::sync::OnceLock;

impl<T: Real> Driver<'_, T> {
    /// Factors one panel after another, and updates the columns after each, up to `end`.
    ///
    /// A panel has little work to share, so it is factored while the one before still updates the
    /// columns beyond it. Both closures get the panel's index, and `factor` has `panel_spare`
    /// elements of workspace.
    pub(crate) fn look_ahead(
        &self,
        panels: Cuts,
        end: usize,
        panel_spare: usize,
        factor: impl Fn(&Self, usize) -> Result<(), Failure> + Sync,
        update: impl Fn(&Self, usize, Range<usize>) + Sync,
    ) -> Result<(), Failure> {
        let (spare, rest) = self.spare.split(panel_spare);
        let (few, many) = self.panels.split(self.blocking);
        let factoring = Self { spare, panels: few, ..*self };
        let updating = Self { spare: rest, panels: many, ..*self };
        let failure = OnceLock::new();
        for index in 0..panels.count {
            let cols = panels.get(index);
            if index > 0 {
                update(&updating, index - 1, cols.clone());
            }
            let has_rest = index > 0 && cols.end < end;
            self.team.for_each(1 + usize::from(has_rest), &|part| match part {
                0 => {
                    _ = factor(&factoring, index)
                        .map_err(|failed| failure.set(failed.after(cols.start)))
                }
                _ => update(&updating, index - 1, cols.end..end),
            });
            if let Some(&failure) = failure.get() {
                return Err(failure);
            }
            if index + 1 == panels.count && cols.end < end {
                update(&updating, index, cols.end..end);
            }
        }
        Ok(())
    }

    fn blocks_of(&self, steps: usize, width: usize) -> Cuts {
        Cuts::new(steps, width, self.blocking.panel_leaf.min(width).max(1))
    }

    /// The panels of an LU or Cholesky factorisation with that many steps.
    fn panels_for(&self, steps: usize) -> Cuts {
        self.blocks_of(steps, panel_width(self.blocking, steps, self.blocking.panel))
    }
}

/// Wider panels make better products, and narrower ones leave less to a single thread.
fn panel_width(blocking: &Blocking, steps: usize, widest: usize) -> usize {
    (steps / 8).clamp(widest / 4, widest).next_multiple_of(blocking.grain)
}
