//! One vector type per instruction set and precision, behind the trait that `simd` is written over.
//!
//! No load or store needs alignment.
#![allow(unsafe_op_in_unsafe_fn)]

use crate::real::Real;

/// Defines each operation as one expression, to be inlined into the caller's instruction set.
macro_rules! operations {
    ($(fn $name:ident($($argument:tt)*) $(-> $result:ty)? = $body:expr;)*) => {
        $(
            /// # Safety
            /// The CPU has this instruction set, and the lanes that it loads or stores are valid memory.
            #[inline(always)]
            unsafe fn $name($($argument)*) $(-> $result)? { $body }
        )*
    };
}

#[cfg(target_arch = "x86_64")]
pub mod avx2;
#[cfg(target_arch = "x86_64")]
pub mod avx512;
#[cfg(target_arch = "aarch64")]
pub mod neon;
pub mod portable;

pub const MOST_LANES: usize = 16;

pub trait Lanes: Copy {
    type Real: Real;
    /// A choice of the first few lanes.
    type Mask: Copy;

    /// A power of two from 4 to [`MOST_LANES`].
    const COUNT: usize;
    /// How many vectors high a tile of 6 columns can be and stay in registers; at most 4.
    const GEMM_VECTORS: usize;
    /// The same for a tile of 4 columns.
    const CHOLESKY_VECTORS: usize;
    /// Whether `mul_add` rounds once.
    const FUSED: bool = true;

    /// Runs `body` in a function compiled for this instruction set. `body` and all that it calls
    /// must be `#[inline(always)]`, or each intrinsic becomes a call.
    ///
    /// # Safety
    /// The CPU has this instruction set.
    unsafe fn enable<R>(body: impl FnOnce() -> R) -> R;

    /// # Safety
    /// The CPU has this instruction set.
    unsafe fn splat(value: Self::Real) -> Self;
    /// # Safety
    /// The CPU has this instruction set, and `COUNT` elements at `from` are readable.
    unsafe fn load(from: *const Self::Real) -> Self;
    /// # Safety
    /// The CPU has this instruction set, and `COUNT` elements at `to` are writable.
    unsafe fn store(self, to: *mut Self::Real);

    /// The first `count` lanes, from none to all.
    ///
    /// # Safety
    /// The CPU has this instruction set, and `count` is at most `COUNT`.
    unsafe fn first(count: usize) -> Self::Mask;
    /// Loads the masked lanes, touches no other, and makes the others zero.
    ///
    /// # Safety
    /// The CPU has this instruction set, and the lanes that it loads are readable.
    unsafe fn load_masked(from: *const Self::Real, mask: Self::Mask) -> Self;
    /// As `load_masked`, for the lanes that the mask leaves out.
    ///
    /// # Safety
    /// The CPU has this instruction set, and the lanes that it loads are readable.
    unsafe fn load_unmasked(from: *const Self::Real, mask: Self::Mask) -> Self;
    /// # Safety
    /// The CPU has this instruction set, and the masked lanes at `to` are writable.
    unsafe fn store_masked(self, to: *mut Self::Real, mask: Self::Mask);
    /// # Safety
    /// The CPU has this instruction set.
    unsafe fn select(mask: Self::Mask, masked: Self, unmasked: Self) -> Self;

    /// # Safety
    /// The CPU has this instruction set.
    unsafe fn add(self, other: Self) -> Self;
    /// # Safety
    /// The CPU has this instruction set.
    unsafe fn mul(self, other: Self) -> Self;
    /// # Safety
    /// The CPU has this instruction set.
    unsafe fn div(self, other: Self) -> Self;
    /// # Safety
    /// The CPU has this instruction set.
    unsafe fn abs(self) -> Self;
    /// `other` wherever `self` is NaN.
    ///
    /// # Safety
    /// The CPU has this instruction set.
    unsafe fn max(self, other: Self) -> Self;
    /// `addend + self * factor`
    ///
    /// # Safety
    /// The CPU has this instruction set.
    unsafe fn mul_add(self, factor: Self, addend: Self) -> Self;
    /// `addend - self * factor`
    ///
    /// # Safety
    /// The CPU has this instruction set.
    unsafe fn neg_mul_add(self, factor: Self, addend: Self) -> Self;

    /// Adds the upper half to the lower until one lane is left. Rotating the lanes does not change
    /// that result, which lets a reduction align its loads and still not depend on the address.
    ///
    /// # Safety
    /// The CPU has this instruction set.
    unsafe fn sum(self) -> Self::Real;
    /// The `sum` of each vector.
    ///
    /// # Safety
    /// The CPU has this instruction set.
    unsafe fn sums(vectors: [Self; 4]) -> [Self::Real; 4];
    /// The sums of neighbouring lanes: those of `self`, then those of `other`.
    ///
    /// # Safety
    /// The CPU has this instruction set.
    unsafe fn pair_sums(self, other: Self) -> Self;
    /// Copies element `i` of line `j` to element `j` of line `i`, for four lines of four.
    ///
    /// # Safety
    /// The CPU has this instruction set, each line has four elements, and no line overlaps another.
    unsafe fn transpose(from: [*mut Self::Real; 4], to: [*mut Self::Real; 4]);

    operations! {
        fn zero() -> Self = Self::splat(Self::Real::ZERO);
        fn read(from: *const Self::Real, mask: Option<Self::Mask>) -> Self = match mask {
            Some(mask) => Self::load_masked(from, mask),
            None => Self::load(from),
        };
        fn write(self, to: *mut Self::Real, mask: Option<Self::Mask>) = match mask {
            Some(mask) => self.store_masked(to, mask),
            None => self.store(to),
        };
    }

    /// `addend + a * b`, rounded as a lane of `mul_add` is.
    #[inline(always)]
    fn scalar_mul_add(a: Self::Real, b: Self::Real, addend: Self::Real) -> Self::Real {
        if Self::FUSED { a.fused_mul_add(b, addend) } else { a * b + addend }
    }

    /// How many elements lie between `ptr` and the next address where a vector is aligned.
    #[inline(always)]
    fn until_aligned(ptr: *const Self::Real) -> usize {
        (ptr.addr() / size_of::<Self::Real>()).wrapping_neg() % Self::COUNT
    }
}

/// As [`prefetch`], into the second cache only.
#[inline(always)]
pub(crate) fn prefetch_far<T>(ptr: *const T) {
    // SAFETY: a prefetch cannot fault, and every x86-64 has SSE.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(ptr.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = ptr;
}

/// Asks for the cache line at `ptr`, which may be any address.
#[inline(always)]
pub fn prefetch<T>(ptr: *const T) {
    // SAFETY: a prefetch cannot fault, and every x86-64 has SSE.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(ptr.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = ptr;
}
