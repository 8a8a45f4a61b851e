//! Unblocked LU with row pivoting: small matrices, and the panels of large ones.

use super::level1::{add_multiple, first_largest, scale};
use crate::lanes::Lanes;
use crate::real::Real;
use crate::view::{Matrix, Vector};

/// Shorter columns are scalar work: the next step's search would wait for a vector's masked store.
const VECTORS_FROM_ROWS: usize = 6;

/// `a` has contiguous columns, and `pivots` one element for each on its diagonal. Returns the first
/// column whose pivot is zero.
///
/// # Safety
/// The CPU has `V`'s instruction set. The columns of `a` are contiguous, and `pivots` is no longer
/// than its diagonal.
pub(crate) unsafe fn factor_panel<V: Lanes>(
    a: Matrix<V::Real>,
    pivots: Vector<i32>,
) -> Option<usize> {
    enabled!(V, {
        // Rebuilt, so that the compiler knows the unit stride.
        let a = Matrix::new(a.ptr, a.rows, a.cols, a.col_stride as usize);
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

/// # Safety
/// The CPU has `V`'s instruction set. The columns of `a` are contiguous, and `j` is on its
/// diagonal.
#[inline(always)]
unsafe fn eliminate<V: Lanes>(a: Matrix<V::Real>, j: usize, pivot: V::Real) {
    let (multipliers, below) = (a.at(j + 1, j), a.rows - j - 1);
    if below < VECTORS_FROM_ROWS && pivot.is_moderate() {
        return eliminate_few(a, j, V::Real::ONE / pivot);
    }
    // A row that equals the pivot's must get a multiplier of exactly one, or it would not cancel.
    let reciprocal = V::Real::ONE / pivot;
    if pivot.is_moderate() && pivot * reciprocal == V::Real::ONE {
        scale::<V>(reciprocal, multipliers, below);
    } else {
        for i in 0..below {
            *multipliers.add(i) = *multipliers.add(i) / pivot;
        }
    }
    for c in j + 1..a.cols {
        add_multiple::<V>(-*a.at(j, c), multipliers, a.at(j + 1, c), below);
    }
}

/// The loops over rows have a constant bound, which keeps the multipliers in registers.
///
/// # Safety
/// The columns of `a` are contiguous, and `j` is on its diagonal.
#[inline(always)]
unsafe fn eliminate_few<T: Real>(a: Matrix<T>, j: usize, reciprocal: T) {
    let (mut multipliers, below) = ([T::ZERO; VECTORS_FROM_ROWS - 1], a.rows - j - 1);
    let column = a.at(j + 1, j);
    for i in 0..VECTORS_FROM_ROWS - 1 {
        if i < below {
            multipliers[i] = *column.add(i) * reciprocal;
            *column.add(i) = multipliers[i];
        }
    }
    for c in j + 1..a.cols {
        let (above, column) = (*a.at(j, c), a.at(j + 1, c));
        for i in 0..VECTORS_FROM_ROWS - 1 {
            if i < below {
                // Unfused, so that a small matrix is singular exactly when the reference finds it so.
                *column.add(i) = *column.add(i) - multipliers[i] * above;
            }
        }
    }
}
