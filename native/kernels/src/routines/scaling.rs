//! Keeps a matrix away from overflow and underflow.

use crate::declined::Declined;
use crate::real::Real;
use crate::table::Kernels;
use crate::view::{Matrix, View};
use std::ops::RangeInclusive;

impl<T: Real> Kernels<T> {
    /// A power of two that brings the elements of `a` into about that range. A large matrix shrinks
    /// no more than it must, so that its small elements survive. Declines NaN and infinity.
    #[inline]
    pub(crate) fn scale_into(&self, range: RangeInclusive<T>, a: Matrix<T>) -> Result<T, Declined> {
        let a = a.transposed_if(a.row_stride.abs() != 1);
        let sum = match a.as_one_vector() {
            Some(all) => self.asum(all),
            None => (0..a.cols).fold(T::ZERO, |sum, j| sum + self.asum(a.column(j))),
        };
        let least = *range.start() * T::from_f64((a.rows * a.cols) as f64);
        if sum >= least && sum <= *range.end() { Ok(T::ONE) } else { scale_by_largest(range, a) }
    }
}

#[cold]
fn scale_by_largest<T: Real>(range: RangeInclusive<T>, a: Matrix<T>) -> Result<T, Declined> {
    let mut largest = T::ZERO;
    for element in (0..a.cols).flat_map(|j| (0..a.rows).map(move |i| a.get(i, j))) {
        if !element.into().is_finite() {
            return Err(Declined::NotFinite);
        }
        largest = largest.max(element.abs());
    }
    Ok(if largest > *range.end() {
        range.end().binade() / largest.binade()
    } else if largest < *range.start() && largest > T::ZERO {
        T::ONE / largest.max(T::TINY).binade()
    } else {
        T::ONE
    })
}
