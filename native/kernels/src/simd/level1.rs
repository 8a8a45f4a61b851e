//! Loops over one or two vectors, at any stride.

use super::{UNROLLED, aligning_head};
use crate::lanes::{Lanes, MOST_LANES};
use crate::real::Real;
use crate::view::Vector;

/// # Safety
/// The CPU has `V`'s instruction set. The vectors are equally long.
pub(crate) unsafe fn dot<V: Lanes>(x: Vector<V::Real>, y: Vector<V::Real>) -> V::Real {
    enabled!(V, total::<V>(accumulate::<V, Product>(x, y)))
}

/// # Safety
/// The CPU has `V`'s instruction set.
pub(crate) unsafe fn sum_of_squares<V: Lanes>(x: Vector<V::Real>) -> V::Real {
    enabled!(V, total::<V>(accumulate::<V, Product>(x, x)))
}

/// # Safety
/// The CPU has `V`'s instruction set.
pub(crate) unsafe fn asum<V: Lanes>(x: Vector<V::Real>) -> V::Real {
    enabled!(V, total::<V>(accumulate::<V, Magnitude>(x, x)))
}

/// # Safety
/// The CPU has `V`'s instruction set. `x` is not empty.
pub(crate) unsafe fn iamax<V: Lanes>(x: Vector<V::Real>) -> usize {
    enabled!(V, first_largest::<V>(x))
}

/// # Safety
/// The CPU has `V`'s instruction set. The vectors are equally long.
pub(crate) unsafe fn axpy<V: Lanes>(alpha: V::Real, x: Vector<V::Real>, y: Vector<V::Real>) {
    enabled!(V, {
        // Where y starts inside x, each result is an input further on, as in the reference loop.
        let feeds_back = x.ptr < y.ptr && y.ptr < x.at(x.len);
        if x.stride == 1 && y.stride == 1 && !feeds_back {
            return add_multiple::<V>(alpha, x.ptr, y.ptr, x.len);
        }
        for i in 0..x.len {
            *y.at(i) = V::scalar_mul_add(alpha, *x.at(i), *y.at(i));
        }
    })
}

/// # Safety
/// The CPU has `V`'s instruction set.
pub(crate) unsafe fn scal<V: Lanes>(alpha: V::Real, x: Vector<V::Real>) {
    enabled!(V, {
        if x.stride == 1 {
            return scale::<V>(alpha, x.ptr, x.len);
        }
        for i in 0..x.len {
            *x.at(i) = alpha * *x.at(i);
        }
    })
}

/// Both are contiguous, and do not overlap.
///
/// # Safety
/// The CPU has `V`'s instruction set. The vectors are equally long.
pub(crate) unsafe fn swap<V: Lanes>(x: Vector<V::Real>, y: Vector<V::Real>) {
    enabled!(
        V,
        sweep!(V, x.len, 0, |i, mask| {
            let (first, second) = (V::read(x.ptr.add(i), mask), V::read(y.ptr.add(i), mask));
            second.write(x.ptr.add(i), mask);
            first.write(y.ptr.add(i), mask);
        })
    )
}

/// # Safety
/// The CPU has `V`'s instruction set. `x` and `y` have `len` elements each.
#[inline(always)]
pub(super) unsafe fn add_multiple<V: Lanes>(
    alpha: V::Real,
    x: *const V::Real,
    y: *mut V::Real,
    len: usize,
) {
    let alpha = V::splat(alpha);
    sweep!(V, by UNROLLED, len, aligning_head::<V>(y, len), |i, mask| {
        V::read(x.add(i), mask).mul_add(alpha, V::read(y.add(i), mask)).write(y.add(i), mask)
    });
}

/// # Safety
/// The CPU has `V`'s instruction set. `x` has `len` elements.
#[inline(always)]
pub(super) unsafe fn scale<V: Lanes>(alpha: V::Real, x: *mut V::Real, len: usize) {
    let alpha = V::splat(alpha);
    sweep!(V, by UNROLLED, len, aligning_head::<V>(x, len), |i, mask| {
        V::read(x.add(i), mask).mul(alpha).write(x.add(i), mask)
    });
}

