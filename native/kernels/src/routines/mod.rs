//! The methods of `Kernels`: they check shapes, choose an inner loop, and block or recurse.

mod band;
mod cholesky;
mod condition;
mod doubtful_pivots;
mod gemm;
pub mod grading;
mod indefinite;
mod inverse;
mod least_squares;
mod level1;
mod level2;
mod level3;
mod lu;
mod pivoted_qr;
mod qr;
mod reoriented_qr;
mod right_sides;
mod scaling;
mod short;
mod spectral;
mod tiny_lu;

pub use doubtful_pivots::has_doubtful_pivot;
pub use gemm::{Packed, Update};
pub use least_squares::EXACT_FOR_OPERATIONS;
pub use lu::Order;
pub use reoriented_qr::Orientation;
pub use spectral::{
    Apply, Balance, Batch, Deflation, Line, Lines, Norms, Shifts, SingularVectors, Spectrum,
};
use std::ops::Range;

/// A pivot that is zero, or in a Cholesky factorisation not positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure {
    /// Counted from 0: LAPACK's `info` is one more.
    pub column: usize,
}

impl Failure {
    /// The same failure, seen from a matrix that starts `columns` earlier.
    pub fn after(self, columns: usize) -> Self {
        Self { column: self.column + columns }
    }
}

/// Cuts a range into pieces of `size`, and a shorter last one.
#[inline(always)]
fn chunks(range: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    let mut start = range.start;
    std::iter::from_fn(move || {
        let chunk = start..range.end.min(start + size);
        start = chunk.end;
        (chunk.start < chunk.end).then_some(chunk)
    })
}

/// `0..count`, forwards or backwards.
fn indices(count: usize, ascending: bool) -> impl Iterator<Item = usize> {
    (0..count).map(move |step| if ascending { step } else { count - 1 - step })
}

/// Where a recursion splits `order`, which exceeds `unit`: near the middle, after whole units.
fn middle(order: usize, unit: usize) -> usize {
    (order / 2).next_multiple_of(unit)
}
