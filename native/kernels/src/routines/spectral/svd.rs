//! The singular value decomposition. A wide matrix is taken as its transpose.

use super::plane::Rotation;
use super::rotations::Rotations;
use super::{Products, bidiagonal};
use crate::declined::Declined;
use crate::real::Real;
use crate::simd::reduction::Pass;
use crate::table::Kernels;
use crate::view::{Matrix, Vector, View};
use crate::workspace::WorkMatrix;

/// Each has a column for each singular value, or is square, or has none if it is not wanted.
#[derive(Clone, Copy)]
pub struct SingularVectors<'a, T> {
    pub left: Matrix<'a, T>,
    pub right: Matrix<'a, T>,
}

impl<T> SingularVectors<'_, T> {
    fn swapped_if(self, swap: bool) -> Self {
        if swap { Self { left: self.right, right: self.left } } else { self }
    }
}

impl<T: Real> Kernels<T> {
    /// `a = left * diagonal(values) * transpose(right)`, with the values in descending order.
    pub fn gesvd(
        &self,
        a: Matrix<T>,
        values: Vector<T>,
        vectors: SingularVectors<T>,
    ) -> Result<(), Declined> {
        let wide = a.rows < a.cols;
        let (a, vectors) = (a.transposed_if(wide), vectors.swapped_if(wide));
        let (m, n, long) = (a.rows, a.cols, vectors.left);
        assert!(values.len == n && n > 0 && long.rows == m && vectors.right.rows == n);
        if m < n * 11 / 6 || m == n {
            return self.svd_of_tall(a, wide, values, vectors);
        }
        // Far from square, most of the work is cheaper as a QR factorisation.
        let moved = if long.row_stride == 1 { 0 } else { long.cols };
        self.with_workspace(
            [WorkMatrix::Unset(m, n), WorkMatrix::Zeros(n, n + 1), WorkMatrix::Unset(m, moved)],
            |[copy, square, moved]| {
                let (r, tau) = (square.column_range(0..n), square.column(n));
                self.copy_matrix(a, copy);
                let scale = self.scale_into(T::TINY.sqrt()..=T::HUGE, copy)?;
                self.apply_beta_to_matrix(scale, copy);
                self.geqrf(copy, tau);
                (0..n).for_each(|j| {
                    self.copy(copy.column(j).part(0..j + 1), r.column(j).part(0..j + 1))
                });
                let left = if moved.is_empty() { long } else { moved };
                let inner =
                    SingularVectors { left: left.block(0..n, 0..n.min(left.cols)), ..vectors };
                self.svd_of_tall(r.transposed_if(wide), false, values, inner.swapped_if(wide))?;
                self.apply_beta(T::ONE / scale, values);
                if !left.is_empty() {
                    self.apply_beta_to_matrix(T::ZERO, left.block(n..m, 0..n));
                    self.apply_beta_to_matrix(T::ZERO, left.column_range(n..left.cols));
                    (n..left.cols).for_each(|j| left.set(j, j, T::ONE));
                    self.ormqr(copy, tau, false, left);
                }
                if !moved.is_empty() {
                    self.copy_matrix(moved, long);
                }
                Ok(())
            },
        )
    }

