//! The two scalar types.

use std::fmt::Debug;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// `f32` or `f64`.
pub trait Real:
    Copy
    + Debug
    + PartialOrd
    + Into<f64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Send
    + Sync
    + 'static
{
    const ZERO: Self;
    const ONE: Self;
    const EPSILON: Self;
    /// The most that one rounding changes a number, as a share of it.
    const ROUNDING: Self;
    const LEAST_NORMAL: Self;
    /// A power of two far enough above underflow that rounding errors of its size are still normal.
    const TINY: Self;
    /// The reciprocal of `TINY`.
    const HUGE: Self;

    fn from_f64(value: f64) -> Self;
    fn abs(self) -> Self;
    fn sqrt(self) -> Self;
    fn is_nan(self) -> bool;
    fn fused_mul_add(self, factor: Self, addend: Self) -> Self;

    /// The greatest power of two that does not exceed this positive number, but no subnormal one.
    fn binade(self) -> Self;

    /// `self` if either is NaN.
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        if other > self { other } else { self }
    }

    /// `self` if either is NaN.
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    /// This magnitude, negated if the other is negative.
    #[inline(always)]
    fn with_sign_of(self, other: Self) -> Self {
        if other < Self::ZERO { -self.abs() } else { self.abs() }
    }

    /// Whether both this number and its reciprocal are far from overflow. False for NaN.
    #[inline(always)]
    fn is_moderate(self) -> bool {
        self.abs() >= Self::TINY && self.abs() <= Self::HUGE
    }
}

macro_rules! real {
    ($type:ident) => {
        impl Real for $type {
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;
            const EPSILON: Self = $type::EPSILON;
            const ROUNDING: Self = $type::EPSILON / 2.0;
            const LEAST_NORMAL: Self = $type::MIN_POSITIVE;
            const TINY: Self = $type::MIN_POSITIVE / $type::EPSILON;
            const HUGE: Self = 1.0 / Self::TINY;

            #[inline(always)]
            fn from_f64(value: f64) -> Self {
                value as $type
            }
            #[inline(always)]
            fn abs(self) -> Self {
                $type::abs(self)
            }
            #[inline(always)]
            fn sqrt(self) -> Self {
                $type::sqrt(self)
            }
            #[inline(always)]
            fn binade(self) -> Self {
                $type::from_bits(self.to_bits() & $type::INFINITY.to_bits()).max(Self::LEAST_NORMAL)
            }
            #[inline(always)]
            fn is_nan(self) -> bool {
                $type::is_nan(self)
            }
            #[inline(always)]
            fn fused_mul_add(self, factor: Self, addend: Self) -> Self {
                $type::mul_add(self, factor, addend)
            }
        }
    };
}

real!(f32);
real!(f64);
