//! The routines that netlib lacks; `spec/own.spec` says what each computes.
//!
//! Each method of [`Own`] checks shapes and strides, and runs a loop that is unsafe only in needing
//! those and the CPU's instructions. A loop checks each index that it follows, so a wrong one panics.
#![allow(unsafe_op_in_unsafe_fn, clippy::needless_range_loop)]

use crate::dispatch::{self, InstructionSet};
use crate::lanes::Lanes;
use crate::view::{Matrix, Vector};

/// Runs the body compiled for `$own`'s instruction set, with `$lanes` as its `Single` or `Double`.
macro_rules! compiled {
    ($own:expr, $lanes:ident: $precision:ident, $body:expr) => {
        match $own.0 {
            #[cfg(target_arch = "x86_64")]
            $crate::InstructionSet::Avx512 => compiled!(@as avx512::$precision, $lanes, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::InstructionSet::Avx2 => compiled!(@as avx2::$precision, $lanes, $body),
            #[cfg(target_arch = "aarch64")]
            $crate::InstructionSet::Neon => compiled!(@as neon::$precision, $lanes, $body),
            _ => compiled!(@as portable::$precision, $lanes, $body),
        }
    };
    (@as $module:ident::$precision:ident, $lanes:ident, $body:expr) => {{
        type $lanes = $crate::lanes::$module::$precision;
        // SAFETY: an `Own` exists only for what the CPU has, and the method has checked the shapes.
        unsafe {
            $lanes::enable(
                #[inline(always)]
                || $body,
            )
        }
    }};
}

mod dirichlet;
mod elementary;
mod losses;
mod packed_update;
mod pairs;
mod skip_gram;
mod sparse;
mod top_two;

pub use skip_gram::{Path, Sigmoid};
pub use sparse::Sparse;

/// The routines, on an instruction set that this CPU has.
#[derive(Clone, Copy)]
pub struct Own(InstructionSet);

impl Own {
    #[inline]
    pub fn best() -> Self {
        Self(dispatch::choice().set)
    }

    pub fn on(set: InstructionSet) -> Option<Self> {
        set.kernels::<f64>().map(|_| Self(set))
    }
}

#[inline(always)]
fn is_list<T: Copy>(vector: Vector<T>, len: usize) -> bool {
    vector.len == len && vector.stride == 1
}

#[inline(always)]
fn is_table<T: Copy>(matrix: Matrix<T>, rows: usize, cols: usize) -> bool {
    (matrix.rows, matrix.cols, matrix.row_stride) == (rows, cols, 1)
}

/// The start of a column whose number comes from the caller's data.
#[inline(always)]
fn column_at<T: Copy>(matrix: Matrix<T>, index: i32) -> *mut T {
    assert!((index as usize) < matrix.cols, "an index is out of range");
    matrix.at(0, index as usize)
}

/// Work on `N` vectors' worth of rows, which stay in registers while columns stream past.
trait Strip<V: Lanes> {
    unsafe fn run<const N: usize>(&mut self, rows: Rows<V, N>);
}

/// `N` vectors from a first row. The last may be partial.
#[derive(Clone, Copy)]
struct Rows<V: Lanes, const N: usize> {
    first: usize,
    last: Option<V::Mask>,
}

impl<V: Lanes, const N: usize> Rows<V, N> {
    #[inline(always)]
    unsafe fn read(self, column: *const V::Real) -> [V; N] {
        let mut vectors = [V::zero(); N];
        for v in 0..N {
            vectors[v] = V::read(column.add(self.first + v * V::COUNT), self.mask(v));
        }
        vectors
    }

    #[inline(always)]
    unsafe fn write(self, vectors: [V; N], column: *mut V::Real) {
        for v in 0..N {
            vectors[v].write(column.add(self.first + v * V::COUNT), self.mask(v));
        }
    }

    #[inline(always)]
    fn mask(self, v: usize) -> Option<V::Mask> {
        if v + 1 == N { self.last } else { None }
    }
}

/// Covers `len` rows with strips of up to four vectors.
#[inline(always)]
unsafe fn in_strips<V: Lanes>(len: usize, strip: &mut impl Strip<V>) {
    let mut first = 0;
    while len - first >= 4 * V::COUNT {
        strip.run::<4>(Rows { first, last: None });
        first += 4 * V::COUNT;
    }
    if first < len {
        let whole = (len - first - 1) / V::COUNT;
        let last = Some(V::first(len - first - whole * V::COUNT));
        match whole {
            0 => strip.run::<1>(Rows { first, last }),
            1 => strip.run::<2>(Rows { first, last }),
            2 => strip.run::<3>(Rows { first, last }),
            _ => strip.run::<4>(Rows { first, last }),
        }
    }
}

/// `addends + vectors * factor`
#[inline(always)]
unsafe fn add_scaled<V: Lanes, const N: usize>(
    mut addends: [V; N],
    vectors: [V; N],
    factor: V::Real,
) -> [V; N] {
    for v in 0..N {
        addends[v] = vectors[v].mul_add(V::splat(factor), addends[v]);
    }
    addends
}
