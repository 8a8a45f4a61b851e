//! Plane rotations, and the problems of order two that they solve.
//!
//! Wherever a sign is free it is LAPACK 3.1.1's, so that small matrices get stock netlib's vectors.

use crate::real::Real;

/// Takes `(x, y)` to `(cos x + sin y, cos y - sin x)`.
#[derive(Clone, Copy)]
pub(super) struct Rotation<T> {
    pub cos: T,
    pub sin: T,
}

impl<T: Real> Rotation<T> {
    pub(super) const NONE: Self = Self { cos: T::ONE, sin: T::ZERO };

    /// The rotation that takes `(x, y)` to the first axis, and where it lands.
    #[inline(always)]
    pub(super) fn onto_axis(x: T, y: T) -> (Self, T) {
        let squares = x * x + y * y;
        if !(squares.is_moderate() && x != T::ZERO && y != T::ZERO) {
            return Self::onto_axis_carefully(x, y);
        }
        // Dividing by the root itself gives exactly one where the other element is negligible. A
        // graded matrix keeps its small values by that, so no faster formula will do.
        let sign = if (x.abs() > y.abs()) & (x < T::ZERO) { -T::ONE } else { T::ONE };
        let root = squares.sqrt();
        (Self { cos: sign * x / root, sin: sign * y / root }, sign * root)
    }

    #[inline(never)]
    fn onto_axis_carefully(x: T, y: T) -> (Self, T) {
        if y == T::ZERO {
            return (Self::NONE, x);
        } else if x == T::ZERO {
            return (Self { cos: T::ZERO, sin: T::ONE }, y);
        }
        let unit = x.abs().max(y.abs()).binade();
        let (x, y) = (x / unit, y / unit);
        let root = (x * x + y * y).sqrt();
        let root = if x.abs() > y.abs() { root.with_sign_of(x) } else { root };
        (Self { cos: x / root, sin: y / root }, root * unit)
    }

    #[inline(always)]
    pub(super) fn apply(self, x: T, y: T) -> (T, T) {
        (self.cos * x + self.sin * y, self.cos * y - self.sin * x)
    }

    /// This one, and then the other.
    pub(super) fn then(self, other: Self) -> Self {
        let (cos, sin) = Self { cos: other.cos, sin: -other.sin }.apply(self.cos, self.sin);
        Self { cos, sin }
    }
}

/// The length of `(x, y)`, without needless overflow or underflow.
#[inline(always)]
pub(super) fn length<T: Real>(x: T, y: T) -> T {
    let squares = x * x + y * y;
    if squares.is_moderate() { squares.sqrt() } else { Rotation::onto_axis_carefully(x, y).1.abs() }
}

/// The eigenvalues of `[a b; b c]`, the larger in magnitude first, and the rotation onto their
/// vectors. `b` is far from subnormal, or the norm below would have too few digits to divide by.
pub(super) fn symmetric_eigen<T: Real>(a: T, b: T, c: T) -> ([T; 2], Rotation<T>) {
    let (sum, difference, half) = (a + c, a - c, T::from_f64(0.5));
    let gap = length(difference, b + b);
    let larger = half * (sum + gap.with_sign_of(sum));
    let (far, near) = if a.abs() > c.abs() { (a, c) } else { (c, a) };
    // From the determinant, as the difference would cancel.
    let smaller = if sum == T::ZERO { -larger } else { far / larger * near - b / larger * b };
    let (x, y) = (-(b + b), difference + gap.with_sign_of(difference));
    let norm = length(x, y).with_sign_of(if y.abs() > x.abs() { y } else { x });
    let (cos, sin) = (x / norm, y / norm);
    let is_of_smaller = (sum < T::ZERO) == (difference < T::ZERO);
    (
        [larger, smaller],
        if is_of_smaller { Rotation { cos: -sin, sin: cos } } else { Rotation { cos, sin } },
    )
}

/// The smaller singular value of `[f g; 0 h]`, where `g` is not zero.
#[inline]
pub(super) fn smaller_singular_value<T: Real>(f: T, g: T, h: T) -> T {
    let (small, large) = (f.abs().min(h.abs()), f.abs().max(h.abs()));
    small * ((large + large) / (length(large + small, g) + length(large - small, g)))
}

