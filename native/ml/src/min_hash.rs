//! MinHash, whose collisions estimate how much two sets share.

use crate::{MlKernels, is_list};
use ferroblas_kernels::Vector;

impl MlKernels {
    /// The least of `((1 + i) * a + b) mod prime` over the indices, for each `a` and `b` below the prime.
    pub fn min_hash(
        self,
        prime: i32,
        indices: Vector<i32>,
        a: Vector<i32>,
        b: Vector<i32>,
        least: Vector<f64>,
    ) {
        assert!(prime > 0 && indices.stride() == 1 && is_list(least, a.len()));
        let prime = prime as u32;
        compiled!(self, V: Double, for j in 0..a.len() {
            let (a, b) = (a.get(j) as u32, b.get(j) as u32);
            // Shoup's product needs no division: this quotient is at most one too small.
            let ratio = (u64::from(a) << 32) / u64::from(prime);
            let reduced = |value: u32| value.min(value.wrapping_sub(prime));
            let hashes = (0..indices.len()).map(|entry| {
                let x = (*indices.as_ptr().add(entry) as u32).wrapping_add(1);
                let quotient = ((u64::from(x) * u64::from(ratio as u32)) >> 32) as u32;
                let product = reduced(x.wrapping_mul(a).wrapping_sub(quotient.wrapping_mul(prime)));
                reduced(product.wrapping_add(b))
            });
            least.set(j, f64::from(hashes.fold(u32::MAX, u32::min)));
        });
    }
}
