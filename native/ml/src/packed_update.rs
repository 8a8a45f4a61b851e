//! Weighted outer products, added straight to packed storage.

use crate::{MlKernels, is_list, is_table};
use ferroblas_kernels::Triangle;
use ferroblas_kernels::lanes::Lanes;
use ferroblas_kernels::{Matrix, Uplo, Vector, View};
use std::mem::MaybeUninit;

/// With two vectors of rows, these sums fill the registers.
const COLUMNS: usize = 6;
/// Columns of A in each pass: a tile's weighted rows then stay in the first cache.
const DEPTH: usize = 64;

impl MlKernels {
    /// `upper += a * diag(weights) * a'`
    pub fn sprk(self, a: Matrix<f64>, weights: Vector<f64>, upper: Triangle<f64>) {
        assert!(is_table(a, upper.order(), a.cols()) && is_list(weights, a.cols()));
        assert!(upper.uplo() == Uplo::Upper);
        compiled!(self, V: Double, update::<V>(a, weights, upper));
    }
}

/// # Safety
/// The CPU has `V`'s instruction set. `a` has contiguous columns, a weight for each, and as many
/// rows as the triangle.
#[inline(always)]
unsafe fn update<V: Lanes<Real = f64>>(a: Matrix<f64>, weights: Vector<f64>, upper: Triangle<f64>) {
    let mut weighted = [MaybeUninit::<[V; 2]>::uninit(); DEPTH];
    let n = a.rows();
    for first in (0..a.cols()).step_by(DEPTH) {
        let depth = DEPTH.min(a.cols() - first);
        for top in (0..n).step_by(2 * V::COUNT) {
            let masks = masks::<V>(n - top);
            for p in 0..depth {
                let (from, weight) = (a.at(top, first + p), V::splat(*weights.at(first + p)));
                weighted[p].write([
                    V::load_masked(from, masks[0]).mul(weight),
                    V::load_masked(from.wrapping_add(V::COUNT), masks[1]).mul(weight),
                ]);
            }
            for left in (top..n).step_by(COLUMNS) {
                let sums = tile::<V>(weighted.as_ptr().cast(), depth, a, first, left);
                for j in 0..COLUMNS {
                    if left + j < n {
                        add_column::<V>(sums[j], upper.at(top, left + j), left + j + 1 - top);
                    }
                }
            }
        }
    }
}

/// # Safety
/// The CPU has `V`'s instruction set. `weighted` has `depth` entries, and `a` has that many columns
/// from `first`.
#[inline(always)]
unsafe fn tile<V: Lanes<Real = f64>>(
    weighted: *const [V; 2],
    depth: usize,
    a: Matrix<f64>,
    first: usize,
    left: usize,
) -> [[V; 2]; COLUMNS] {
    // Past the edge the last row is repeated, and its sums are dropped.
    let mut rows = [0; COLUMNS];
    for j in 0..COLUMNS {
        rows[j] = (left + j).min(a.rows() - 1);
    }
    let mut sums = [[V::zero(); 2]; COLUMNS];
    for p in 0..depth {
        let ([low, high], column) = (*weighted.add(p), a.at(0, first + p));
        for j in 0..COLUMNS {
            let factor = V::splat(*column.add(rows[j]));
            sums[j] = [low.mul_add(factor, sums[j][0]), high.mul_add(factor, sums[j][1])];
        }
    }
    sums
}

/// # Safety
/// The CPU has `V`'s instruction set. `to` has `len` elements.
#[inline(always)]
unsafe fn add_column<V: Lanes<Real = f64>>(sums: [V; 2], to: *mut f64, len: usize) {
    for v in 0..2 {
        let (to, left) = (to.wrapping_add(v * V::COUNT), len.saturating_sub(v * V::COUNT));
        if left >= V::COUNT {
            V::load(to).add(sums[v]).store(to);
        } else if left > 0 {
            let mask = V::first(left);
            V::load_masked(to, mask).add(sums[v]).store_masked(to, mask);
        }
    }
}

/// # Safety
/// The CPU has `V`'s instruction set.
#[inline(always)]
pub(crate) unsafe fn masks<V: Lanes>(len: usize) -> [V::Mask; 2] {
    [V::first(len.min(V::COUNT)), V::first(len.saturating_sub(V::COUNT).min(V::COUNT))]
}
