//! The loops of divide and conquer's secular equation, `1 + sum(weight / (pole - root)) = 0`.
//!
//! Each runs over contiguous poles, and over lists of the same length.

use crate::lanes::Lanes;
use crate::real::Real;

/// A root, as its offset from the nearest pole. Its distance from any pole is then found without
/// cancellation, on which the orthogonality of the vectors rests.
#[derive(Clone, Copy)]
pub struct Root<T> {
    pub pole: T,
    pub offset: T,
    /// For singular values: the equation, and the offset, are in the squares of the poles.
    pub squared: bool,
}

impl<T: Real> Root<T> {
    /// How far that pole lies above this root.
    #[inline(always)]
    pub fn distance(self, pole: T) -> T {
        (pole - self.pole) * if self.squared { pole + self.pole } else { T::ONE } - self.offset
    }

    /// Ones in the lanes that the mask leaves out.
    ///
    /// # Safety
    /// The CPU has `V`'s instruction set, and the masked lanes at `poles` are readable.
    #[inline(always)]
    unsafe fn distances<V: Lanes<Real = T>>(self, poles: *const T, mask: Option<V::Mask>) -> V {
        let (slope, base) = if self.squared { (T::ONE, self.pole) } else { (T::ZERO, T::ONE) };
        let poles = V::read(poles, mask);
        let sums = poles.mul_add(V::splat(slope), V::splat(base));
        let distances = poles.add(V::splat(-self.pole)).mul_add(sums, V::splat(-self.offset));
        match mask {
            Some(mask) => V::select(mask, distances, V::splat(T::ONE)),
            None => distances,
        }
    }
}

/// The sum of the weights over their distances, and its derivative.
///
/// # Safety
/// The CPU has `V`'s instruction set, and the two lists are equally long.
pub(crate) unsafe fn sums<V: Lanes>(
    root: Root<V::Real>,
    poles: &[V::Real],
    weights: &[V::Real],
) -> [V::Real; 2] {
    enabled!(V, {
        let (mut sum, mut slope) = (V::zero(), V::zero());
        sweep!(V, poles.len(), 0, |i, mask| {
            let reciprocal =
                V::splat(V::Real::ONE).div(root.distances(poles.as_ptr().add(i), mask));
            let term = V::read(weights.as_ptr().add(i), mask).mul(reciprocal);
            (sum, slope) = (sum.add(term), term.mul_add(reciprocal, slope));
        });
        [sum.sum(), slope.sum()]
    })
}

/// Divides each element by its pole's distance from the root. With `beside`, multiplies it instead,
/// and divides by the distance from that.
///
/// # Safety
/// The CPU has `V`'s instruction set, and the two lists are equally long.
pub(crate) unsafe fn divide<V: Lanes>(
    root: Root<V::Real>,
    beside: Option<Root<V::Real>>,
    poles: &[V::Real],
    elements: &mut [V::Real],
) {
    enabled!(V, {
        sweep!(V, poles.len(), 0, |i, mask| {
            let (poles, at) = (poles.as_ptr().add(i), elements.as_mut_ptr().add(i));
            let (old, distances) = (V::read(at, mask), root.distances::<V>(poles, mask));
            match beside {
                Some(other) => old.mul(distances.div(other.distances(poles, mask))),
                None => old.div(distances),
            }
            .write(at, mask);
        });
    })
}
