//! Distances from a Gaussian's mean, through a triangular factor of its precision.

use crate::packed_update::masks;
use crate::{MlKernels, is_list, is_table};
use ferroblas_kernels::lanes::Lanes;
use ferroblas_kernels::{Matrix, Vector, View};

/// With two vectors of the factor's rows, this many points' sums fill the registers.
const POINTS: usize = 6;

impl MlKernels {
    /// The squared norm of `r * x - c` for each column `x` of `points`. `factor` is `r`, which is upper
    /// triangular with its zeros stored, and then `c` as one more column.
    pub fn mahalanobis(self, factor: Matrix<f64>, points: Matrix<f64>, squares: Vector<f64>) {
        let n = points.rows();
        assert!(is_table(factor, n, n + 1) && is_table(points, n, squares.len()));
        assert!(is_list(squares, points.cols()));
        compiled!(self, V: Double, measure::<V>(factor, points, squares.as_ptr()));
    }
}

/// # Safety
/// The CPU has `V`'s instruction set. The matrices have the shapes that the method above checks,
/// and `squares` has an element for each point.
#[inline(always)]
unsafe fn measure<V: Lanes<Real = f64>>(
    factor: Matrix<f64>,
    points: Matrix<f64>,
    squares: *mut f64,
) {
    let (n, count) = (points.rows(), points.cols());
    squares.write_bytes(0, count);
    for top in (0..n).step_by(2 * V::COUNT) {
        let masks = masks::<V>(n - top);
        for first in (0..count).step_by(POINTS) {
            // Past the end the last point is repeated, and its sums are dropped.
            let mut columns = [points.at(0, 0); POINTS];
            for j in 0..POINTS {
                columns[j] = points.at(0, (first + j).min(count - 1));
            }
            let mut sums = [read::<V>(factor.at(top, n), masks); POINTS];
            for p in top..n {
                let [low, high] = read::<V>(factor.at(top, p), masks);
                for j in 0..POINTS {
                    let x = V::splat(*columns[j].add(p));
                    sums[j] = [low.neg_mul_add(x, sums[j][0]), high.neg_mul_add(x, sums[j][1])];
                }
            }
            for j in 0..POINTS {
                let [low, high] = sums[j];
                if first + j < count {
                    *squares.add(first + j) += low.mul_add(low, high.mul(high)).sum();
                }
            }
        }
    }
}

/// # Safety
/// The CPU has `V`'s instruction set. The masked lanes of the two vectors at `from` are readable.
#[inline(always)]
unsafe fn read<V: Lanes<Real = f64>>(from: *const f64, masks: [V::Mask; 2]) -> [V; 2] {
    [V::load_masked(from, masks[0]), V::load_masked(from.wrapping_add(V::COUNT), masks[1])]
}
