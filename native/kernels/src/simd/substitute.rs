//! A small triangle against many columns: where the recursions of `trsm` and `trmm` end.

use super::copy::copy;
use crate::lanes::Lanes;
use crate::real::Real;
use crate::stack::Stack;
use crate::view::{Diagonal, Matrix, Uplo, View};

pub(crate) const LARGEST_ORDER: usize = 16;
const VECTORS: usize = 4;

/// Overwrites `b` with `inverse(a) * b` if `SOLVE`, else with `a * b`.
///
/// The columns of `b` are independent, so they become the lanes, through a row-major copy.
///
/// # Safety
/// The CPU has `V`'s instruction set. `a` is square and of at most [`LARGEST_ORDER`], and `b` has
/// as many rows.
pub(crate) unsafe fn apply<V: Lanes, const SOLVE: bool>(
    a: Matrix<V::Real>,
    uplo: Uplo,
    diagonal: Diagonal,
    b: Matrix<V::Real>,
) {
    let width = VECTORS * V::COUNT;
    let mut stack = Stack::<{ LARGEST_ORDER * VECTORS * 64 }>::new();
    let rows: *mut V::Real = stack.as_mut_ptr();
    for start in (0..b.cols).step_by(width) {
        let part = b.column_range(start..b.cols.min(start + width));
        if part.cols < width {
            rows.write_bytes(0, b.rows * width);
        }
        let copied = Matrix::new(rows, part.cols, part.rows, width).transposed();
        copy::<V>(part, copied);
        enabled!(V, {
            // A solve needs the other rows finished; a product needs them untouched.
            let downward = (uplo == Uplo::Lower) == SOLVE;
            for step in 0..a.rows {
                let i = if downward { step } else { a.rows - 1 - step };
                replace_row::<V, SOLVE>(a, uplo, diagonal, rows.cast(), i);
            }
        });
        copy::<V>(copied, part);
    }
}

/// # Safety
/// The CPU has `V`'s instruction set. `rows` is aligned and has an entry for each row of `a`, of
/// which `i` is one.
#[inline(always)]
unsafe fn replace_row<V: Lanes, const SOLVE: bool>(
    a: Matrix<V::Real>,
    uplo: Uplo,
    diagonal: Diagonal,
    rows: *mut [V; VECTORS],
    i: usize,
) {
    let pivot = if diagonal == Diagonal::Unit { V::Real::ONE } else { *a.at(i, i) };
    let mut row = *rows.add(i);
    if !SOLVE {
        for v in 0..VECTORS {
            row[v] = row[v].mul(V::splat(pivot));
        }
    }
    // The nearest row comes last, since a solve has only just finished it.
    for distance in (1..=if uplo == Uplo::Lower { i } else { a.rows - 1 - i }).rev() {
        let j = if uplo == Uplo::Lower { i - distance } else { i + distance };
        let (factor, other) = (V::splat(*a.at(i, j)), &*rows.add(j));
        for v in 0..VECTORS {
            row[v] = if SOLVE {
                other[v].neg_mul_add(factor, row[v])
            } else {
                other[v].mul_add(factor, row[v])
            };
        }
    }
    if SOLVE && pivot.is_moderate() {
        for v in 0..VECTORS {
            row[v] = row[v].mul(V::splat(V::Real::ONE / pivot));
        }
    } else if SOLVE {
        for v in 0..VECTORS {
            row[v] = row[v].div(V::splat(pivot));
        }
    }
    *rows.add(i) = row;
}
