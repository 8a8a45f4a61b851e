//! Updates of rank one and two. As in the reference, a column whose factor is zero is left as it is.
//!
//! Without `FUSED`, each product is rounded as the reference rounds it.

use super::{UNROLLED, update_column};
use crate::lanes::Lanes;
use crate::real::Real;
use crate::triangle::Triangle;
use crate::view::{Matrix, Uplo, Vector};
use std::ops::Range;

/// `a += alpha * x * transpose(y)`, with `x` and the columns of `a` contiguous.
///
/// # Safety
/// The CPU has `V`'s instruction set. `x` has an element for each row, and `y` one for each column.
pub(crate) unsafe fn ger<V: Lanes, const FUSED: bool>(
    alpha: V::Real,
    x: Vector<V::Real>,
    y: Vector<V::Real>,
    a: Matrix<V::Real>,
) {
    enabled!(
        V,
        match a.rows.div_ceil(V::COUNT) {
            _ if a.rows < V::COUNT => add_to_columns::<V, FUSED>(alpha, x.ptr, y, a),
            1 => add_to_short_columns::<V, FUSED, 1>(alpha, x.ptr, y, a),
            2 => add_to_short_columns::<V, FUSED, 2>(alpha, x.ptr, y, a),
            3 => add_to_short_columns::<V, FUSED, 3>(alpha, x.ptr, y, a),
            4 => add_to_short_columns::<V, FUSED, 4>(alpha, x.ptr, y, a),
            _ => add_to_columns::<V, FUSED>(alpha, x.ptr, y, a),
        }
    )
}

/// # Safety
/// As for [`ger`].
#[inline(always)]
unsafe fn add_to_columns<V: Lanes, const FUSED: bool>(
    alpha: V::Real,
    x: *const V::Real,
    y: Vector<V::Real>,
    a: Matrix<V::Real>,
) {
    for j in 0..a.cols {
        if *y.at(j) == V::Real::ZERO {
            continue;
        }
        let (factor, column) = (alpha * *y.at(j), a.at(0, j));
        if a.rows >= 4 {
            add_multiple::<V, FUSED>(factor, x, column, a.rows);
            continue;
        }
        // A vector would reach into the next column, whose load would then wait for this store.
        for i in 0..3 {
            if i < a.rows {
                *column.add(i) = add_scalar_product::<V, FUSED>(*x.add(i), factor, *column.add(i));
            }
        }
    }
}

/// All of `x` stays in registers. The last vector ends at the last row.
///
/// # Safety
/// As for [`ger`], and a column is at least one vector long and takes exactly `HIGH`.
#[inline(always)]
unsafe fn add_to_short_columns<V: Lanes, const FUSED: bool, const HIGH: usize>(
    alpha: V::Real,
    x: *const V::Real,
    y: Vector<V::Real>,
    a: Matrix<V::Real>,
) {
    let (mut starts, mut vectors) = ([0; HIGH], [V::zero(); HIGH]);
    for v in 0..HIGH {
        starts[v] = if v + 1 < HIGH { v * V::COUNT } else { a.rows - V::COUNT };
        vectors[v] = V::load(x.add(starts[v]));
    }
    for j in 0..a.cols {
        if *y.at(j) != V::Real::ZERO {
            let (factor, column, mut sums) = (V::splat(alpha * *y.at(j)), a.at(0, j), vectors);
            for v in 0..HIGH {
                sums[v] =
                    add_product::<V, FUSED>(vectors[v], factor, V::load(column.add(starts[v])));
            }
            for v in 0..HIGH {
                sums[v].store(column.add(starts[v]));
            }
        }
    }
}

/// # Safety
/// The CPU has `V`'s instruction set. `x` and `column` have `len` elements each.
#[inline(always)]
unsafe fn add_multiple<V: Lanes, const FUSED: bool>(
    factor: V::Real,
    x: *const V::Real,
    column: *mut V::Real,
    len: usize,
) {
    update_column::<V>(
        column,
        len,
        #[inline(always)]
        |i, mask, old| add_product::<V, FUSED>(V::read(x.add(i), mask), V::splat(factor), old),
    );
}

