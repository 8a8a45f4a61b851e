//! One double-shift QR sweep over a Hessenberg matrix.

use crate::lanes::Lanes;
use crate::real::Real;
use crate::reflector::{Reflector, make_carefully};
use crate::view::{Matrix, Vector};
use std::ops::Range;

pub(crate) struct Sweep<'a, T> {
    /// Padded to whole vectors, with a spare row and column of zeros.
    pub h: Matrix<'a, T>,
    /// The first row of each reflector.
    pub steps: Range<usize>,
    /// The end of the unreduced block.
    pub end: usize,
    /// Whether the block goes on above the first step.
    pub starts_inside: bool,
    /// The first column of the shifted matrix's product, up to a factor. None if the bulge is in
    /// `h` already.
    pub bulge: Option<[T; 3]>,
    /// The first row and the end of the columns that are kept up to date. The row is negative where
    /// the Schur vectors lie above `h`, in the same columns.
    pub top: isize,
    pub right: usize,
}

/// # Safety
/// The CPU has `V`'s instruction set, and the sweep lies in a matrix that is padded as [`Sweep`] says.
pub(crate) unsafe fn chase<V: Lanes>(sweep: &Sweep<V::Real>) {
    enabled!(V, {
        let Sweep { h, steps: Range { start, end: stop }, end, top, right, .. } = *sweep;
        let (h, zero) = (Matrix::new(h.ptr, h.rows, h.cols, h.col_stride as usize), V::Real::ZERO);
        let top = top & !(V::COUNT as isize - 1);
        for k in start..stop {
            let entering = if k == start { sweep.bulge } else { None };
            let mut x = if let Some(bulge) = entering {
                bulge
            } else {
                [*h.at(k, k - 1), *h.at(k + 1, k - 1), *h.at(k + 2, k - 1)]
            };
            let rest = x[1] * x[1] + x[2] * x[2];
            let squares = V::scalar_mul_add(x[0], x[0], rest);
            let tau = if rest.is_moderate() && squares.is_moderate() {
                let Reflector { image, tau, scale } = Reflector::new(x[0], squares.sqrt());
                x = [image, x[1] * scale, x[2] * scale];
                tau
            } else {
                let mut copy = x;
                let tau = make_carefully(Vector::from_slice(&mut copy));
                x = copy;
                tau
            };
            if entering.is_none() {
                (*h.at(k, k - 1), *h.at(k + 1, k - 1), *h.at(k + 2, k - 1)) = (x[0], zero, zero);
            } else if sweep.starts_inside {
                *h.at(k, k - 1) = *h.at(k, k - 1) * (V::Real::ONE - tau);
            }
            let amounts = [-tau, -tau * x[1], -tau * x[2]];
            for j in k..right {
                let (at, mut column) = (h.at(k, j), h.at(k, j).cast::<[V::Real; 3]>().read());
                let sum = V::scalar_mul_add(
                    x[2],
                    column[2],
                    V::scalar_mul_add(x[1], column[1], column[0]),
                );
                for i in 0..3 {
                    column[i] = V::scalar_mul_add(sum, amounts[i], column[i]);
                }
                at.cast::<[V::Real; 3]>().write(column);
            }
            // From the top, so that the stores above have arrived when their rows are loaded.
            let (columns, mut i) = ([h.at(0, k), h.at(0, k + 1), h.at(0, k + 2)], top);
            while i < end.min(k + 4) as isize {
                let row = [
                    V::load(columns[0].offset(i)),
                    V::load(columns[1].offset(i)),
                    V::load(columns[2].offset(i)),
                ];
                let sum = row[2].mul_add(V::splat(x[2]), row[1].mul_add(V::splat(x[1]), row[0]));
                for c in 0..3 {
                    sum.mul_add(V::splat(amounts[c]), row[c]).store(columns[c].offset(i));
                }
                i += V::COUNT as isize;
            }
        }
    })
}