/// As in the reference, a NaN wins only in first place.
///
/// # Safety
/// The CPU has `V`'s instruction set. `x` is not empty.
#[inline(always)]
pub(super) unsafe fn first_largest<V: Lanes>(x: Vector<V::Real>) -> usize {
    let (mut index, mut largest) = (0, (*x.ptr).abs());
    if x.len < 2 * V::COUNT || x.stride != 1 || largest.is_nan() {
        for i in 1..x.len {
            if (*x.at(i)).abs() > largest {
                (index, largest) = (i, (*x.at(i)).abs());
            }
        }
        return index;
    }
    let [a, b, c, d] = accumulate::<V, Largest>(x, x);
    let mut lanes = [V::Real::ZERO; MOST_LANES];
    a.max(b).max(c.max(d)).store(lanes.as_mut_ptr());
    for lane in &lanes[..V::COUNT] {
        largest = if *lane > largest { *lane } else { largest };
    }
    while index + 1 < x.len && (*x.ptr.add(index)).abs() != largest {
        index += 1;
    }
    index
}

/// One step of a reduction. Zeros in `x` and `y` must leave `so_far` as it is.
trait Reduction {
    /// # Safety
    /// The CPU has `V`'s instruction set.
    unsafe fn step<V: Lanes>(x: V, y: V, so_far: V) -> V;
}

struct Product;
struct Magnitude;
struct Largest;

impl Reduction for Product {
    #[inline(always)]
    unsafe fn step<V: Lanes>(x: V, y: V, so_far: V) -> V {
        x.mul_add(y, so_far)
    }
}

impl Reduction for Magnitude {
    #[inline(always)]
    unsafe fn step<V: Lanes>(x: V, _: V, so_far: V) -> V {
        x.abs().add(so_far)
    }
}

impl Reduction for Largest {
    #[inline(always)]
    unsafe fn step<V: Lanes>(x: V, _: V, so_far: V) -> V {
        x.abs().max(so_far)
    }
}

/// Spreads the elements in turn over the lanes of four vectors. Aligning the loads only rotates the
/// lanes, which does not change [`total`].
///
/// # Safety
/// The CPU has `V`'s instruction set. The vectors are equally long.
#[inline(always)]
unsafe fn accumulate<V: Lanes, R: Reduction>(x: Vector<V::Real>, y: Vector<V::Real>) -> [V; 4] {
    let mut partial = [V::zero(); 4];
    if x.stride != 1 || y.stride != 1 {
        return accumulate_strided::<V, R>(x, y);
    }
    let (len, x, y) = (x.len, x.ptr, y.ptr);
    let mut i = aligning_head::<V>(x, len);
    if i != 0 {
        let before = V::COUNT - i;
        let absent = V::first(before);
        let (x, y) = (x.wrapping_sub(before), y.wrapping_sub(before));
        partial[3] = R::step(V::load_unmasked(x, absent), V::load_unmasked(y, absent), partial[3]);
    }
    while i + 4 * V::COUNT <= len {
        for v in 0..4 {
            partial[v] = R::step(V::load(x.add(i)), V::load(y.add(i)), partial[v]);
            i += V::COUNT;
        }
    }
    for v in 0..4 {
        if i < len {
            let mask = V::first(V::COUNT.min(len - i));
            partial[v] =
                R::step(V::load_masked(x.add(i), mask), V::load_masked(y.add(i), mask), partial[v]);
            i += V::COUNT;
        }
    }
    partial
}

/// One element a step, in every lane; only the first lane is kept.
///
/// # Safety
/// The CPU has `V`'s instruction set. The vectors are equally long.
#[inline(always)]
unsafe fn accumulate_strided<V: Lanes, R: Reduction>(
    x: Vector<V::Real>,
    y: Vector<V::Real>,
) -> [V; 4] {
    let mut partial = [V::zero(); 4];
    let mut i = 0;
    while i < x.len {
        for v in 0..4 {
            if i < x.len {
                partial[v] = R::step(V::splat(*x.at(i)), V::splat(*y.at(i)), partial[v]);
                i += 1;
            }
        }
    }
    for v in 0..4 {
        partial[v] = V::select(V::first(1), partial[v], V::zero());
    }
    partial
}

/// # Safety
/// The CPU has `V`'s instruction set.
#[inline(always)]
unsafe fn total<V: Lanes>([a, b, c, d]: [V; 4]) -> V::Real {
    // Adding zero settles the sign of a zero, which the masked lanes could otherwise decide.
    a.add(c).add(b.add(d)).sum() + V::Real::ZERO
}
