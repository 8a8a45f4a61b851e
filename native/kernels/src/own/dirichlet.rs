//! The mean logarithm of a Dirichlet variable.

use super::elementary::{digamma, exp};
use super::{Own, is_list};
use crate::lanes::Lanes;
use crate::view::Vector;

impl Own {
    /// `y = digamma(x) - digamma(sum(x))`, or its exponential, for positive `x`.
    pub fn dirichlet(self, exponential: bool, x: Vector<f64>, y: Vector<f64>) {
        assert!(x.stride == 1 && is_list(y, x.len));
        compiled!(self, V: Double, {
            let whole = digamma::<V>(crate::simd::level1::asum::<V>(x));
            for i in 0..x.len {
                *y.ptr.add(i) = digamma::<V>(*x.ptr.add(i)) - whole;
            }
            if exponential {
                for i in 0..x.len {
                    *y.ptr.add(i) = exp::<V>(*y.ptr.add(i));
                }
            }
        });
    }
}
