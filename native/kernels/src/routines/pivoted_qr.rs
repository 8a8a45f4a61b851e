//! QR that always takes the longest remaining column next.

use crate::declined::Declined;
use crate::real::Real;
use crate::table::Kernels;
use crate::view::{Matrix, Vector, View};
use crate::workspace::WorkMatrix;

impl<T: Real> Kernels<T> {
    /// `order` gets the columns' first places, from 1. Declines if it marks any column as fixed.
    pub fn geqp3(&self, a: Matrix<T>, order: Vector<i32>, tau: Vector<T>) -> Result<(), Declined> {
        assert!(a.row_stride == 1 && order.len == a.cols && tau.len == a.rows.min(a.cols));
        if (0..order.len).any(|j| order.get(j) != 0) {
            return Err(Declined::UnsupportedOptions);
        }
        self.with_workspace([WorkMatrix::Unset(a.cols, 3)], |[lengths]| {
            // Each column's norm when it was last measured, the share of its square that is left,
            // and the norm of what is left.
            let [measured, share, left] = [0, 1, 2].map(|c| lengths.column(c));
            let measure = |j: usize, first_row: usize| {
                measured.set(j, self.nrm2(a.column(j).part(first_row..a.rows)));
                share.set(j, T::ONE);
                left.set(j, measured.get(j));
            };
            for j in 0..a.cols {
                order.set(j, j as i32 + 1);
                measure(j, 0);
            }
            // Below this share, half of the digits have cancelled.
            let least_share = T::ROUNDING.sqrt();
            for j in 0..tau.len {
                let best = j + self.short_iamax(left.part(j..a.cols));
                if best != j {
                    self.swap(a.column(j), a.column(best));
                    self.swap(lengths.row(j), lengths.row(best));
                    order.swap(j, best);
                }
                let (x, rest) = (a.column(j).part(j..a.rows), a.block(j..a.rows, j + 1..a.cols));
                tau.set(j, self.make_reflector(x));
                if tau.get(j) != T::ZERO && !rest.is_empty() {
                    let image = x.get(0);
                    x.set(0, T::ONE);
                    // SAFETY: both have contiguous columns of one length.
                    unsafe { (self.loops.apply_reflector)(x, tau.get(j), rest) };
                    x.set(0, image);
                }
                for c in (j + 1..a.cols).filter(|&c| j + 1 < tau.len && measured.get(c) != T::ZERO)
                {
                    let taken = a.get(j, c) / measured.get(c);
                    share.set(c, share.get(c) - taken * taken);
                    if share.get(c) <= least_share {
                        measure(c, j + 1);
                    } else {
                        left.set(c, measured.get(c) * share.get(c).sqrt());
                    }
                }
            }
            Ok(())
        })
    }
}
