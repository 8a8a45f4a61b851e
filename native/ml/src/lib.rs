//! The kernels of MLlib's replaced loops, which netlib lacks; `spec/ml.spec` says what each computes.
//!
//! Each method of [`MlKernels`] checks shapes and strides, and runs a loop that is unsafe only in needing
//! those and the CPU's instructions. A loop checks each index that it follows, so a wrong one panics.
#![allow(unsafe_op_in_unsafe_fn, clippy::needless_range_loop)]

use ferroblas_kernels::InstructionSet;
use ferroblas_kernels::{Matrix, Vector, View};

/// Runs the body compiled for `$kernels`'s instruction set, with `$lanes` as its `Single` or `Double`.
macro_rules! compiled {
    ($kernels:expr, $lanes:ident: $precision:ident, $body:expr) => {
        match $kernels.0 {
            #[cfg(target_arch = "x86_64")]
            ferroblas_kernels::InstructionSet::Avx512 => compiled!(@as avx512::$precision, $lanes, $body),
            #[cfg(target_arch = "x86_64")]
            ferroblas_kernels::InstructionSet::Avx2 => compiled!(@as avx2::$precision, $lanes, $body),
            #[cfg(target_arch = "aarch64")]
            ferroblas_kernels::InstructionSet::Neon => compiled!(@as neon::$precision, $lanes, $body),
            _ => compiled!(@as portable::$precision, $lanes, $body),
        }
    };
    (@as $module:ident::$precision:ident, $lanes:ident, $body:expr) => {{
        type $lanes = ferroblas_kernels::lanes::$module::$precision;
        // SAFETY: an `MlKernels` exists only for what the CPU has, and the method has checked the shapes.
        unsafe {
            <$lanes as ferroblas_kernels::lanes::Lanes>::enable(
                #[inline(always)]
                || $body,
            )
        }
    }};
}

mod activations;
mod dirichlet;
mod elementary;
mod lda_step;
mod losses;
mod mahalanobis;
mod min_hash;
mod moments;
mod packed_update;
mod pairs;
mod penalties;
mod skip_gram;
mod sparse;
mod sparse_pairs;
mod strips;
mod top_two;

pub use skip_gram::{Path, Sigmoid};
pub use sparse::Sparse;

/// The routines, on an instruction set that this CPU has.
#[derive(Clone, Copy)]
pub struct MlKernels(InstructionSet);

impl MlKernels {
    #[inline]
    pub fn best() -> Self {
        Self(InstructionSet::chosen())
    }

    pub fn on(set: InstructionSet) -> Option<Self> {
        set.kernels::<f64>().map(|_| Self(set))
    }

    /// `y = x`
    pub fn widen(self, x: Vector<f32>, y: Vector<f64>) {
        assert!(x.stride() == 1 && is_list(y, x.len()));
        compiled!(self, V: Double, for i in 0..x.len() { *y.as_ptr().add(i) = f64::from(*x.as_ptr().add(i)) });
    }
}

#[inline(always)]
fn is_list<T: Copy>(vector: Vector<T>, len: usize) -> bool {
    vector.len() == len && vector.stride() == 1
}

/// The length and the starts of contiguous vectors, which must be equally long.
#[inline(always)]
fn lists<const N: usize>(vectors: [Vector<f64>; N]) -> (usize, [*mut f64; N]) {
    let len = vectors[0].len();
    assert!(vectors.iter().all(|&vector| is_list(vector, len)));
    (len, vectors.map(|vector| vector.as_ptr()))
}

/// Adds up the terms in several sums side by side, which a compiler can vectorise.
#[inline(always)]
fn sum_of(len: usize, term: impl Fn(usize) -> f64) -> f64 {
    const SUMS: usize = 32;
    let mut sums = [0.0; SUMS];
    for first in (0..len).step_by(SUMS) {
        for i in 0..SUMS.min(len - first) {
            sums[i] += term(first + i);
        }
    }
    let mut width = SUMS;
    while width > 1 {
        width /= 2;
        (0..width).for_each(|i| sums[i] += sums[i + width]);
    }
    sums[0]
}

#[inline(always)]
fn is_table<T: Copy>(matrix: Matrix<T>, rows: usize, cols: usize) -> bool {
    (matrix.rows(), matrix.cols(), matrix.into_raw().1[0]) == (rows, cols, 1)
}

/// The start of a column whose number comes from the caller's data.
#[inline(always)]
fn column_at<T: Copy>(matrix: Matrix<T>, index: i32) -> *mut T {
    assert!((index as usize) < matrix.cols(), "an index is out of range");
    matrix.at(0, index as usize)
}
