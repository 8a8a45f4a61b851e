//! Unblocked LU with row pivoting: small matrices, and the panels of large ones.

use super::level1::{add_multiple, first_largest, scale};
use crate::lanes::Lanes;
use crate::real::Real;
use crate::view::{Matrix, Vector};

/// Shorter columns are scalar work: the next step's search would wait for a vector's masked store.
const VECTORS_FROM_ROWS: usize = 6;

/// `a` has contiguous columns, and `pivots` one element for each on its diagonal. Returns the first
/// column whose pivot is zero.
pub(crate) unsafe fn factor_panel<V: Lanes>(
    a: Matrix<V::Real>,
    pivots: Vector<i32>,
) -> Option<usize> {
    enabled!(V, {
        let mut singular = None;
        for j in 0..pivots.len {
            let best = j + first_largest::<V>(Vector::new(a.at(j, j), a.rows - j, 1));
            *pivots.at(j) = best as i32 + 1;
            let pivot = *a.at(best, j);
            if pivot == V::Real::ZERO {
                singular = singular.or(Some(j));
                continue;
            }
            if best != j {
                for c in 0..a.cols {
                    a.at(j, c).swap(a.at(best, c));
                }
            }
            eliminate::<V>(a, j, pivot);
        }
        singular
    })
}

#[inline(always)]
unsafe fn eliminate<V: Lanes>(a: Matrix<V::Real>, j: usize, pivot: V::Real) {
    let (multipliers, below) = (a.at(j + 1, j), a.rows - j - 1);
    if below >= VECTORS_FROM_ROWS && pivot.is_moderate() {
        scale::<V>(V::Real::ONE / pivot, multipliers, below);
        for c in j + 1..a.cols {
            add_multiple::<V>(-*a.at(j, c), multipliers, a.at(j + 1, c), below);
        }
        return;
    }
    for i in j + 1..a.rows {
        let multiplier = *a.at(i, j) / pivot;
        *a.at(i, j) = multiplier;
        for c in j + 1..a.cols {
            // Unfused, so that proportional rows cancel exactly where the reference's do.
            *a.at(i, c) = *a.at(i, c) - multiplier * *a.at(j, c);
        }
    }
}
