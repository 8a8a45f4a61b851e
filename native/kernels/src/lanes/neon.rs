//! NEON: 32 registers of 16 bytes. A vector of doubles is two registers, so that it has four lanes.

use super::Lanes;
use super::portable::Portable;
use std::arch::aarch64::*;

#[derive(Clone, Copy)]
pub struct Double(float64x2_t, float64x2_t);

#[derive(Clone, Copy)]
pub struct Single(float32x4_t);

/// NEON has no masks, so whatever goes lane by lane is left to the portable type.
macro_rules! lane_by_lane {
    ($real:ty) => {
        type Real = $real;
        type Mask = usize;
        const COUNT: usize = 4;
        const GEMM_VECTORS: usize = 16 / size_of::<$real>();
        const CHOLESKY_VECTORS: usize = 16 / size_of::<$real>();

        /// # Safety
        /// The CPU has NEON.
        #[target_feature(enable = "neon")]
        unsafe fn enable<R>(body: impl FnOnce() -> R) -> R {
            body()
        }

        operations! {
            fn first(count: usize) -> usize = count;
            fn load_masked(from: *const $real, count: usize) -> Self =
                Self::load(Portable::load_masked(from, count).0.as_ptr());
            fn load_unmasked(from: *const $real, count: usize) -> Self =
                Self::load(Portable::load_unmasked(from, count).0.as_ptr());
            fn store_masked(self, to: *mut $real, count: usize) = portable(self).store_masked(to, count);
            fn select(count: usize, masked: Self, unmasked: Self) -> Self =
                Self::load(Portable::select(count, portable(masked), portable(unmasked)).0.as_ptr());
            fn max(self, other: Self) -> Self = Self::load(portable(self).max(portable(other)).0.as_ptr());
            fn sum(self) -> $real = portable(self).sum();
            fn transpose(from: [*mut $real; 4], to: [*mut $real; 4]) = Portable::transpose(from, to);
        }
    };
}

/// # Safety
/// The CPU has NEON.
#[inline(always)]
unsafe fn portable<V: Lanes>(vector: V) -> Portable<V::Real> {
    let mut lanes = Portable::zero();
    vector.store(lanes.0.as_mut_ptr());
    lanes
}

impl Lanes for Double {
    lane_by_lane!(f64);

    operations! {
        fn splat(value: f64) -> Self = Self(vdupq_n_f64(value), vdupq_n_f64(value));
        fn load(from: *const f64) -> Self = Self(vld1q_f64(from), vld1q_f64(from.add(2)));
        fn store(self, to: *mut f64) = {
            vst1q_f64(to, self.0);
            vst1q_f64(to.add(2), self.1);
        };
        fn add(self, other: Self) -> Self = Self(vaddq_f64(self.0, other.0), vaddq_f64(self.1, other.1));
        fn mul(self, other: Self) -> Self = Self(vmulq_f64(self.0, other.0), vmulq_f64(self.1, other.1));
        fn div(self, other: Self) -> Self = Self(vdivq_f64(self.0, other.0), vdivq_f64(self.1, other.1));
        fn abs(self) -> Self = Self(vabsq_f64(self.0), vabsq_f64(self.1));
        fn mul_add(self, factor: Self, addend: Self) -> Self =
            Self(vfmaq_f64(addend.0, self.0, factor.0), vfmaq_f64(addend.1, self.1, factor.1));
        fn neg_mul_add(self, factor: Self, addend: Self) -> Self =
            Self(vfmsq_f64(addend.0, self.0, factor.0), vfmsq_f64(addend.1, self.1, factor.1));
        fn pair_sums(self, other: Self) -> Self = Self(vpaddq_f64(self.0, self.1), vpaddq_f64(other.0, other.1));
        fn sums(all: [Self; 4]) -> [f64; 4] = {
            let [a, b, c, d] = all.map(|vector| vaddq_f64(vector.0, vector.1));
            portable(Self(vpaddq_f64(a, b), vpaddq_f64(c, d))).0
        };
    }
}

impl Lanes for Single {
    lane_by_lane!(f32);

    operations! {
        fn splat(value: f32) -> Self = Self(vdupq_n_f32(value));
        fn load(from: *const f32) -> Self = Self(vld1q_f32(from));
        fn store(self, to: *mut f32) = vst1q_f32(to, self.0);
        fn add(self, other: Self) -> Self = Self(vaddq_f32(self.0, other.0));
        fn mul(self, other: Self) -> Self = Self(vmulq_f32(self.0, other.0));
        fn div(self, other: Self) -> Self = Self(vdivq_f32(self.0, other.0));
        fn abs(self) -> Self = Self(vabsq_f32(self.0));
        fn mul_add(self, factor: Self, addend: Self) -> Self = Self(vfmaq_f32(addend.0, self.0, factor.0));
        fn neg_mul_add(self, factor: Self, addend: Self) -> Self = Self(vfmsq_f32(addend.0, self.0, factor.0));
        fn pair_sums(self, other: Self) -> Self = Self(vpaddq_f32(self.0, other.0));
        fn sums(all: [Self; 4]) -> [f32; 4] = {
            let [a, b, c, d] = all.map(|vector| vadd_f32(vget_low_f32(vector.0), vget_high_f32(vector.0)));
            portable(Self(vpaddq_f32(vcombine_f32(a, b), vcombine_f32(c, d)))).0
        };
    }
}