/// `a += alpha * x * transpose(y)` in that half, with both vectors contiguous.
///
/// # Safety
/// The CPU has `V`'s instruction set. Both vectors have the order of `a`.
pub(crate) unsafe fn syr<V: Lanes, const FUSED: bool>(
    alpha: V::Real,
    x: Vector<V::Real>,
    y: Vector<V::Real>,
    a: Triangle<V::Real>,
) {
    enabled!(V, {
        // The columns that are shorter than a vector form a corner of their own.
        let (n, short) = (a.order, a.order.min(V::COUNT - 1));
        match a.uplo {
            Uplo::Upper => {
                update_corner::<V, FUSED>(alpha, x.ptr, y.ptr, a.part(0..short), Uplo::Upper);
                update_columns::<V, FUSED>(alpha, x.ptr, y.ptr, a, Uplo::Upper, short..n);
            }
            Uplo::Lower => {
                update_columns::<V, FUSED>(alpha, x.ptr, y.ptr, a, Uplo::Lower, 0..n - short);
                update_corner::<V, FUSED>(
                    alpha,
                    x.ptr.add(n - short),
                    y.ptr.add(n - short),
                    a.part(n - short..n),
                    Uplo::Lower,
                );
            }
        }
    })
}

/// `uplo` repeats `a`'s, as a constant.
///
/// # Safety
/// The CPU has `V`'s instruction set. `x` and `y` have the order of `a`, and `uplo` is that of `a`.
#[inline(always)]
unsafe fn update_corner<V: Lanes, const FUSED: bool>(
    alpha: V::Real,
    x: *const V::Real,
    y: *const V::Real,
    a: Triangle<V::Real>,
    uplo: Uplo,
) {
    for j in 0..V::COUNT - 1 {
        if j < a.order && *y.add(j) != V::Real::ZERO {
            let (column, factor) = (a.at(0, j), alpha * *y.add(j));
            for i in uplo.rows(j, a.order) {
                let element = column.wrapping_add(i);
                *element = add_scalar_product::<V, FUSED>(*x.add(i), factor, *element);
            }
        }
    }
}

/// One column's share of the update: `factor * x[..len]`, or nothing.
#[derive(Clone, Copy)]
struct Column<V: Lanes, const FUSED: bool> {
    x: *const V::Real,
    len: usize,
    factor: V,
    changes: bool,
}

impl<V: Lanes, const FUSED: bool> Column<V, FUSED> {
    /// # Safety
    /// The CPU has `V`'s instruction set. `x` has those rows, and `y` has element `j`.
    #[inline(always)]
    unsafe fn new(
        alpha: V::Real,
        x: *const V::Real,
        y: *const V::Real,
        j: usize,
        rows: Range<usize>,
    ) -> Self {
        let (factor, changes) = (V::splat(alpha * *y.add(j)), *y.add(j) != V::Real::ZERO);
        Self { x: x.add(rows.start), len: rows.end - rows.start, factor, changes }
    }

    /// # Safety
    /// The CPU has `V`'s instruction set.
    #[inline(always)]
    unsafe fn updated(self, old: V, x: V) -> V {
        if self.changes { add_product::<V, FUSED>(x, self.factor, old) } else { old }
    }

    /// Updates fewer elements than a vector, from element `i` of the column at `a`.
    ///
    /// # Safety
    /// The CPU has `V`'s instruction set. `a` is this column, and has `count` elements from `i`.
    #[inline(always)]
    unsafe fn update_few(self, a: *mut V::Real, i: usize, count: usize) {
        if count != 0 {
            let mask = V::first(count);
            let (old, x) = (V::load_masked(a.add(i), mask), V::load_masked(self.x.add(i), mask));
            self.updated(old, x).store_masked(a.add(i), mask);
        }
    }

    /// Updates whole vectors from element `i` on, and returns where they end.
    ///
    /// # Safety
    /// The CPU has `V`'s instruction set. `a` is this column, and `i` is at most its length.
    #[inline(always)]
    unsafe fn update_vectors(self, a: *mut V::Real, mut i: usize) -> usize {
        let end = self.len - (self.len - i) % V::COUNT;
        while self.changes && i + UNROLLED * V::COUNT <= end {
            self.update_group::<UNROLLED>(a, i);
            i += UNROLLED * V::COUNT;
        }
        while self.changes && i < end {
            self.update_group::<1>(a, i);
            i += V::COUNT;
        }
        end
    }