    /// With `turned`, the iteration runs on the transpose, as LAPACK's does for a wide matrix.
    fn svd_of_tall(
        &self,
        a: Matrix<T>,
        turned: bool,
        values: Vector<T>,
        vectors: SingularVectors<T>,
    ) -> Result<(), Declined> {
        let (m, n, wanted) = (a.rows, a.cols, vectors.right.cols);
        let wanted_matrices = [
            WorkMatrix::Zeros(m, n.max(vectors.left.cols)),
            WorkMatrix::Zeros(n, wanted),
            WorkMatrix::Zeros(m, 8),
            Rotations::<T>::workspace(n, 2),
        ];
        self.with_workspace(wanted_matrices, |[left, right, lists, angles]| {
            let copy = left.column_range(0..n);
            self.copy_matrix(a, copy);
            // SAFETY: these are whole columns of the workspace, which began as zeros.
            let unscale = unsafe { self.scale_for_squares(copy) }?;
            let [d, e, left_tau, right_tau] = [0, 1, 2, 3].map(|c| lists.column(c).part(0..n));
            // SAFETY: these are whole columns of the workspace, which began as zeros.
            unsafe {
                self.bidiagonalise(
                    copy,
                    right,
                    [d, e, left_tau, right_tau],
                    lists.column_range(4..8),
                )
            };
            if wanted > 0 {
                self.orgqr(left, left_tau);
                self.expand_from_second(right, right_tau);
            }
            let sides =
                SingularVectors { left: left.column_range(0..wanted), right }.swapped_if(turned);
            // SAFETY: the target is empty, or whole columns of a matrix of the workspace.
            let mut of_left = unsafe { Rotations::new(self, sides.left, angles.column(0)) };
            // SAFETY: the target is empty, or whole columns of a matrix of the workspace.
            let mut of_right = unsafe { Rotations::new(self, sides.right, angles.column(1)) };
            if turned {
                make_upper(d, e, &mut of_left);
            }
            bidiagonal::diagonalise(d, e.part(0..n - 1), &mut of_left, &mut of_right)?;
            // The side that takes a negative value's sign, as in LAPACK.
            let signed = if n == 1 { sides.left } else { sides.right };
            for j in 0..n {
                if d.get(j) < T::ZERO && wanted > 0 {
                    self.short_scal(-T::ONE, signed.column(j));
                }
                values.set(j, d.get(j).abs() * unscale);
            }
            self.sort_with(values, |one, other| one > other, &[sides.left, sides.right]);
            self.copy_matrix(left.column_range(0..vectors.left.cols), vectors.left);
            self.copy_matrix(right, vectors.right);
            Ok(())
        })
    }

    /// Leaves the left reflectors in `a`, and the right ones in `right` from its second column on.
    ///
    /// # Safety
    /// `a` and `lists` are equally high, and are whole columns of a workspace that began as zeros.
    unsafe fn bidiagonalise(
        &self,
        a: Matrix<T>,
        right: Matrix<T>,
        [d, e, left_tau, right_tau]: [Vector<T>; 4],
        lists: Matrix<T>,
    ) {
        let (m, n) = (a.rows, a.cols);
        // The left reflector's update is `v y'`, and the right one's `x u'`. Joining the two would save
        // a pass, but spread the first's rounding errors over a graded matrix's small elements.
        let [v, x, y, u] = [0, 1, 2, 3].map(|c| lists.column(c));
        for j in 0..n {
            let from_left = Pass { a, first_row: j, left: x, right: u, v, dots: y, sums: x };
            if j > 0 {
                // SAFETY: by the caller's promise.
                unsafe { self.run_pass(Products::Dots, &from_left, j..j + 1) };
            }
            left_tau.set(j, self.reflector_into(a.column(j), j, v));
            d.set(j, a.get(j, j));
            if j + 1 == n {
                break;
            }
            // SAFETY: by the caller's promise.
            unsafe { self.run_pass(Products::Dots, &from_left, j + 1..n) };
            for c in j + 1..n {
                y.set(c, left_tau.get(j) * y.get(c));
                u.set(c, a.get(j, c) - y.get(c));
            }
            let rest = u.part(j + 1..n);
            right_tau.set(j, self.make_reflector(rest));
            e.set(j, rest.get(0));
            rest.set(0, T::ONE);
            if !right.is_empty() {
                self.copy(rest, right.column(j + 1).part(j + 1..n));
            }
            // SAFETY: by the caller's promise.
            unsafe {
                self.run_pass(
                    Products::Sums,
                    &Pass { left: v, right: y, v: u, ..from_left },
                    j + 1..n,
                )
            };
            self.short_scal(right_tau.get(j), x.part(j + 1..m));
            self.apply_beta(T::ZERO, x.part(j & !(self.loops.lanes - 1)..j + 1));
        }
    }
}

/// Rotates the rows of a lower bidiagonal matrix until it is upper bidiagonal.
fn make_upper<T: Real>(d: Vector<T>, e: Vector<T>, left: &mut Rotations<T>) {
    let angles = left.chain(0, false, d.len - 1);
    for i in 0..d.len - 1 {
        let (rotation, landed) = Rotation::onto_axis(d.get(i), e.get(i));
        d.set(i, landed);
        e.set(i, rotation.sin * d.get(i + 1));
        d.set(i + 1, rotation.cos * d.get(i + 1));
        angles.set(i, rotation);
    }
}
