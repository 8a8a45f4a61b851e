//! Four lanes in a plain array, for any CPU. The compiler maps them to what the target always has.

use super::Lanes;
use crate::real::Real;

#[derive(Clone, Copy)]
pub struct Portable<T>(pub(super) [T; 4]);

pub type Single = Portable<f32>;
pub type Double = Portable<f64>;

macro_rules! each_lane {
    (|$lane:ident| $value:expr) => {
        Portable([
            each_lane!($lane = 0, $value),
            each_lane!($lane = 1, $value),
            each_lane!($lane = 2, $value),
            each_lane!($lane = 3, $value),
        ])
    };
    ($lane:ident = $index:literal, $value:expr) => {{
        let $lane: usize = $index;
        $value
    }};
}

impl<T: Real> Lanes for Portable<T> {
    type Real = T;
    type Mask = usize;

    const COUNT: usize = 4;
    // Sized for 16 registers of 16 bytes.
    const GEMM_VECTORS: usize = 8 / size_of::<T>();
    const CHOLESKY_VECTORS: usize = 8 / size_of::<T>();
    // Without the instruction, a fused multiply-add is a slow library call.
    const FUSED: bool = false;

    #[inline(always)]
    unsafe fn enable<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    operations! {
        fn splat(value: T) -> Self = Self([value; 4]);
        fn load(from: *const T) -> Self = Self(from.cast::<[T; 4]>().read());
        fn store(self, to: *mut T) = to.cast::<[T; 4]>().write(self.0);
        fn first(count: usize) -> usize = count;
        fn load_masked(from: *const T, count: usize) -> Self =
            each_lane!(|i| if i < count { *from.wrapping_add(i) } else { T::ZERO });
        fn load_unmasked(from: *const T, count: usize) -> Self =
            each_lane!(|i| if i < count { T::ZERO } else { *from.wrapping_add(i) });
        fn store_masked(self, to: *mut T, count: usize) = for i in 0..4 {
            if i < count {
                *to.add(i) = self.0[i];
            }
        };
        fn select(count: usize, masked: Self, unmasked: Self) -> Self =
            each_lane!(|i| if i < count { masked.0[i] } else { unmasked.0[i] });
        fn add(self, other: Self) -> Self = each_lane!(|i| self.0[i] + other.0[i]);
        fn mul(self, other: Self) -> Self = each_lane!(|i| self.0[i] * other.0[i]);
        fn div(self, other: Self) -> Self = each_lane!(|i| self.0[i] / other.0[i]);
        fn abs(self) -> Self = each_lane!(|i| self.0[i].abs());
        fn max(self, other: Self) -> Self =
            each_lane!(|i| if self.0[i] > other.0[i] { self.0[i] } else { other.0[i] });
        fn mul_add(self, factor: Self, addend: Self) -> Self = self.mul(factor).add(addend);
        fn neg_mul_add(self, factor: Self, addend: Self) -> Self =
            each_lane!(|i| addend.0[i] - self.0[i] * factor.0[i]);
        fn sum(self) -> T = (self.0[0] + self.0[2]) + (self.0[1] + self.0[3]);
        fn sums(vectors: [Self; 4]) -> [T; 4] = each_lane!(|i| vectors[i].sum()).0;
        fn pair_sums(self, other: Self) -> Self =
            Self([self.0[0] + self.0[1], self.0[2] + self.0[3], other.0[0] + other.0[1], other.0[2] + other.0[3]]);
        fn transpose(from: [*mut T; 4], to: [*mut T; 4]) = {
            let lines = each_lane!(|j| Self::load(from[j]).0).0;
            for (i, line) in to.into_iter().enumerate() {
                each_lane!(|j| lines[j][i]).store(line);
            }
        };
    }
}
