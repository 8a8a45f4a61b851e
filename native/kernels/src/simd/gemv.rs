//! A matrix with contiguous columns, times a vector.

use super::{ALIGN_FROM_VECTORS, aligning_head};
use crate::lanes::{Lanes, MOST_LANES};
use crate::real::Real;
use crate::view::{Matrix, Vector};

/// `y += alpha * a * x`, with `y` contiguous and not empty.
///
/// # Safety
/// The CPU has `V`'s instruction set. `x` has an element for each column, and `y` one for each row.
pub(crate) unsafe fn add_columns<V: Lanes>(
    alpha: V::Real,
    a: Matrix<V::Real>,
    x: Vector<V::Real>,
    y: Vector<V::Real>,
) {
    enabled!(
        V,
        match a.rows.div_ceil(V::COUNT) {
            1 => add_short_columns::<V, 1>(alpha, a, x, y.ptr),
            2 => add_short_columns::<V, 2>(alpha, a, x, y.ptr),
            3 => add_short_columns::<V, 3>(alpha, a, x, y.ptr),
            4 => add_short_columns::<V, 4>(alpha, a, x, y.ptr),
            _ => {
                let mut done = 0;
                for apart in [alignment_period::<V>(a), 1] {
                    done = add_long_columns::<V, 8>(alpha, a, x, y.ptr, done, apart);
                }
                let done = add_long_columns::<V, 3>(alpha, a, x, y.ptr, done, 1);
                add_long_columns::<V, 1>(alpha, a, x, y.ptr, done, 1);
            }
        }
    )
}

/// `y += alpha * transpose(a) * x`, with `x` contiguous.
///
/// # Safety
/// The CPU has `V`'s instruction set. `x` has an element for each row, and `y` one for each column.
pub(crate) unsafe fn dot_columns<V: Lanes>(
    alpha: V::Real,
    a: Matrix<V::Real>,
    x: Vector<V::Real>,
    y: Vector<V::Real>,
) {
    enabled!(V, {
        match a.rows.div_ceil(V::COUNT) {
            _ if y.stride != 1 || a.cols < V::COUNT => {}
            1 => return dot_short_columns::<V, 1>(alpha, a, x.ptr, y.ptr),
            2 => return dot_short_columns::<V, 2>(alpha, a, x.ptr, y.ptr),
            3 => return dot_short_columns::<V, 3>(alpha, a, x.ptr, y.ptr),
            4 => return dot_short_columns::<V, 4>(alpha, a, x.ptr, y.ptr),
            _ => {}
        }
        let mut done = 0;
        for apart in [alignment_period::<V>(a), 1] {
            done = dot_column_groups::<V, 8>(alpha, a, x.ptr, y, done, apart);
        }
        let done = dot_column_groups::<V, 4>(alpha, a, x.ptr, y, done, 1);
        dot_column_groups::<V, 1>(alpha, a, x.ptr, y, done, 1);
    })
}

/// A vector as wide as a cache line splits one at every unaligned load, so there it pays sooner.
#[inline(always)]
fn worth_aligning<V: Lanes>(a: Matrix<V::Real>) -> bool {
    let vectors = if size_of::<V>() >= 64 { 5 } else { ALIGN_FROM_VECTORS };
    a.rows >= vectors * V::COUNT
}

/// How many columns apart those with the same alignment lie. A group of such columns can be read
/// without splitting a cache line, which is much faster from the second cache.
#[inline(always)]
fn alignment_period<V: Lanes>(a: Matrix<V::Real>) -> usize {
    let shared_bits = a.col_stride.trailing_zeros().min(V::COUNT.trailing_zeros());
    if worth_aligning::<V>(a) { V::COUNT >> shared_bits } else { 1 }
}

/// The elements before a group's first aligned vector, if all its columns have that many.
///
/// # Safety
/// `first` is a column of `a`.
#[inline(always)]
unsafe fn group_head<V: Lanes>(a: Matrix<V::Real>, first: usize, stride: isize) -> Option<usize> {
    let alike = stride % V::COUNT as isize == 0;
    (alike && worth_aligning::<V>(a)).then(|| V::until_aligned(a.at(0, first)))
}

