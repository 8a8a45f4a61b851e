//! AVX2 with FMA: 16 registers of 32 bytes.

use super::Lanes;
use std::arch::x86_64::*;
use std::mem::transmute;

#[derive(Clone, Copy)]
pub struct Double(pub(super) __m256d);

#[derive(Clone, Copy)]
pub struct Single(pub(super) __m256);

/// Loads use `bits`. Stores use `words` and go piece by piece, since `vmaskmov` to memory is
/// microcoded on AMD's cores.
#[derive(Clone, Copy)]
pub struct Mask {
    bits: __m256i,
    /// Of four bytes each.
    words: usize,
}

impl Mask {
    operations! {
        fn of_words(words: usize) -> Self = {
            static WINDOW: [i32; 16] = [-1, -1, -1, -1, -1, -1, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0];
            Self { bits: _mm256_loadu_si256(WINDOW.as_ptr().add(8 - words).cast()), words }
        };
        fn others(self) -> __m256i = _mm256_xor_si256(self.bits, _mm256_set1_epi32(-1));
    }

    /// # Safety
    /// The CPU has AVX2, and the masked lanes at `to` are writable.
    #[inline(always)]
    unsafe fn store(self, value: __m256, mut to: *mut f32) {
        if self.words == 8 {
            return _mm256_storeu_ps(to, value);
        }
        let mut rest = _mm256_castps256_ps128(value);
        if self.words & 4 != 0 {
            _mm_storeu_ps(to, rest);
            (rest, to) = (_mm256_extractf128_ps::<1>(value), to.add(4));
        }
        if self.words & 2 != 0 {
            to.cast::<f64>().write_unaligned(_mm_cvtsd_f64(_mm_castps_pd(rest)));
            (rest, to) = (_mm_movehl_ps(rest, rest), to.add(2));
        }
        if self.words & 1 != 0 {
            _mm_store_ss(to, rest);
        }
    }
}

macro_rules! registers {
    () => {
        type Mask = Mask;
        const GEMM_VECTORS: usize = 2;
        // Three would take all 16 registers, and the compiler then spills one of the sums.
        const CHOLESKY_VECTORS: usize = 2;

        /// # Safety
        /// The CPU has AVX2 and FMA.
        #[target_feature(enable = "avx2,fma")]
        unsafe fn enable<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
    };
}

impl Lanes for Double {
    type Real = f64;
    const COUNT: usize = 4;
    registers!();

    operations! {
        fn splat(value: f64) -> Self = Self(_mm256_set1_pd(value));
        fn load(from: *const f64) -> Self = Self(_mm256_loadu_pd(from));
        fn store(self, to: *mut f64) = _mm256_storeu_pd(to, self.0);
        fn first(count: usize) -> Mask = Mask::of_words(2 * count);
        fn load_masked(from: *const f64, mask: Mask) -> Self = Self(_mm256_maskload_pd(from, mask.bits));
        fn load_unmasked(from: *const f64, mask: Mask) -> Self = Self(_mm256_maskload_pd(from, mask.others()));
        fn store_masked(self, to: *mut f64, mask: Mask) = mask.store(_mm256_castpd_ps(self.0), to.cast());
        fn select(mask: Mask, masked: Self, unmasked: Self) -> Self =
            Self(_mm256_blendv_pd(unmasked.0, masked.0, _mm256_castsi256_pd(mask.bits)));
        fn add(self, other: Self) -> Self = Self(_mm256_add_pd(self.0, other.0));
        fn mul(self, other: Self) -> Self = Self(_mm256_mul_pd(self.0, other.0));
        fn div(self, other: Self) -> Self = Self(_mm256_div_pd(self.0, other.0));
        fn abs(self) -> Self = Self(_mm256_andnot_pd(_mm256_set1_pd(-0.0), self.0));
        fn max(self, other: Self) -> Self = Self(_mm256_max_pd(self.0, other.0));
        fn mul_add(self, factor: Self, addend: Self) -> Self = Self(_mm256_fmadd_pd(self.0, factor.0, addend.0));
        fn neg_mul_add(self, factor: Self, addend: Self) -> Self = Self(_mm256_fnmadd_pd(self.0, factor.0, addend.0));
        fn pair_sums(self, other: Self) -> Self = Self(_mm256_permute4x64_pd::<0xD8>(_mm256_hadd_pd(self.0, other.0)));
    }

    #[inline(always)]
    unsafe fn sum(self) -> f64 {
        let pair = _mm_add_pd(_mm256_castpd256_pd128(self.0), _mm256_extractf128_pd::<1>(self.0));
        _mm_cvtsd_f64(_mm_add_sd(pair, _mm_unpackhi_pd(pair, pair)))
    }

    #[inline(always)]
    unsafe fn sums([a, b, c, d]: [Self; 4]) -> [f64; 4] {
        let ac = _mm256_add_pd(
            _mm256_blend_pd::<0xC>(a.0, c.0),
            _mm256_permute2f128_pd::<0x21>(a.0, c.0),
        );
        let bd = _mm256_add_pd(
            _mm256_blend_pd::<0xC>(b.0, d.0),
            _mm256_permute2f128_pd::<0x21>(b.0, d.0),
        );
        transmute(_mm256_add_pd(_mm256_unpacklo_pd(ac, bd), _mm256_unpackhi_pd(ac, bd)))
    }

