//! A matrix with contiguous columns, times a vector.

use super::aligning_head;
use crate::lanes::Lanes;
use crate::real::Real;
use crate::view::{Matrix, Vector};

/// `y += alpha * a * x`, with `y` contiguous and not empty.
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
                let done = add_long_columns::<V, 8>(alpha, a, x, y.ptr, 0);
                let done = add_long_columns::<V, 3>(alpha, a, x, y.ptr, done);
                add_long_columns::<V, 1>(alpha, a, x, y.ptr, done);
            }
        }
    )
}

/// `y += alpha * transpose(a) * x`, with `x` contiguous.
pub(crate) unsafe fn dot_columns<V: Lanes>(
    alpha: V::Real,
    a: Matrix<V::Real>,
    x: Vector<V::Real>,
    y: Vector<V::Real>,
) {
    enabled!(V, {
        let done = dot_column_groups::<V, 8>(alpha, a, x.ptr, y, 0);
        let done = dot_column_groups::<V, 4>(alpha, a, x.ptr, y, done);
        dot_column_groups::<V, 1>(alpha, a, x.ptr, y, done);
    })
}

/// All of `y` stays in registers, as two sets of sums so that neither waits for the other.
#[inline(always)]
unsafe fn add_short_columns<V: Lanes, const HIGH: usize>(
    alpha: V::Real,
    a: Matrix<V::Real>,
    x: Vector<V::Real>,
    y: *mut V::Real,
) {
    let mut masks = [None; HIGH];
    masks[HIGH - 1] = Some(V::first(a.rows - (HIGH - 1) * V::COUNT));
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

/// Takes `WIDE` columns at a time from `start` on, and returns the first column left over.
#[inline(always)]
unsafe fn add_long_columns<V: Lanes, const WIDE: usize>(
    alpha: V::Real,
    a: Matrix<V::Real>,
    x: Vector<V::Real>,
    y: *mut V::Real,
    mut start: usize,
) -> usize {
    // Aligning the columns saves the most, where they all have the same alignment.
    let alike = a.col_stride % V::COUNT as isize == 0;
    let head = aligning_head::<V>(if alike { a.ptr } else { y }, a.rows);
    while start + WIDE <= a.cols {
        let mut factors = [V::zero(); WIDE];
        for c in 0..WIDE {
            factors[c] = V::splat(alpha * *x.at(start + c));
        }
        let first = a.at(0, start);
        sweep!(V, a.rows, head, |i, mask| {
            let mut sum = V::read(first.add(i), mask).mul(factors[0]);
            for c in 1..WIDE {
                sum = V::read(first.offset(c as isize * a.col_stride).add(i), mask)
                    .mul_add(factors[c], sum);
            }
            sum.add(V::read(y.add(i), mask)).write(y.add(i), mask);
        });
        start += WIDE;
    }
    start
}

/// As `add_long_columns`. `WIDE` is 1 or a multiple of 4.
#[inline(always)]
unsafe fn dot_column_groups<V: Lanes, const WIDE: usize>(
    alpha: V::Real,
    a: Matrix<V::Real>,
    x: *const V::Real,
    y: Vector<V::Real>,
    mut start: usize,
) -> usize {
    while start + WIDE <= a.cols {
        let first = a.at(0, start);
        let mut partial = [V::zero(); WIDE];
        sweep!(V, a.rows, 0, |i, mask| {
            let x = V::read(x.add(i), mask);
            for c in 0..WIDE {
                partial[c] = V::read(first.offset(c as isize * a.col_stride).add(i), mask)
                    .mul_add(x, partial[c]);
            }
        });
        if WIDE == 1 {
            *y.at(start) = V::scalar_mul_add(alpha, partial[0].sum(), *y.at(start));
        }
        for group in 0..WIDE / 4 {
            let c = 4 * group;
            let dots = V::sums([partial[c], partial[c + 1], partial[c + 2], partial[c + 3]]);
            add_four::<V>(alpha, dots, y.at(start + c), y.stride);
        }
        start += WIDE;
    }
    start
}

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
