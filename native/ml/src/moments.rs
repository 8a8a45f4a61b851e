//! Running means and variances of columns.

use crate::{MlKernels, is_list, lists};
use ferroblas_kernels::Vector;

impl MlKernels {
    /// Welford's recurrence, over the elements of `x` that are not zero. `deviations` may be empty.
    /// No product is fused with a sum, so the bits are those of a scalar loop on the JVM.
    pub fn moments(
        self,
        weight: f64,
        x: Vector<f64>,
        weights: Vector<f64>,
        means: Vector<f64>,
        deviations: Vector<f64>,
    ) {
        let (n, [x, weights, means]) = lists([x, weights, means]);
        let has_deviations = deviations.len() == n;
        assert!(is_list(deviations, if has_deviations { n } else { 0 }));
        let deviations = deviations.as_ptr();
        compiled!(self, V: Double, for i in 0..n {
            let (value, weight_before, mean_before) = (*x.add(i), *weights.add(i), *means.add(i));
            let (step, total) = (value - mean_before, weight_before + weight);
            let mean = mean_before + weight * step / total;
            *weights.add(i) = pick(value == 0.0, weight_before, total);
            *means.add(i) = pick(value == 0.0, mean_before, mean);
            if has_deviations {
                let before = *deviations.add(i);
                *deviations.add(i) = pick(value == 0.0, before, before + weight * (value - mean) * step);
            }
        });
    }
}

/// Chooses by bits, since a compiler turns `if` into a branch around the division.
#[inline(always)]
fn pick(is_first: bool, first: f64, second: f64) -> f64 {
    let mask = u64::from(is_first).wrapping_neg();
    f64::from_bits(first.to_bits() & mask | second.to_bits() & !mask)
}
