//! Inverses from triangular factors. A zero on the diagonal is reported before anything is changed.

use super::{Failure, chunks, indices, middle, tiny_lu};
use crate::band::Band;
use crate::declined::Declined;
use crate::halves;
use crate::real::Real;
use crate::table::Kernels;
use crate::triangle::Triangle;
use crate::view::{Diagonal, Matrix, Uplo, Vector, View};
use crate::workspace::WorkMatrix;

/// Up to this order the recursions give way to column-by-column loops.
const UNBLOCKED_UP_TO: usize = 16;
/// A packed matrix beyond this order is inverted in full storage.
const PACKED_UP_TO: usize = 48;

impl<T: Real> Kernels<T> {
    /// Fails at the first zero on the diagonal.
    pub fn require_nonsingular(&self, a: Triangle<T>) -> Result<(), Failure> {
        (0..a.order)
            .find(|&j| a.get(j, j) == T::ZERO)
            .map_or(Ok(()), |column| Err(Failure { column }))
    }

    /// Inverts that half of `a`, as a triangular matrix.
    pub fn trtri(&self, a: Matrix<T>, uplo: Uplo, diagonal: Diagonal) -> Result<(), Failure> {
        if diagonal != Diagonal::Unit {
            self.require_nonsingular(a.triangle(uplo))?;
        }
        self.invert_triangle(a, uplo, diagonal);
        Ok(())
    }

    /// Overwrites a factor from `potrf` with that half of the inverse of its matrix.
    pub fn potri(&self, a: Matrix<T>, uplo: Uplo) -> Result<(), Failure> {
        self.trtri(a, uplo, Diagonal::Stored)?;
        self.gram_of_lower(a.transposed_if(uplo == Uplo::Upper));
        Ok(())
    }

    /// The same for a factor from `pptrf`.
    pub fn pptri(&self, a: Triangle<T>) -> Result<(), Failure> {
        self.require_nonsingular(a)?;
        if a.order > PACKED_UP_TO
            && let Some(outcome) = self.in_full_storage(a, |full| self.potri(full, Uplo::Lower))
        {
            return outcome;
        }
        self.invert_unblocked(a, Diagonal::Roots);
        self.gram_unblocked(a);
        Ok(())
    }

    /// Overwrites the factors from `getrf` with the inverse of their matrix.
    pub fn getri(
        &self,
        a: Matrix<T>,
        pivots: Vector<i32>,
    ) -> Result<Result<(), Failure>, Declined> {
        let (n, width) = (a.rows, self.panel_width());
        assert!(pivots.len == n);
        if let Err(failure) = self.require_nonsingular(a.triangle(Uplo::Upper)) {
            return Ok(Err(failure));
        }
        if tiny_lu::invert(a, pivots) {
            return Ok(Ok(()));
        }
        // Each strip of rows solves `strip * L * U = identity`, and stays in the cache meanwhile.
        self.with_workspace([WorkMatrix::Zeros(width, n * n.div_ceil(width))], |[strips]| {
            let strip =
                |start: usize| strips.column_range(start / width * n..(start / width + 1) * n);
            for rows in chunks(0..n, width) {
                let panel = strip(rows.start).transposed();
                rows.clone().for_each(|i| panel.set(i, i - rows.start, T::ONE));
                let upper = Band::half_of(a.block(rows.start..n, rows.start..n), Uplo::Upper);
                self.solve_band(upper, true, Diagonal::Stored, panel.row_range(rows.start..n));
                self.solve_band(Band::half_of(a, Uplo::Lower), true, Diagonal::Unit, panel);
            }
            for rows in chunks(0..n, width) {
                self.copy_matrix(strip(rows.start).row_range(0..rows.len()), a.row_range(rows));
            }
            for j in (0..n).rev() {
                self.swap(a.column(j), a.column((pivots.get(j) as usize).wrapping_sub(1)));
            }
            Ok(Ok(()))
        })
    }

    /// As `trtri`, for a diagonal without zeros.
    pub fn invert_triangle(&self, a: Matrix<T>, uplo: Uplo, diagonal: Diagonal) {
        if a.rows <= UNBLOCKED_UP_TO {
            return self.invert_unblocked(a.triangle(uplo), diagonal);
        }
        halves::invert_triangle(&self, middle(a.rows, UNBLOCKED_UP_TO), a, uplo, diagonal);
    }

    /// Shortest column first, each by a product with the part that is inverted already.
    fn invert_unblocked(&self, a: Triangle<T>, diagonal: Diagonal) {
        for j in indices(a.order, a.uplo == Uplo::Upper) {
            let (pivot, rest, rows) = a.split_column(j);
            if diagonal != Diagonal::Unit {
                pivot.set(0, T::ONE / pivot.get(0));
            }
            self.trmv(a.part(rows), false, diagonal, rest);
            self.scal(if diagonal == Diagonal::Unit { -T::ONE } else { -pivot.get(0) }, rest);
        }
    }

    /// Overwrites a lower triangle `L` with the lower half of `transpose(L) * L`.
    pub fn gram_of_lower(&self, a: Matrix<T>) {
        if a.rows <= UNBLOCKED_UP_TO {
            return self.gram_unblocked(a.triangle(Uplo::Lower));
        }
        halves::gram_of_lower(&self, middle(a.rows, UNBLOCKED_UP_TO), a);
    }

    /// `transpose(L) * L` for a lower triangle, `U * transpose(U)` for an upper one.
    fn gram_unblocked(&self, a: Triangle<T>) {
        for j in 0..a.order {
            let (pivot, rest, rows) = a.split_column(j);
            if a.uplo == Uplo::Upper {
                self.syr(T::ONE, rest, a.part(rows));
                self.scal(pivot.get(0), a.column(j));
            } else {
                pivot.set(0, self.dot(a.column(j), a.column(j)));
                self.trmv(a.part(rows), true, Diagonal::Stored, rest);
            }
        }
    }
}