    /// # Safety
    /// The CPU has `V`'s instruction set. `a` is this column, and has that many vectors from
    /// `first`.
    #[inline(always)]
    unsafe fn update_group<const VECTORS: usize>(self, a: *mut V::Real, first: usize) {
        let mut sums = [V::zero(); VECTORS];
        for v in 0..VECTORS {
            let i = first + v * V::COUNT;
            sums[v] =
                add_product::<V, FUSED>(V::load(self.x.add(i)), self.factor, V::load(a.add(i)));
        }
        for v in 0..VECTORS {
            sums[v].store(a.add(first + v * V::COUNT));
        }
    }
}

/// The columns are each at least a vector long.
///
/// Packed columns are taken as one stream of aligned vectors, some of which straddle two columns.
/// A masked tail for each column would split cache lines, and the next column's first load would
/// have to wait for it.
///
/// # Safety
/// The CPU has `V`'s instruction set. `x` and `y` have the order of `a`, and `uplo` is that of `a`.
#[inline(always)]
unsafe fn update_columns<V: Lanes, const FUSED: bool>(
    alpha: V::Real,
    x: *const V::Real,
    y: *const V::Real,
    a: Triangle<V::Real>,
    uplo: Uplo,
    columns: Range<usize>,
) {
    if !a.is_packed() || columns.is_empty() {
        for j in columns {
            let rows = uplo.rows(j, a.order);
            if *y.add(j) != V::Real::ZERO {
                add_multiple::<V, FUSED>(
                    alpha * *y.add(j),
                    x.add(rows.start),
                    a.at(rows.start, j),
                    rows.len(),
                );
            }
        }
        return;
    }
    let rows = uplo.rows(columns.start, a.order);
    let mut start = a.at(rows.start, columns.start);
    let mut column = Column::<V, FUSED>::new(alpha, x, y, columns.start, rows);
    let mut done = V::until_aligned(start);
    column.update_few(start, 0, done);
    for j in columns.start + 1..columns.end {
        let next = Column::<V, FUSED>::new(alpha, x, y, j, uplo.rows(j, a.order));
        let end = column.update_vectors(start, done);
        let left = column.len - end;
        let (mask, old) = (V::first(left), V::load(start.add(end)));
        let ending = column.updated(old, V::load_masked(column.x.add(end), mask));
        let starting = next.updated(old, V::load_unmasked(next.x.wrapping_sub(left), mask));
        V::select(mask, ending, starting).store(start.add(end));
        (start, column, done) = (start.add(column.len), next, V::COUNT - left);
    }
    let end = column.update_vectors(start, done);
    column.update_few(start, end, column.len - end);
}

/// `a += alpha * (x * transpose(y) + y * transpose(x))`, with both vectors contiguous.
///
/// # Safety
/// The CPU has `V`'s instruction set. Both vectors have the order of `a`.
pub(crate) unsafe fn syr2<V: Lanes>(
    alpha: V::Real,
    x: Vector<V::Real>,
    y: Vector<V::Real>,
    a: Triangle<V::Real>,
) {
    enabled!(
        V,
        for j in 0..a.order {
            let (of_y, of_x, rows) = (*x.ptr.add(j), *y.ptr.add(j), a.uplo.rows(j, a.order));
            if of_x == V::Real::ZERO && of_y == V::Real::ZERO {
                continue;
            }
            let (of_x, of_y, len) = (alpha * of_x, alpha * of_y, rows.end - rows.start);
            let (x, y, column) =
                (x.ptr.add(rows.start), y.ptr.add(rows.start), a.at(rows.start, j));
            if len < 4 {
                for i in 0..len {
                    *column.add(i) = V::scalar_mul_add(
                        *y.add(i),
                        of_y,
                        V::scalar_mul_add(*x.add(i), of_x, *column.add(i)),
                    );
                }
                continue;
            }
            update_column::<V>(
                column,
                len,
                #[inline(always)]
                |i, mask, old| {
                    let first = V::read(x.add(i), mask).mul_add(V::splat(of_x), old);
                    V::read(y.add(i), mask).mul_add(V::splat(of_y), first)
                },
            );
        }
    )
}

/// # Safety
/// The CPU has `V`'s instruction set.
#[inline(always)]
unsafe fn add_product<V: Lanes, const FUSED: bool>(x: V, factor: V, old: V) -> V {
    if FUSED { x.mul_add(factor, old) } else { x.mul(factor).add(old) }
}

#[inline(always)]
fn add_scalar_product<V: Lanes, const FUSED: bool>(
    x: V::Real,
    factor: V::Real,
    old: V::Real,
) -> V::Real {
    if FUSED { V::scalar_mul_add(x, factor, old) } else { x * factor + old }
}
