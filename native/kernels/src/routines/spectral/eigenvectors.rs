//! The right eigenvectors of a real Schur form, by back substitution.

use super::schur::imaginary_part;
use crate::real::Real;
use crate::table::Kernels;
use crate::view::{Matrix, View};
use std::ops::{Mul, Sub};

#[derive(Clone, Copy)]
struct Complex<T>(T, T);

impl<T: Real> Complex<T> {
    fn size(self) -> T {
        self.0.abs() + self.1.abs()
    }

    /// By Smith's method, which forms no square.
    fn reciprocal(self) -> Self {
        if self.1.abs() <= self.0.abs() {
            let ratio = self.1 / self.0;
            let real = T::ONE / (self.0 + self.1 * ratio);
            Self(real, -ratio * real)
        } else {
            let ratio = self.0 / self.1;
            let imaginary = T::ONE / (self.1 + self.0 * ratio);
            Self(ratio * imaginary, -imaginary)
        }
    }

    /// Repeated eigenvalues make a pivot vanish. It is then as small as their rounding errors.
    fn at_least(self, least: T) -> Self {
        if self.size() < least { Self(least, T::ZERO) } else { self }
    }
}

impl<T: Real> Mul for Complex<T> {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0 - self.1 * other.1, self.0 * other.1 + self.1 * other.0)
    }
}

impl<T: Real> Sub for Complex<T> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

/// Fills `x`, which is zero, with a column for each real eigenvalue, and with the real and the
/// imaginary part for the first of each pair.
pub(super) fn of_schur_form<T: Real>(kernels: &Kernels<T>, t: Matrix<T>, x: Matrix<T>) {
    let mut k = 0;
    while k < t.rows {
        let value = [t.get(k, k), imaginary_part(t, k).unwrap_or(T::ZERO)];
        let end = if value[1] == T::ZERO { k + 1 } else { k + 2 };
        kernels.solve_for_eigenvector(
            t.block(0..end, 0..end),
            0,
            true,
            value,
            x.block(0..end, k..end),
        );
        k = end;
    }
}

impl<T: Real> Kernels<T> {
    /// Finds those rows of an eigenvector, of one column or two, that belong to a diagonal block `t` of
    /// a Schur form. They begin at `first`, and hold the right-hand side. If the block ends with the
    /// eigenvalue itself, they hold zeros. The vector's other rows may shrink with them.
    #[inline]
    pub fn solve_for_eigenvector(
        &self,
        t: Matrix<T>,
        first: usize,
        has_value: bool,
        value: [T; 2],
        whole: Matrix<T>,
    ) {
        let (k, vector) = (
            t.rows - if has_value { whole.cols } else { 0 },
            whole.row_range(first..first + t.rows),
        );
        match value[1] {
            _ if !has_value => {}
            _ if whole.cols == 1 => vector.set(k, 0, T::ONE),
            part if t.get(k, k + 1).abs() >= t.get(k + 1, k).abs() => {
                vector.set(k, 0, T::ONE);
                vector.set(k + 1, 1, part / t.get(k, k + 1));
            }
            part => {
                vector.set(k, 0, -part / t.get(k + 1, k));
                vector.set(k + 1, 1, T::ONE);
            }
        }
        substitute(self, t, Complex(value[0], value[1]), k, vector, whole);
    }
}

/// One step of inverse iteration: overwrites `x`, of one column or two, with a multiple of
/// `inverse(t - value) * x`.
pub(super) fn iterate<T: Real>(kernels: &Kernels<T>, t: Matrix<T>, value: [T; 2], x: Matrix<T>) {
    substitute(kernels, t, Complex(value[0], value[1]), x.rows, x, x);
}

/// Finds the rows of `x` before `known`, which hold the right-hand side. The `whole` vector, of which
/// `x` is part, shrinks where an element would pass the reciprocal of the precision, so no sum overflows.
fn substitute<T: Real>(
    kernels: &Kernels<T>,
    t: Matrix<T>,
    value: Complex<T>,
    known: usize,
    x: Matrix<T>,
    whole: Matrix<T>,
) {
    let least = (T::EPSILON * value.size()).max(T::TINY);
    let get = |i: usize| Complex(x.get(i, 0), if x.cols == 2 { x.get(i, 1) } else { T::ZERO });
    let set = |i: usize, z: Complex<T>| {
        (0..x.cols).for_each(|c| x.set(i, c, if c == 0 { z.0 } else { z.1 }))
    };
    let shifted = |i: usize, j: usize| {
        if i == j { Complex(t.get(i, j), T::ZERO) - value } else { Complex(t.get(i, j), T::ZERO) }
    };
    let divide = |i: usize, pivot: Complex<T>| {
        if get(i).size() * T::EPSILON > pivot.size() {
            // In two steps, since the ratio itself may underflow.
            let root = pivot.size().sqrt() / get(i).size().sqrt();
            (0..2).for_each(|_| kernels.apply_beta_to_matrix(root, whole));
        }
        set(i, get(i) * pivot.reciprocal());
    };
    let mut found = known..x.rows;
    while found.start > 0 {
        let end = found.start;
        for j in found {
            for column in (0..x.cols).map(|c| x.column(c)) {
                kernels.short_axpy(-column.get(j), t.column(j).part(0..end), column.part(0..end));
            }
        }
        let last = end - 1;
        if last > 0 && t.get(last, last - 1) != T::ZERO {
            found = last - 1..end;
            // With complete pivoting.
            let (mut i, mut j) = (last, last);
            for (row, column) in [(last - 1, last - 1), (last - 1, last), (last, last - 1)] {
                if shifted(row, column).size() > shifted(i, j).size() {
                    (i, j) = (row, column);
                }
            }
            let (other_i, other_j) = (2 * last - 1 - i, 2 * last - 1 - j);
            let first = shifted(i, j).at_least(least);
            let multiplier = shifted(other_i, j) * first.reciprocal();
            let second = shifted(other_i, other_j) - multiplier * shifted(i, other_j);
            // Each right-hand side moves to the place of the unknown that it gives.
            let sides = (get(i), get(other_i) - multiplier * get(i));
            set(j, sides.0);
            set(other_j, sides.1);
            divide(other_j, second.at_least(least));
            set(j, get(j) - shifted(i, other_j) * get(other_j));
            divide(j, first);
        } else {
            found = last..end;
            divide(last, shifted(last, last).at_least(least));
        }
    }
}
