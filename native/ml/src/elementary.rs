//! `exp`, `ln` and digamma without branches or calls, so that the compiler vectorises a loop over
//! them. `V` says only whether a multiply-add is fused.

use ferroblas_kernels::lanes::Lanes;
use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

/// Adding this leaves the nearest integer in the low bits.
const ROUNDER: f64 = (3u64 << 51) as f64;
const MANTISSA_BITS: u32 = 52;
const BIAS: u64 = 1023;
/// Short enough to give an exact product with any exponent.
const LN_2_HIGH: f64 = f64::from_bits(LN_2.to_bits() & !0xffff_ffff);
/// The constant is what `LN_2` has lost to rounding.
const LN_2_LOW: f64 = (LN_2 - LN_2_HIGH) + 2.319_046_813_846_299_6e-17;

const EXP_SERIES: [f64; 14] = {
    let (mut terms, mut i) = ([1.0; 14], 1);
    while i < terms.len() {
        terms[i] = terms[i - 1] / i as f64;
        i += 1;
    }
    terms
};

/// Of `2 atanh(s) / s`, in `s²`.
const ATANH_SERIES: [f64; 12] = {
    let (mut terms, mut i) = ([0.0; 12], 0);
    while i < terms.len() {
        terms[i] = 2.0 / (2 * i + 1) as f64;
        i += 1;
    }
    terms
};

/// The Bernoulli numbers `B(2n) / 2n`.
const DIGAMMA_SERIES: [f64; 8] = [
    1.0 / 12.0,
    -1.0 / 120.0,
    1.0 / 252.0,
    -1.0 / 240.0,
    1.0 / 132.0,
    -691.0 / 32760.0,
    1.0 / 12.0,
    -3617.0 / 8160.0,
];
/// From here on, that series is exact to rounding.
const DIGAMMA_SHIFT: usize = 8;

#[inline(always)]
fn polynomial<V: Lanes<Real = f64>, const N: usize>(terms: [f64; N], x: f64) -> f64 {
    const { assert!(N.is_multiple_of(2)) };
    // The even and the odd terms apart, which halves the chain of dependent steps.
    let mut sums = [terms[N - 2], terms[N - 1]];
    for i in (0..N - 2).rev() {
        sums[i % 2] = V::scalar_mul_add(sums[i % 2], x * x, terms[i]);
    }
    V::scalar_mul_add(sums[1], x, sums[0])
}

#[inline(always)]
fn power_of_two(integer: f64) -> f64 {
    f64::from_bits((integer + ROUNDER).to_bits().wrapping_add(BIAS) << MANTISSA_BITS)
}

#[inline(always)]
pub(crate) fn exp<V: Lanes<Real = f64>>(x: f64) -> f64 {
    let x = x.clamp(-750.0, 710.0);
    let twos = (x * LOG2_E + ROUNDER) - ROUNDER;
    let rest = V::scalar_mul_add(twos, -LN_2_LOW, V::scalar_mul_add(twos, -LN_2_HIGH, x));
    // In two steps, to reach the subnormal numbers and infinity.
    let half = (twos * 0.5 + ROUNDER) - ROUNDER;
    polynomial::<V, _>(EXP_SERIES, rest) * power_of_two(half) * power_of_two(twos - half)
}

#[inline(always)]
pub(crate) fn ln<V: Lanes<Real = f64>>(x: f64) -> f64 {
    let lift = if x < f64::MIN_POSITIVE { 64.0 } else { 0.0 };
    // Splits at the square root of a half, so that the mantissa lies around one.
    let least = FRAC_1_SQRT_2.to_bits();
    let bits = (x * power_of_two(lift)).to_bits().wrapping_add(1f64.to_bits() - least);
    let biased = f64::from_bits(ROUNDER.to_bits() | bits >> MANTISSA_BITS) - ROUNDER;
    let twos = biased - BIAS as f64 - lift;
    let mantissa = f64::from_bits((bits & ((1 << MANTISSA_BITS) - 1)) + least);
    let s = (mantissa - 1.0) / (mantissa + 1.0);
    let small = V::scalar_mul_add(s, polynomial::<V, _>(ATANH_SERIES, s * s), twos * LN_2_LOW);
    let ordinary = V::scalar_mul_add(twos, LN_2_HIGH, small);
    let beyond = if x < 0.0 { f64::NAN } else { x };
    let beyond = if x == 0.0 { f64::NEG_INFINITY } else { beyond };
    if (x > 0.0) & (x < f64::INFINITY) { ordinary } else { beyond }
}

/// For `x >= 0`, a pair such that digamma is the logarithm of the first plus the second.
#[inline(always)]
pub(crate) fn digamma_parts<V: Lanes<Real = f64>>(x: f64) -> (f64, f64) {
    let is_small = x < DIGAMMA_SHIFT as f64;
    // The sum of 1 / (x + i) as one fraction, for one division.
    let (mut above, mut below) = (1.0, x);
    for i in 1..DIGAMMA_SHIFT {
        (above, below) = (V::scalar_mul_add(above, x + i as f64, below), below * (x + i as f64));
    }
    let (y, steps) = if is_small { (x + DIGAMMA_SHIFT as f64, above / below) } else { (x, 0.0) };
    let inverse = 1.0 / y;
    let square = inverse * inverse;
    (y, -(0.5 * inverse + square * polynomial::<V, _>(DIGAMMA_SERIES, square)) - steps)
}

#[cfg(test)]
mod tests {
    use super::*;
    use ferroblas_kernels::lanes::portable::Double;

    fn assert_near(found: f64, expected: f64, x: f64) {
        let bound = 4.0 * f64::EPSILON * expected.abs() + f64::from_bits(1);
        let same = found == expected || (found.is_nan() && expected.is_nan());
        assert!(same || (found - expected).abs() <= bound, "at {x:e}: {found:e}, not {expected:e}");
    }

    #[test]
    fn exp_and_ln_agree_with_the_standard_library_at_every_scale() {
        let mut random = fastrand::Rng::with_seed(1);
        let edges = [0.0, -0.0, 1.0, f64::MAX, 5e-324, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
        let mut inputs = edges.to_vec();
        for _ in 0..20_000 {
            inputs.push(f64::from_bits(random.u64(..)));
            inputs.push(random.f64() * 1600.0 - 800.0);
            inputs.push(random.f64() * 2.0);
        }
        for x in inputs {
            assert_near(exp::<Double>(x), x.exp(), x);
            assert_near(ln::<Double>(x), x.ln(), x);
        }
    }
}
