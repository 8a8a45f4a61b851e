//! Whether a symmetric matrix is graded: its rows lie on very different scales. Divide and conquer
//! is accurate only relative to the largest, and loses small values that the QR iteration keeps.

use crate::real::Real;
use crate::table::Kernels;
use crate::view::Vector;

/// The most accuracy that a small eigenvalue may lose.
pub const EVEN_SCALES: f64 = 256.0;

/// Is given part of a column of one triangle: the row of its first element, the column, and the part.
pub type Visit<'v, T> = &'v mut dyn FnMut(usize, usize, Vector<T>);

impl<T: Real> Kernels<T> {
    /// The largest element over the least of the rows' scales, or 1 if that is clearly within
    /// [`EVEN_SCALES`]. `scan` visits all of one triangle. `work` is two vectors of zeros, as long as the order.
    ///
    /// A row's scale is its diagonal element. In an indefinite matrix that can be small by chance,
    /// so the eigenvalue that a row gets through its tie to another row counts too. Rows of zeros
    /// are ignored, as they affect no other.
    pub fn spread_of_scales(&self, scan: &dyn Fn(Visit<T>), work: [Vector<T>; 2]) -> f64 {
        let ([scales, largest], mut greatest) = (work, T::ZERO);
        scan(&mut |first, j, part| {
            greatest = greatest.max(part.get(self.short_iamax(part)).abs());
            if (first..first + part.len).contains(&j) {
                scales.set(j, part.get(j - first).abs());
            }
        });
        let enough = greatest / T::from_f64(EVEN_SCALES);
        let is_small = |i: usize| scales.get(i) < enough;
        if !(0..scales.len).any(is_small) {
            return 1.0;
        }
        scan(&mut |first, j, part| {
            let rows = largest.part(first..first + part.len);
            (0..part.len).for_each(|i| rows.set(i, rows.get(i).max(part.get(i).abs())));
            largest.set(j, largest.get(j).max(part.get(self.short_iamax(part)).abs()));
        });
        let raise = |i: usize, tie: T, other: usize| {
            if is_small(i) && tie != T::ZERO {
                scales.set(i, scales.get(i).max(tie / largest.get(other) * tie));
            }
        };
        scan(&mut |first, j, part| {
            for i in 0..part.len {
                raise(first + i, part.get(i), j);
                raise(j, part.get(i), first + i);
            }
        });
        let small = (0..scales.len).filter(|&i| is_small(i) && largest.get(i) > T::ZERO);
        small.map(|i| greatest.into() / scales.get(i).into()).fold(1.0, f64::max)
    }
}