/// All of `y` stays in registers, as two sets of sums so that neither waits for the other.
///
/// # Safety
/// As for [`add_columns`], and a column takes exactly `HIGH` vectors.
#[inline(always)]
unsafe fn add_short_columns<V: Lanes, const HIGH: usize>(
    alpha: V::Real,
    a: Matrix<V::Real>,
    x: Vector<V::Real>,
    y: *mut V::Real,
) {
    let masks = short_column::<V, HIGH>(a.rows);
    let mut sums = [[V::zero(); HIGH]; 2];
    let mut j = 0;
    while j < a.cols {
        for set in 0..2 {
            if j < a.cols {
                let (column, factor) = (a.at(0, j), V::splat(*x.at(j)));
                for v in 0..HIGH {
                    sums[set][v] =
                        V::read(column.add(v * V::COUNT), masks[v]).mul_add(factor, sums[set][v]);
                }
                j += 1;
            }
        }
    }
    for v in 0..HIGH {
        let y = y.add(v * V::COUNT);
        sums[0][v]
            .add(sums[1][v])
            .mul_add(V::splat(alpha), V::read(y, masks[v]))
            .write(y, masks[v]);
    }
}

/// Takes `WIDE` columns at a time, `apart` from each other, from `start` on. Returns the first
/// column left over.
///
/// # Safety
/// As for [`add_columns`].
#[inline(always)]
unsafe fn add_long_columns<V: Lanes, const WIDE: usize>(
    alpha: V::Real,
    a: Matrix<V::Real>,
    x: Vector<V::Real>,
    y: *mut V::Real,
    mut start: usize,
    apart: usize,
) -> usize {
    let stride = a.col_stride * apart as isize;
    while start + WIDE * apart <= a.cols {
        for j in start..start + apart {
            let mut factors = [V::zero(); WIDE];
            for c in 0..WIDE {
                factors[c] = V::splat(alpha * *x.at(j + c * apart));
            }
            let first = a.at(0, j);
            let head = group_head::<V>(a, j, stride).unwrap_or(aligning_head::<V>(y, a.rows));
            sweep!(V, a.rows, head, |i, mask| {
                let mut sum = V::read(first.add(i), mask).mul(factors[0]);
                for c in 1..WIDE {
                    sum = V::read(first.offset(c as isize * stride).add(i), mask)
                        .mul_add(factors[c], sum);
                }
                sum.add(V::read(y.add(i), mask)).write(y.add(i), mask);
            });
        }
        start += WIDE * apart;
    }
    start
}

/// All of `x` stays in registers, and a vector's worth of columns are summed together, since the
/// sums across lanes are most of the work. There are at least that many columns.
///
/// The last group overlaps the one before, since another loop would sum its columns in another order.
///
/// # Safety
/// As for [`dot_columns`], with `y` contiguous, and a column takes exactly `HIGH` vectors.
#[inline(always)]
unsafe fn dot_short_columns<V: Lanes, const HIGH: usize>(
    alpha: V::Real,
    a: Matrix<V::Real>,
    x: *const V::Real,
    y: *mut V::Real,
) {
    let masks = short_column::<V, HIGH>(a.rows);
    let mut factors = [V::zero(); HIGH];
    for v in 0..HIGH {
        factors[v] = V::read(x.add(v * V::COUNT), masks[v]);
    }
    let (last, mut start, mut column) = (a.cols - V::COUNT, 0, a.ptr);
    let old_last = V::load(y.add(last));
    loop {
        let mut sums = [V::zero(); MOST_LANES];
        for c in 0..V::COUNT {
            sums[c] = V::read(column, masks[0]).mul(factors[0]);
            for v in 1..HIGH {
                sums[c] = V::read(column.add(v * V::COUNT), masks[v]).mul_add(factors[v], sums[c]);
            }
            column = column.wrapping_offset(a.col_stride);
        }
        // A queue: each step joins the two oldest vectors, until one holds a lane for each column.
        for step in 0..V::COUNT - 1 {
            sums[step] = sums[2 * step % V::COUNT].pair_sums(sums[(2 * step + 1) % V::COUNT]);
        }
        if start == last {
            return sums[V::COUNT - 2].mul_add(V::splat(alpha), old_last).store(y.add(last));
        }
        sums[V::COUNT - 2].mul_add(V::splat(alpha), V::load(y.add(start))).store(y.add(start));
        start += V::COUNT;
        if start > last {
            (start, column) = (last, a.at(0, last));
        }
    }
}

