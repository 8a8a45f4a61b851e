//! AVX-512 (F, DQ and VL): 32 registers of 64 bytes, and masks that cost nothing.

use super::{Lanes, avx2};
use std::arch::x86_64::*;

#[derive(Clone, Copy)]
pub struct Double(__m512d);

#[derive(Clone, Copy)]
pub struct Single(__m512);

/// What the two precisions share. Sums and transposes finish in AVX2's narrower vectors.
macro_rules! registers {
    ($real:ty, $mask:ty, $narrow:ty) => {
        type Real = $real;
        type Mask = $mask;
        const COUNT: usize = 64 / size_of::<$real>();
        const GEMM_VECTORS: usize = 4;
        const CHOLESKY_VECTORS: usize = 4;

        /// # Safety
        /// The CPU has the AVX-512 features that are enabled here.
        #[target_feature(enable = "avx512f,avx512dq,avx512vl,avx2,fma,bmi2")]
        unsafe fn enable<R>(body: impl FnOnce() -> R) -> R {
            body()
        }

        operations! {
            fn first(count: usize) -> $mask = _bzhi_u32(u32::MAX, count as u32) as $mask;
            fn load_unmasked(from: *const $real, mask: $mask) -> Self = Self::load_masked(from, !mask);
            fn sum(self) -> $real = self.folded().sum();
            fn sums(all: [Self; 4]) -> [$real; 4] =
                <$narrow>::sums([all[0].folded(), all[1].folded(), all[2].folded(), all[3].folded()]);
            fn transpose(from: [*mut $real; 4], to: [*mut $real; 4]) = <$narrow>::transpose(from, to);
        }
    };
}

impl Double {
    operations! {
        fn folded(self) -> avx2::Double =
            avx2::Double(_mm256_add_pd(_mm512_castpd512_pd256(self.0), _mm512_extractf64x4_pd::<1>(self.0)));
    }
}

impl Lanes for Double {
    registers!(f64, __mmask8, avx2::Double);

    operations! {
        fn splat(value: f64) -> Self = Self(_mm512_set1_pd(value));
        fn load(from: *const f64) -> Self = Self(_mm512_loadu_pd(from));
        fn store(self, to: *mut f64) = _mm512_storeu_pd(to, self.0);
        fn load_masked(from: *const f64, mask: __mmask8) -> Self = Self(_mm512_maskz_loadu_pd(mask, from));
        fn store_masked(self, to: *mut f64, mask: __mmask8) = _mm512_mask_storeu_pd(to, mask, self.0);
        fn select(mask: __mmask8, masked: Self, unmasked: Self) -> Self =
            Self(_mm512_mask_blend_pd(mask, unmasked.0, masked.0));
        fn add(self, other: Self) -> Self = Self(_mm512_add_pd(self.0, other.0));
        fn mul(self, other: Self) -> Self = Self(_mm512_mul_pd(self.0, other.0));
        fn div(self, other: Self) -> Self = Self(_mm512_div_pd(self.0, other.0));
        fn abs(self) -> Self = Self(_mm512_abs_pd(self.0));
        fn max(self, other: Self) -> Self = Self(_mm512_max_pd(self.0, other.0));
        fn mul_add(self, factor: Self, addend: Self) -> Self = Self(_mm512_fmadd_pd(self.0, factor.0, addend.0));
        fn neg_mul_add(self, factor: Self, addend: Self) -> Self = Self(_mm512_fnmadd_pd(self.0, factor.0, addend.0));
        fn pair_sums(self, other: Self) -> Self = {
            let even = _mm512_setr_epi64(0, 2, 4, 6, 8, 10, 12, 14);
            let odd = _mm512_add_epi64(even, _mm512_set1_epi64(1));
            Self(_mm512_permutex2var_pd(self.0, even, other.0)).add(Self(_mm512_permutex2var_pd(self.0, odd, other.0)))
        };
    }
}

impl Single {
    operations! {
        fn folded(self) -> avx2::Single =
            avx2::Single(_mm256_add_ps(_mm512_castps512_ps256(self.0), _mm512_extractf32x8_ps::<1>(self.0)));
    }
}

impl Lanes for Single {
    registers!(f32, __mmask16, avx2::Single);

    operations! {
        fn splat(value: f32) -> Self = Self(_mm512_set1_ps(value));
        fn load(from: *const f32) -> Self = Self(_mm512_loadu_ps(from));
        fn store(self, to: *mut f32) = _mm512_storeu_ps(to, self.0);
        fn load_masked(from: *const f32, mask: __mmask16) -> Self = Self(_mm512_maskz_loadu_ps(mask, from));
        fn store_masked(self, to: *mut f32, mask: __mmask16) = _mm512_mask_storeu_ps(to, mask, self.0);
        fn select(mask: __mmask16, masked: Self, unmasked: Self) -> Self =
            Self(_mm512_mask_blend_ps(mask, unmasked.0, masked.0));
        fn add(self, other: Self) -> Self = Self(_mm512_add_ps(self.0, other.0));
        fn mul(self, other: Self) -> Self = Self(_mm512_mul_ps(self.0, other.0));
        fn div(self, other: Self) -> Self = Self(_mm512_div_ps(self.0, other.0));
        fn abs(self) -> Self = Self(_mm512_abs_ps(self.0));
        fn max(self, other: Self) -> Self = Self(_mm512_max_ps(self.0, other.0));
        fn mul_add(self, factor: Self, addend: Self) -> Self = Self(_mm512_fmadd_ps(self.0, factor.0, addend.0));
        fn neg_mul_add(self, factor: Self, addend: Self) -> Self = Self(_mm512_fnmadd_ps(self.0, factor.0, addend.0));
        fn pair_sums(self, other: Self) -> Self = {
            let even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
            let odd = _mm512_add_epi32(even, _mm512_set1_epi32(1));
            Self(_mm512_permutex2var_ps(self.0, even, other.0)).add(Self(_mm512_permutex2var_ps(self.0, odd, other.0)))
        };
    }
}