/// The signed singular values of `[f g; 0 h]`, the larger first, and the rotations onto the left and
/// the right vectors, all to high relative accuracy, after Demmel and Kahan. `g` is not zero.
pub(super) fn triangular_svd<T: Real>(f: T, g: T, h: T) -> ([T; 2], [Rotation<T>; 2]) {
    let mirrored = h.abs() > f.abs();
    let (far, near) = if mirrored { (h, f) } else { (f, h) };
    let (values, [mut left, mut right]) = if far.abs() / g.abs() < T::ROUNDING {
        let smaller = if near.abs() > T::ONE { far / (g / near) } else { far / g * near };
        (
            [g.abs(), smaller.abs()],
            [Rotation { cos: T::ONE, sin: near / g }, Rotation { cos: far / g, sin: T::ONE }],
        )
    } else {
        svd_with_larger_first(far, g, near)
    };
    if mirrored {
        (left, right) = (
            Rotation { cos: right.sin, sin: right.cos },
            Rotation { cos: left.sin, sin: left.cos },
        );
    }
    // The largest element decides the signs.
    let factors = match (g.abs() > far.abs(), mirrored) {
        (true, _) => [left.cos, g, right.sin],
        (false, false) => [left.cos, f, right.cos],
        (false, true) => [left.sin, h, right.sin],
    };
    let sign = factors.into_iter().fold(T::ONE, |sign, factor| sign * T::ONE.with_sign_of(factor));
    let determinant = T::ONE.with_sign_of(f) * T::ONE.with_sign_of(h);
    ([sign * values[0], sign * determinant * values[1]], [left, right])
}

fn svd_with_larger_first<T: Real>(f: T, g: T, h: T) -> ([T; 2], [Rotation<T>; 2]) {
    let (two, excess) = (T::from_f64(2.0), f.abs() - h.abs());
    // In units of `f`: the difference and the sum of the diagonal, and of the singular values.
    let (tie, difference) = (g / f, excess / f.abs());
    let sum = two - difference;
    let (values_sum, values_difference) = (length(sum, tie), length(difference, tie));
    let growth = (values_sum + values_difference) / two;
    let slope = if tie * tie != T::ZERO {
        (tie / (values_sum + sum) + tie / (values_difference + difference)) * (T::ONE + growth)
    } else if difference == T::ZERO {
        two.with_sign_of(f) * T::ONE.with_sign_of(g)
    } else {
        g / excess.with_sign_of(f) + tie / sum
    };
    let norm = length(slope, two);
    let right = Rotation { cos: two / norm, sin: slope / norm };
    let left =
        Rotation { cos: (right.cos + right.sin * tie) / growth, sin: h / f * right.sin / growth };
    ([f.abs() * growth, h.abs() / growth], [left, right])
}

/// Turns `[a b; c d]` into a triangle, or if its eigenvalues are complex gives it equal diagonal
/// elements and off-diagonal ones of opposite signs. Returns the rotation that does so.
pub(super) fn standardise<T: Real>(block: &mut [T; 4]) -> Rotation<T> {
    let ([a, b, c, d], zero, half) = (*block, T::ZERO, T::from_f64(0.5));
    let are_opposed = (b < zero) != (c < zero);
    if c == zero || (a == d && b != zero && are_opposed) {
        return Rotation::NONE;
    } else if b == zero {
        *block = [d, -c, zero, a];
        return Rotation { cos: zero, sin: T::ONE };
    }
    let (offset, large, small) = (half * (a - d), b.abs().max(c.abs()), b.abs().min(c.abs()));
    let (small, scale) = (if are_opposed { -small } else { small }, offset.abs().max(large));
    let discriminant = offset / scale * offset + large / scale * small;
    if discriminant > T::from_f64(4.0) * T::EPSILON * scale.min(T::ONE) {
        let step = offset + (scale.sqrt() * discriminant.sqrt()).with_sign_of(offset);
        *block = [d + step, b - c, zero, d - large / step * small];
        let norm = length(c, step);
        return Rotation { cos: step / norm, sin: c / norm };
    }
    // A subnormal norm would have too few digits to divide by.
    let unit = if (b + c).abs().max((a - d).abs()) < T::TINY { T::TINY } else { T::ONE };
    let (sum, difference) = ((b + c) / unit, (a - d) / unit);
    let (norm, offset) = (length(sum, difference), half * difference);
    let cos = (half * (T::ONE + sum.abs() / norm)).sqrt();
    let levelling = Rotation { cos, sin: -(offset / (norm * cos)) * T::ONE.with_sign_of(sum) };
    let ((a, b), (c, d)) = (levelling.apply(a, b), levelling.apply(c, d));
    let ((a, c), (b, d)) = (levelling.apply(a, c), levelling.apply(b, d));
    let mean = half * (a + d);
    *block = [mean, b, c, mean];
    if c == zero || b == zero || (b < zero) != (c < zero) {
        return levelling.then(standardise(block));
    }
    // Real after all, and nearly equal.
    let (above, below, norm) = (b.abs().sqrt(), c.abs().sqrt(), (b + c).abs().sqrt());
    let step = (above * below).with_sign_of(c);
    *block = [mean + step, b - c, zero, mean - step];
    levelling.then(Rotation { cos: above / norm, sin: below / norm })
}
