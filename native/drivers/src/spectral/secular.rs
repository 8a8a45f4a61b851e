//! The merge of divide and conquer: the eigenvalues of a diagonal matrix plus `z * transpose(z)`, or
//! the singular values of a diagonal matrix whose first row is `z`. It is always in double precision.

use crate::Side;
use ferroblas_kernels::{HasKernels, Root, Vector};
use std::ops::Range;

/// After so many interpolations, every second step bisects, which bounds their number.
const TRUSTED_STEPS: usize = 12;

/// The equation `1 + sum(weight / (pole - root)) = 0`. The poles ascend, and no two are equal.
pub(super) struct Equation {
    pub poles: Vec<f64>,
    /// The squares of `z`, none of them zero.
    pub weights: Vec<f64>,
    pub squared: bool,
}

impl Equation {
    /// The root above pole `j`. Each step solves a model that has only the two nearest poles, after
    /// Li, "Solving Secular Equations Stably and Efficiently" (1993).
    pub fn root(&self, j: usize) -> Root<f64> {
        let (Self { poles, weights, squared }, kernels) = (self, f64::kernels());
        let at = |pole: usize, offset| Root { pole: poles[pole], offset, squared: *squared };
        let (count, is_last) = (poles.len(), j + 1 == poles.len());
        if count == 1 {
            return at(0, weights[0]);
        }
        let low = j.min(count - 2);
        let farther = |root| {
            [0..low, low + 2..count]
                .map(|part| kernels.secular_sums(root, &poles[part.clone()], &weights[part]))
        };
        let reach =
            if is_last { weights.iter().sum() } else { at(j, 0.0).distance(poles[j + 1]) / 2.0 };
        let mut sums = farther(at(j, reach));
        let is_nearer_below =
            is_last || 1.0 + sums[0][0] + sums[1][0] + (weights[j + 1] - weights[j]) / reach >= 0.0;
        // `x` is the root's distance from the nearer pole. The function, times `sign`, grows with it.
        let (near, sign) = if is_nearer_below { (j, 1.0) } else { (j + 1, -1.0) };
        let other = 2 * low + 1 - near;
        let gap = sign * at(near, 0.0).distance(poles[other]);
        let (mut x, mut bracket) =
            (reach, [f64::MIN_POSITIVE, if is_last { 2.0 * reach } else { reach }]);
        let (mut last_value, mut keeps_weight) = (f64::INFINITY, true);
        for step in 0.. {
            let [[below, below_slope], [above, above_slope]] = sums;
            let terms = [-weights[near] / x, weights[other] / (gap - x)];
            let rest = sign * (1.0 + below + above);
            let value = rest + terms[0] + terms[1];
            let size = 1.0 + above - below - terms[0] + terms[1].abs();
            bracket[usize::from(value > 0.0)] = x;
            let is_open = bracket[1] - bracket[0] > 2.0 * f64::EPSILON * bracket[1];
            if !(value.abs() > 2.0 * f64::EPSILON * size && is_open) {
                break;
            }
            // The farther poles' slope goes to the other pole, or each side's to the pole on that side.
            keeps_weight ^= value.abs() > 0.1 * last_value;
            let [near_slope, other_slope] = match (keeps_weight || is_last, is_nearer_below) {
                _ if step == 0 => [0.0, 0.0],
                (true, _) => [0.0, below_slope + above_slope],
                (false, true) => [below_slope, above_slope],
                (false, false) => [above_slope, below_slope],
            };
            let next = solve_model(
                rest + near_slope * x - other_slope * (gap - x),
                weights[near] + near_slope * x * x,
                weights[other] + other_slope * (gap - x) * (gap - x),
                gap,
            );
            let is_trusted = step < TRUSTED_STEPS || step % 2 == 0;
            x = match bracket[0] < next && next < bracket[1] && is_trusted {
                true => next,
                false => f64::from_bits(bracket[0].to_bits().midpoint(bracket[1].to_bits())),
            };
            (sums, last_value) = (farther(at(near, sign * x)), value.abs());
        }
        at(near, sign * x)
    }

    /// These magnitudes of the `z` for which the computed roots are exact. Vectors that are made from
    /// it are orthogonal, however close the roots (Gu and Eisenstat, 1995).
    pub fn exact_z(&self, roots: &[Root<f64>], rows: Range<usize>) -> Vec<f64> {
        let (last, poles) = (roots.len() - 1, &self.poles[rows.clone()]);
        let mut squares = Vec::from_iter(poles.iter().map(|&pole| -roots[last].distance(pole)));
        for (j, &root) in roots[..last].iter().enumerate() {
            // Each root is paired with its neighbour on the far side, so no ratio exceeds one.
            let at = (j + 1).clamp(rows.start, rows.end) - rows.start;
            for (part, other) in [(0..at, j + 1), (at..rows.len(), j)] {
                f64::kernels().multiply_by_ratios(
                    root,
                    self.poles[other],
                    &poles[part.clone()],
                    &mut squares[part],
                );
            }
        }
        squares.into_iter().map(f64::sqrt).collect()
    }
}

/// The least positive root of `constant - near / x + other / (gap - x)`.
fn solve_model(constant: f64, near: f64, other: f64, gap: f64) -> f64 {
    let sum = constant * gap + near + other;
    let root = ((constant * gap - near + other).powi(2) + 4.0 * near * other).sqrt().copysign(gap);
    if (sum > 0.0) == (gap > 0.0) {
        2.0 * near * gap / (sum + root)
    } else {
        (sum - root) / (2.0 * constant)
    }
}

/// The vectors of a solved equation, in O(n) numbers.
pub(super) struct Solution {
    pub poles: Vec<f64>,
    pub z: Vec<f64>,
    pub roots: Vec<Root<f64>>,
}

impl Solution {
    /// Fills `vector` with a multiple of that root's, and returns the factor that gives it length one.
    pub fn vector(&self, side: Side, j: usize, vector: &mut [f64]) -> f64 {
        let (root, kernels) = (self.roots[j], f64::kernels());
        vector.copy_from_slice(&self.z);
        kernels.divide_by_distances(root, &self.poles, vector);
        if side == Side::Left && root.squared {
            vector.iter_mut().zip(&self.poles).for_each(|(element, pole)| *element *= pole);
            vector[0] = -1.0;
        }
        kernels.nrm2(Vector::from_slice(vector)).recip()
    }
}
