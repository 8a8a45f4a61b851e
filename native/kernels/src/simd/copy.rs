//! Copies a matrix between layouts: this is all the packing that the other kernels need.

use crate::lanes::{Lanes, prefetch};
use crate::view::{Matrix, View};

/// How many lines ahead a transposing copy prefetches. Its lines are too short for the hardware to
/// find them in time.
const LINES_AHEAD: usize = 8;

/// # Safety
/// The CPU has `V`'s instruction set. The two have one shape, and do not overlap.
pub(crate) unsafe fn copy<V: Lanes>(from: Matrix<V::Real>, to: Matrix<V::Real>) {
    enabled!(V, {
        let by_rows = to.row_stride != 1;
        let (from, to) = (from.transposed_if(by_rows), to.transposed_if(by_rows));
        if to.row_stride == 1 && from.row_stride == 1 {
            for j in 0..to.cols {
                let (source, target) = (from.at(0, j), to.at(0, j));
                sweep!(V, to.rows, 0, |i, mask| V::read(source.add(i), mask)
                    .write(target.add(i), mask));
            }
        } else if to.row_stride == 1 && from.col_stride == 1 && to.rows >= 4 && to.cols >= 4 {
            transpose::<V>(from, to);
        } else {
            copy_elements(from, to);
        }
    })
}

/// From contiguous rows to contiguous columns, in blocks of 4×4. At a ragged edge the last block
/// overlaps the one before.
///
/// # Safety
/// The CPU has `V`'s instruction set. The two have one shape of at least 4×4, lie as described
/// above, and do not overlap.
#[inline(always)]
unsafe fn transpose<V: Lanes>(from: Matrix<V::Real>, to: Matrix<V::Real>) {
    let (down, across) = (from.row_stride, to.col_stride);
    for group in 0..to.rows.div_ceil(4) {
        let i = (4 * group).min(to.rows - 4);
        let (mut source, mut target) = (from.at(i, 0), to.at(i, 0));
        for j in 0..to.cols / 4 {
            // A cache line lasts two steps or more, so each step asks for two lines of the four.
            let ahead = source.wrapping_offset((LINES_AHEAD + j % 2 * 2) as isize * down);
            prefetch(ahead);
            prefetch(ahead.wrapping_offset(down));
            V::transpose(four_lines(source, down), four_lines(target, across));
            (source, target) = (source.wrapping_add(4), target.wrapping_offset(4 * across));
        }
        if !to.cols.is_multiple_of(4) {
            let j = to.cols - 4;
            V::transpose(four_lines(from.at(i, j), down), four_lines(to.at(i, j), across));
        }
    }
}

/// # Safety
/// The four addresses lie in one allocation.
#[inline(always)]
pub(super) unsafe fn four_lines<T>(first: *mut T, step: isize) -> [*mut T; 4] {
    [first, first.offset(step), first.offset(2 * step), first.offset(3 * step)]
}

/// # Safety
/// The two have one shape, and do not overlap.
#[inline(always)]
unsafe fn copy_elements<T: Copy>(from: Matrix<T>, to: Matrix<T>) {
    let across = to.rows < 4 && to.cols > to.rows;
    let (from, to) = (from.transposed_if(across), to.transposed_if(across));
    for j in 0..to.cols {
        if from.row_stride == -1 && to.row_stride == 1 {
            // Spelt out, so that the compiler reverses whole vectors.
            (0..to.rows).for_each(|i| *to.at(0, j).add(i) = *from.at(0, j).sub(i));
        } else {
            (0..to.rows).for_each(|i| *to.at(i, j) = *from.at(i, j));
        }
    }
}
