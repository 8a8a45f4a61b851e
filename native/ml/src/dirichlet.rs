//! The mean logarithm of a Dirichlet variable.

use crate::elementary::{digamma_parts, exp, ln};
use crate::{MlKernels, is_list};
use ferroblas_kernels::Vector;
use ferroblas_kernels::lanes::Lanes;

/// Each stage is a short loop over such a group, so that the CPU overlaps its turns.
const GROUP: usize = 16;

impl MlKernels {
    /// `y = digamma(x) - digamma(total)`, or its exponential, for positive `x`, which may be `y`.
    pub fn dirichlet(self, exponential: bool, total: f64, x: Vector<f64>, y: Vector<f64>) {
        assert!(x.stride() == 1 && is_list(y, x.len()));
        compiled!(self, V: Double, dirichlet::<V>(exponential, total, x, y));
    }
}

/// # Safety
/// The CPU has `V`'s instruction set. `x` and `y` are contiguous and equally long.
#[inline(always)]
unsafe fn dirichlet<V: Lanes<Real = f64>>(
    exponential: bool,
    total: f64,
    x: Vector<f64>,
    y: Vector<f64>,
) {
    let (whole, whole_rest) = digamma_parts::<V>(total);
    let share = 1.0 / whole;
    for first in (0..x.len()).step_by(GROUP) {
        let count = GROUP.min(x.len() - first);
        let (mut values, mut rests) = ([1.0; GROUP], [0.0; GROUP]);
        values.as_mut_ptr().copy_from(x.as_ptr().add(first), count);
        for i in 0..GROUP {
            let (value, rest) = digamma_parts::<V>(values[i]);
            (values[i], rests[i]) = (value * share, rest - whole_rest);
        }
        if exponential {
            for i in 0..GROUP {
                values[i] *= exp::<V>(rests[i]);
            }
        } else {
            for i in 0..GROUP {
                values[i] = ln::<V>(values[i]) + rests[i];
            }
        }
        y.as_ptr().add(first).copy_from(values.as_ptr(), count);
    }
}
