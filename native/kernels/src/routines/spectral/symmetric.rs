//! Eigenvalues, in ascending order, and eigenvectors of symmetric matrices in any storage.

use super::rotations::Rotations;
use super::{Products, tridiagonal};
use crate::band::Band;
use crate::declined::Declined;
use crate::real::Real;
use crate::routines::grading::{EVEN_SCALES, Visit};
use crate::simd::reduction::Pass;
use crate::table::Kernels;
use crate::triangle::Triangle;
use crate::view::{Matrix, Uplo, Vector, View};
use crate::workspace::WorkMatrix;

impl<T: Real> Kernels<T> {
    /// For full or packed storage. `vectors` may be empty, or cover a full `a`. A packed `a` gets the
    /// tridiagonal matrix to which it was reduced, in its main diagonal and the next.
    pub fn syev(
        &self,
        a: Triangle<T>,
        values: Vector<T>,
        vectors: Matrix<T>,
    ) -> Result<(), Declined> {
        // LAPACK reduces an upper triangle from its last column. The end matters to a graded matrix.
        let reversed = a.uplo == Uplo::Upper;
        self.symmetric_eigen(reversed, a.is_packed(), values, vectors, &|j| lower_column(a, j))
    }

    /// As `syev`, for the routines whose eigenvectors LAPACK finds by another method than this. On a
    /// graded matrix that one may be the more accurate, so such a matrix is declined.
    pub fn syev_unless_graded(
        &self,
        a: Triangle<T>,
        values: Vector<T>,
        vectors: Matrix<T>,
    ) -> Result<(), Declined> {
        if !vectors.is_empty() {
            self.decline_if_graded(a.order, &|j| lower_column(a, j))?;
        }
        self.syev(a, values, vectors)
    }

    /// For band storage. Declines a graded matrix: LAPACK's rotations mix fewer rows than our reflectors.
    /// The main diagonal and the next get the tridiagonal matrix to which `a` was reduced.
    pub fn sbev(&self, a: Band<T>, values: Vector<T>, vectors: Matrix<T>) -> Result<(), Declined> {
        let (n, lower) = (a.order(), a.transposed_if(a.above > 0));
        if lower.below == 1 && n > 1 {
            return self.stev(
                lower.matrix.diagonal(),
                lower.matrix.block(1..n, 0..n - 1).diagonal(),
                values,
                vectors,
            );
        }
        self.decline_if_graded(n, &|j| lower.column(j))?;
        self.symmetric_eigen(false, true, values, vectors, &|j| lower.column(j))
    }

