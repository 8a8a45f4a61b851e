//! A perceptron's sigmoid layers.

use crate::elementary::exp;
use crate::{MlKernels, lists};
use ferroblas_kernels::Vector;

/// A layer works in place, which a compiler will vectorise only through a copy.
const GROUP: usize = 64;

impl MlKernels {
    /// `y = 1 / (1 + exp(-x))`, where `x` may be `y`.
    pub fn sigmoid(self, x: Vector<f64>, y: Vector<f64>) {
        let (n, [x, y]) = lists([x, y]);
        compiled!(self, V: Double, for first in (0..n).step_by(GROUP) {
            let mut group = [0.0; GROUP];
            let group = &mut group[..GROUP.min(n - first)];
            for (i, value) in group.iter_mut().enumerate() {
                *value = 1.0 / (1.0 + exp::<V>(-*x.add(first + i)));
            }
            y.add(first).copy_from(group.as_ptr(), group.len());
        });
    }

    /// `y = (1 - z) * z * d`
    pub fn sigmoid_back(self, z: Vector<f64>, d: Vector<f64>, y: Vector<f64>) {
        let (n, [z, d, y]) = lists([z, d, y]);
        compiled!(self, V: Double, for i in 0..n {
            *y.add(i) = (1.0 - *z.add(i)) * *z.add(i) * *d.add(i);
        });
    }
}
