//! The passes over a matrix that a two-sided reduction makes. Each finishes the last reflector's
//! update, and forms the products for the next.
//!
//! Everything lies in a workspace whose columns are padded with zeros to whole vectors.

use crate::lanes::Lanes;
use crate::view::{Matrix, Vector};
use std::ops::Range;

/// `a -= left * right'`, and then `dots = a' * v`, or `sums += a * v`.
#[derive(Clone, Copy)]
pub(crate) struct Pass<'a, T> {
    pub a: Matrix<'a, T>,
    /// Above it nothing changes, and no product is wanted.
    pub first_row: usize,
    pub left: Vector<'a, T>,
    pub right: Vector<'a, T>,
    pub v: Vector<'a, T>,
    pub dots: Vector<'a, T>,
    pub sums: Vector<'a, T>,
}

/// With both `DOTS` and `SUMS`, `a` is the part of a symmetric matrix below its diagonal, and is zero
/// elsewhere. It then loses `right * left'` too.
///
/// # Safety
/// The CPU has `V`'s instruction set. The columns lie in `a`. It and the vectors are padded to
/// whole vectors, and the vectors cover its longer side.
pub(crate) unsafe fn run<V: Lanes, const DOTS: bool, const SUMS: bool>(
    pass: &Pass<V::Real>,
    columns: Range<usize>,
) {
    enabled!(V, {
        let mut j = columns.start;
        while j < columns.end {
            if !(DOTS && SUMS) && j + 4 <= columns.end {
                run_columns::<V, DOTS, SUMS, 4>(pass, j);
                j += 4;
            } else if DOTS && SUMS && j + 2 <= columns.end && j.is_multiple_of(2) {
                // From an even column, a pair has its diagonal elements in one vector.
                run_columns::<V, DOTS, SUMS, 2>(pass, j);
                j += 2;
            } else {
                run_columns::<V, DOTS, SUMS, 1>(pass, j);
                j += 1;
            }
        }
    })
}

/// # Safety
/// As for [`run`], of the `WIDE` columns from `j`.
#[inline(always)]
unsafe fn run_columns<V: Lanes, const DOTS: bool, const SUMS: bool, const WIDE: usize>(
    pass: &Pass<V::Real>,
    j: usize,
) {
    let [left, right, v, sums] = [pass.left.ptr, pass.right.ptr, pass.v.ptr, pass.sums.ptr];
    let (symmetric, mut factors, mut dots) = (DOTS && SUMS, [[V::zero(); 3]; WIDE], [V::zero(); 4]);
    for w in 0..WIDE {
        factors[w][0] = V::splat(*right.add(j + w));
        factors[w][1] = if symmetric { V::splat(*left.add(j + w)) } else { V::zero() };
        factors[w][2] = if SUMS { V::splat(*v.add(j + w)) } else { V::zero() };
    }
    let (first, step, rows) = (pass.a.at(0, j), pass.a.col_stride, pass.a.rows);
    macro_rules! at_row {
        ($i:expr, $crosses_diagonal:expr) => {{
            let load_if =
                |wanted: bool, from: *mut V::Real| if wanted { from.add($i) } else { left.add($i) };
            let (x, y, v) = (
                V::load(left.add($i)),
                V::load(load_if(symmetric, right)),
                V::load(load_if(DOTS, v)),
            );
            let mut sum = V::load(load_if(SUMS, sums));
            for w in 0..WIDE {
                let at = first.offset(w as isize * step).add($i);
                let mut a = x.neg_mul_add(factors[w][0], V::load(at));
                if symmetric {
                    a = y.neg_mul_add(factors[w][1], a);
                }
                if $crosses_diagonal {
                    a = V::select(V::first(j + w + 1 - $i), V::zero(), a);
                }
                a.store(at);
                dots[w] = a.mul_add(v, dots[w]);
                sum = a.mul_add(factors[w][2], sum);
            }
            if SUMS {
                sum.store(sums.add($i));
            }
        }};
    }
    let mut i = if symmetric { j } else { pass.first_row } & !(V::COUNT - 1);
    if symmetric {
        at_row!(i, true);
        i += V::COUNT;
    }
    while i < rows {
        at_row!(i, false);
        i += V::COUNT;
    }
    if DOTS && WIDE == 4 {
        pass.dots.ptr.add(j).cast::<[V::Real; 4]>().write(V::sums(dots));
    } else if DOTS {
        for w in 0..WIDE {
            *pass.dots.ptr.add(j + w) = dots[w].sum();
        }
    }
}
