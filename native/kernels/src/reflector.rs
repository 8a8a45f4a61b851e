//! Householder reflectors `I - tau v v'`, in LAPACK's format: `v` has an implied leading one.

use crate::real::Real;
use crate::view::Vector;

/// What turns a vector into a multiple of the first axis.
pub struct Reflector<T> {
    /// That multiple. Its sign opposes the first element's, so that nothing cancels.
    pub image: T,
    pub tau: T,
    /// Turns the vector's other elements into `v`'s.
    pub scale: T,
}

impl<T: Real> Reflector<T> {
    /// For a vector with this first element and this norm, which is moderate.
    #[inline(always)]
    pub fn new(first: T, norm: T) -> Self {
        let image = if first < T::ZERO { norm } else { -norm };
        Self { image, tau: (image - first) / image, scale: T::ONE / (first - image) }
    }
}

/// Overwrites `x` with its image and the rest of `v`, at any scale, and returns `tau`.
#[cold]
pub(crate) fn make_carefully<T: Real>(x: Vector<T>) -> T {
    let rest = || (1..x.len).map(|i| x.get(i));
    if rest().all(|element| element == T::ZERO) {
        return T::ZERO;
    }
    // A power of two, so that scaling is exact.
    let unit = rest().fold(x.get(0).abs(), |largest, next| largest.max(next.abs())).binade();
    let first = x.get(0) / unit;
    let squares = rest().fold(first * first, |sum, next| sum + (next / unit) * (next / unit));
    let Reflector { image, tau, scale } = Reflector::new(first, squares.sqrt());
    x.set(0, image * unit);
    (1..x.len).for_each(|i| x.set(i, x.get(i) / unit * scale));
    tau
}