    #[inline(always)]
    unsafe fn transpose(from: [*mut f64; 4], to: [*mut f64; 4]) {
        for i in [0, 2] {
            // Loading by halves crosses the 16-byte lanes at no cost in shuffles.
            let even = _mm256_loadu2_m128d(from[2].add(i), from[0].add(i));
            let odd = _mm256_loadu2_m128d(from[3].add(i), from[1].add(i));
            _mm256_storeu_pd(to[i], _mm256_unpacklo_pd(even, odd));
            _mm256_storeu_pd(to[i + 1], _mm256_unpackhi_pd(even, odd));
        }
    }
}

impl Single {
    operations! {
        fn folded(value: __m256) -> __m128 = _mm_add_ps(_mm256_castps256_ps128(value), _mm256_extractf128_ps::<1>(value));
    }
}

impl Lanes for Single {
    type Real = f32;
    const COUNT: usize = 8;
    registers!();

    operations! {
        fn splat(value: f32) -> Self = Self(_mm256_set1_ps(value));
        fn load(from: *const f32) -> Self = Self(_mm256_loadu_ps(from));
        fn store(self, to: *mut f32) = _mm256_storeu_ps(to, self.0);
        fn first(count: usize) -> Mask = Mask::of_words(count);
        fn load_masked(from: *const f32, mask: Mask) -> Self = Self(_mm256_maskload_ps(from, mask.bits));
        fn load_unmasked(from: *const f32, mask: Mask) -> Self = Self(_mm256_maskload_ps(from, mask.others()));
        fn store_masked(self, to: *mut f32, mask: Mask) = mask.store(self.0, to);
        fn select(mask: Mask, masked: Self, unmasked: Self) -> Self =
            Self(_mm256_blendv_ps(unmasked.0, masked.0, _mm256_castsi256_ps(mask.bits)));
        fn add(self, other: Self) -> Self = Self(_mm256_add_ps(self.0, other.0));
        fn mul(self, other: Self) -> Self = Self(_mm256_mul_ps(self.0, other.0));
        fn div(self, other: Self) -> Self = Self(_mm256_div_ps(self.0, other.0));
        fn abs(self) -> Self = Self(_mm256_andnot_ps(_mm256_set1_ps(-0.0), self.0));
        fn max(self, other: Self) -> Self = Self(_mm256_max_ps(self.0, other.0));
        fn mul_add(self, factor: Self, addend: Self) -> Self = Self(_mm256_fmadd_ps(self.0, factor.0, addend.0));
        fn neg_mul_add(self, factor: Self, addend: Self) -> Self = Self(_mm256_fnmadd_ps(self.0, factor.0, addend.0));
        fn pair_sums(self, other: Self) -> Self = {
            let by_halves = _mm256_castps_pd(_mm256_hadd_ps(self.0, other.0));
            Self(_mm256_castpd_ps(_mm256_permute4x64_pd::<0xD8>(by_halves)))
        };
    }

    #[inline(always)]
    unsafe fn sum(self) -> f32 {
        let four = Self::folded(self.0);
        let pair = _mm_add_ps(four, _mm_movehl_ps(four, four));
        _mm_cvtss_f32(_mm_add_ss(pair, _mm_movehdup_ps(pair)))
    }

    #[inline(always)]
    unsafe fn sums([a, b, c, d]: [Self; 4]) -> [f32; 4] {
        let ac = _mm256_add_ps(
            _mm256_blend_ps::<0xF0>(a.0, c.0),
            _mm256_permute2f128_ps::<0x21>(a.0, c.0),
        );
        let bd = _mm256_add_ps(
            _mm256_blend_ps::<0xF0>(b.0, d.0),
            _mm256_permute2f128_ps::<0x21>(b.0, d.0),
        );
        let pairs = _mm256_add_ps(_mm256_unpacklo_ps(ac, bd), _mm256_unpackhi_ps(ac, bd));
        let (ab, cd) = (_mm256_castps256_ps128(pairs), _mm256_extractf128_ps::<1>(pairs));
        transmute(_mm_add_ps(_mm_movelh_ps(ab, cd), _mm_movehl_ps(cd, ab)))
    }

    #[inline(always)]
    unsafe fn transpose(from: [*mut f32; 4], to: [*mut f32; 4]) {
        let (mut a, mut b) = (_mm_loadu_ps(from[0]), _mm_loadu_ps(from[1]));
        let (mut c, mut d) = (_mm_loadu_ps(from[2]), _mm_loadu_ps(from[3]));
        _MM_TRANSPOSE4_PS(&mut a, &mut b, &mut c, &mut d);
        for (line, value) in to.into_iter().zip([a, b, c, d]) {
            _mm_storeu_ps(line, value);
        }
    }
}