    /// Declines a graded matrix. `column` gives the lower triangle's columns from the diagonal down.
    fn decline_if_graded<'a>(
        &self,
        n: usize,
        column: &dyn Fn(usize) -> Vector<'a, T>,
    ) -> Result<(), Declined> {
        self.with_workspace([WorkMatrix::Zeros(n, 2)], |[work]| {
            let scan = |visit: Visit<T>| (0..n).for_each(|j| visit(j, j, column(j)));
            if self.spread_of_scales(&scan, [work.column(0), work.column(1)]) > EVEN_SCALES {
                Err(Declined::Graded)
            } else {
                Ok(())
            }
        })
    }

    /// For a tridiagonal matrix. Declines a graded one, as `syev_unless_graded` does.
    pub fn stev(
        &self,
        d: Vector<T>,
        e: Vector<T>,
        values: Vector<T>,
        vectors: Matrix<T>,
    ) -> Result<(), Declined> {
        let (n, wanted) = (d.len, vectors.cols);
        if n == 0 {
            return Ok(());
        }
        self.with_workspace(
            [
                WorkMatrix::Zeros(n, 2),
                WorkMatrix::Zeros(n, wanted),
                Rotations::<T>::workspace(n, 1),
            ],
            |[copy, z, angles]| {
                self.copy(d, copy.column(0));
                self.copy(e, copy.column(1).part(0..n - 1));
                if wanted > 0 {
                    self.decline_if_graded(n, &|j| copy.row(j).part(0..2.min(n - j)))?;
                }
                // SAFETY: these are whole columns of the workspace, which began as zeros.
                let unscale = unsafe { self.scale_for_squares(copy) }?;
                (0..wanted).for_each(|j| z.set(j, j, T::ONE));
                // SAFETY: these are whole columns of the workspace, which began as zeros.
                unsafe {
                    self.finish_symmetric(
                        copy.column(0),
                        copy.column(1),
                        z,
                        angles,
                        unscale,
                        values,
                    )
                }?;
                self.copy_matrix(z, vectors.row_range(0..n));
                Ok(())
            },
        )
    }

    /// `column` gives the lower triangle's columns from the diagonal down, as far as they are not zero.
    fn symmetric_eigen<'a>(
        &self,
        reversed: bool,
        returns_tridiagonal: bool,
        values: Vector<T>,
        vectors: Matrix<T>,
        column: &dyn Fn(usize) -> Vector<'a, T>,
    ) -> Result<(), Declined> {
        let n = values.len;
        if n == 0 {
            return Ok(());
        }
        self.with_workspace(
            [WorkMatrix::Zeros(n, n + 1), WorkMatrix::Zeros(n, 8), Rotations::<T>::workspace(n, 1)],
            |[copy, lists, angles]| {
                // The matrix starts in the second column. Its reflectors then lie one column to the
                // right, as `orgtr` shifts them, so that `orgqr` can form Q in place.
                let (a, q) = (copy.column_range(1..n + 1), copy.column_range(0..n));
                for j in 0..n {
                    let from = column(j);
                    self.copy(from, a.column(j).part(j..j + from.len));
                }
                // SAFETY: these are whole columns of the workspace, which began as zeros.
                let unscale = unsafe { self.scale_for_squares(a) }?;
                let [d, e, tau] = [0, 1, 2].map(|c| lists.column(c));
                // SAFETY: these are whole columns of the workspace, which began as zeros.
                unsafe { self.tridiagonalise(a, d, e, tau, lists.column_range(3..8)) };
                // The iteration overwrites `d` and `e`, and may yet decline.
                let kept = lists.column_range(3..if returns_tridiagonal { 5 } else { 3 });
                (0..kept.cols).for_each(|c| self.copy(lists.column(c), kept.column(c)));
                if !vectors.is_empty() {
                    self.expand_from_second(q, tau);
                }
                let z = q.column_range(0..vectors.cols);
                let (d, e) = (d.reversed_if(reversed), e.part(0..n - 1).reversed_if(reversed));
                // SAFETY: these are whole columns of the workspace, which began as zeros.
                unsafe {
                    self.finish_symmetric(
                        d,
                        e,
                        if reversed { z.columns_reversed() } else { z },
                        angles,
                        unscale,
                        values,
                    )
                }?;
                self.copy_matrix(z.reversed_if(reversed), vectors.row_range(0..n));
                for j in (0..n).filter(|_| returns_tridiagonal) {
                    let to = column(j);
                    (0..to.len.min(2)).for_each(|i| to.set(i, unscale * kept.get(j, i)));
                }
                Ok(())
            },
        )
    }

    /// # Safety
    /// `a` and `lists` are equally high, and are whole columns of a workspace that began as zeros.
    unsafe fn tridiagonalise(
        &self,
        a: Matrix<T>,
        d: Vector<T>,
        e: Vector<T>,
        tau: Vector<T>,
        lists: Matrix<T>,
    ) {
        let (n, half) = (a.rows, T::from_f64(0.5));
        for j in 0..n {
            d.set(j, a.get(j, j));
            a.set(j, j, T::ZERO);
        }
        // The last step's update is `v w' + w v'`.
        let [mut v, w, mut next, dots, sums] = [0, 1, 2, 3, 4].map(|c| lists.column(c));
        for j in 0..n - 1 {
            let pass = Pass { a, first_row: j, left: v, right: w, v: next, dots, sums };
            if j > 0 {
                // SAFETY: by the caller's promise.
                unsafe { self.run_pass(Products::Symmetric, &pass, j..j + 1) };
            }
            let own = self.reflector_into(a.column(j), j + 1, next);
            tau.set(j, own);
            e.set(j, a.get(j + 1, j));
            // SAFETY: by the caller's promise.
            unsafe { self.run_pass(Products::Symmetric, &pass, j + 1..n) };
            for i in j..n {
                let change = v.get(i) * w.get(i);
                d.set(i, d.get(i) - (change + change));
                w.set(i, own * (sums.get(i) + dots.get(i) + d.get(i) * next.get(i)));
            }
            w.set(j, T::ZERO);
            let (rest, w) = (next.part(j + 1..n), w.part(j + 1..n));
            self.short_axpy(-half * own * self.short_dot(w, rest), rest, w);
            (v, next) = (next, v);
        }
    }

    /// # Safety
    /// `z` is empty, or whole columns of a matrix of the workspace.
    unsafe fn finish_symmetric(
        &self,
        d: Vector<T>,
        e: Vector<T>,
        z: Matrix<T>,
        angles: Matrix<T>,
        unscale: T,
        values: Vector<T>,
    ) -> Result<(), Declined> {
        // SAFETY: by the caller's promise.
        let mut rotations = unsafe { Rotations::new(self, z, angles.column(0)) };
        tridiagonal::diagonalise(d, e, (!z.is_empty()).then_some(&mut rotations))?;
        self.sort_with(d, |one, other| one < other, &[z]);
        (0..d.len).for_each(|i| values.set(i, unscale * d.get(i)));
        Ok(())
    }
}

/// Column `j` of a lower triangle, or of an upper one with its rows and columns reversed.
#[inline(always)]
fn lower_column<T: Copy>(a: Triangle<'_, T>, j: usize) -> Vector<'_, T> {
    let reversed = a.uplo == Uplo::Upper;
    a.column(if reversed { a.order - 1 - j } else { j }).reversed_if(reversed)
}
