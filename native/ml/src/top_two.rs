//! The two largest elements of each column.

use crate::{MlKernels, is_list, is_table};
use ferroblas_kernels::lanes::{Lanes, MOST_LANES};
use ferroblas_kernels::{Matrix, Vector, View};

impl MlKernels {
    /// Of equal elements the first is the largest. NaN counts as minus infinity.
    pub fn top_two(self, a: Matrix<f32>, rows: Vector<i32>, top: Matrix<f32>) {
        assert!(a.rows() > 0 && a.into_raw().1[0] == 1);
        assert!(is_list(rows, a.cols()) && is_table(top, 2, a.cols()));
        compiled!(self, V: Single, {
            for j in 0..a.cols() {
                let column = a.at(0, j);
                let first = largest::<V>(column, a.rows());
                let row = position(column, a.rows(), first);
                let before = largest::<V>(column, row);
                let after = largest::<V>(column.add(row + 1), a.rows() - row - 1);
                *rows.at(j) = row as i32;
                (*top.at(0, j), *top.at(1, j)) = (first, before.max(after));
            }
        });
    }
}

/// # Safety
/// The CPU has `V`'s instruction set. `x` has `len` elements.
#[inline(always)]
unsafe fn largest<V: Lanes<Real = f32>>(x: *const f32, len: usize) -> f32 {
    let lowest = V::splat(f32::NEG_INFINITY);
    let (mut even, mut odd, mut i) = (lowest, lowest, 0);
    while i + 2 * V::COUNT <= len {
        (even, odd) = (V::load(x.add(i)).max(even), V::load(x.add(i + V::COUNT)).max(odd));
        i += 2 * V::COUNT;
    }
    while i < len {
        let mask = V::first(V::COUNT.min(len - i));
        even = V::select(mask, V::load_masked(x.add(i), mask), lowest).max(even);
        i += V::COUNT;
    }
    let mut lanes = [0.0; MOST_LANES];
    even.max(odd).store(lanes.as_mut_ptr());
    lanes[..V::COUNT]
        .iter()
        .fold(f32::NEG_INFINITY, |most, &lane| if lane > most { lane } else { most })
}

/// Zero if it is not there.
///
/// # Safety
/// `x` has `len` elements.
#[inline(always)]
unsafe fn position(x: *const f32, len: usize, value: f32) -> usize {
    const GROUP: usize = 16;
    let mut first = 0;
    while first + GROUP <= len
        && !(0..GROUP).fold(false, |found, i| found | (*x.add(first + i) == value))
    {
        first += GROUP;
    }
    (first..len).find(|&i| *x.add(i) == value).unwrap_or(0)
}