/// The masks of a column's vectors, of which only the last may be partly filled.
///
/// # Safety
/// The CPU has `V`'s instruction set. `rows` takes exactly `HIGH` vectors.
#[inline(always)]
unsafe fn short_column<V: Lanes, const HIGH: usize>(rows: usize) -> [Option<V::Mask>; HIGH] {
    let mut masks = [None; HIGH];
    masks[HIGH - 1] = Some(V::first(rows - (HIGH - 1) * V::COUNT));
    masks
}

/// As `add_long_columns`. `WIDE` is 1 or a multiple of 4.
///
/// # Safety
/// As for [`dot_columns`].
#[inline(always)]
unsafe fn dot_column_groups<V: Lanes, const WIDE: usize>(
    alpha: V::Real,
    a: Matrix<V::Real>,
    x: *const V::Real,
    y: Vector<V::Real>,
    mut start: usize,
    apart: usize,
) -> usize {
    let stride = a.col_stride * apart as isize;
    while start + WIDE * apart <= a.cols {
        for j in start..start + apart {
            let head = group_head::<V>(a, j, stride).unwrap_or(0);
            let partial = partial_dots::<V, WIDE>(a.at(0, j), stride, x, a.rows, head);
            if WIDE == 1 {
                *y.at(j) = V::scalar_mul_add(alpha, partial[0].sum(), *y.at(j));
            }
            for group in 0..WIDE / 4 {
                let c = 4 * group;
                let dots = V::sums([partial[c], partial[c + 1], partial[c + 2], partial[c + 3]]);
                add_four::<V>(alpha, dots, y.at(j + c * apart), y.stride * apart as isize);
            }
        }
        start += WIDE * apart;
    }
    start
}

/// The `head` goes into the last lanes, so that it only rotates the sums; see [`Lanes::sum`].
///
/// # Safety
/// The CPU has `V`'s instruction set. `x` and each of the `WIDE` columns have `rows` elements.
/// `head` is at most that, and less than a vector.
#[inline(always)]
unsafe fn partial_dots<V: Lanes, const WIDE: usize>(
    first: *const V::Real,
    stride: isize,
    x: *const V::Real,
    rows: usize,
    head: usize,
) -> [V; WIDE] {
    let mut partial = [V::zero(); WIDE];
    if head != 0 {
        let before = V::COUNT - head;
        let absent = V::first(before);
        let x = V::load_unmasked(x.wrapping_sub(before), absent);
        for c in 0..WIDE {
            let column = first.offset(c as isize * stride).wrapping_sub(before);
            partial[c] = V::load_unmasked(column, absent).mul_add(x, partial[c]);
        }
    }
    let (first, x) = (first.add(head), x.add(head));
    sweep!(V, rows - head, 0, |i, mask| {
        let x = V::read(x.add(i), mask);
        for c in 0..WIDE {
            partial[c] =
                V::read(first.offset(c as isize * stride).add(i), mask).mul_add(x, partial[c]);
        }
    });
    partial
}

/// # Safety
/// `y` has four writable elements, `stride` apart.
#[inline(always)]
unsafe fn add_four<V: Lanes>(alpha: V::Real, values: [V::Real; 4], y: *mut V::Real, stride: isize) {
    if stride == 1 {
        // Loading all four before storing any lets the compiler make one vector of them.
        let mut sums = [V::Real::ZERO; 4];
        for c in 0..4 {
            sums[c] = V::scalar_mul_add(alpha, values[c], *y.add(c));
        }
        return y.cast::<[V::Real; 4]>().write(sums);
    }
    for c in 0..4 {
        let y = y.offset(c as isize * stride);
        *y = V::scalar_mul_add(alpha, values[c], *y);
    }
}
