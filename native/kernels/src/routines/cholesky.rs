//! Cholesky factorisation and its solves, in packed and in full storage.
//!
//! On failure the columns before the failed one hold the factor of that leading block.

use super::{Failure, middle};
use crate::halves;
use crate::real::Real;
use crate::simd::cholesky::workspace_len;
use crate::stack::Stack;
use crate::table::Kernels;
use crate::triangle::Triangle;
use crate::view::{Diagonal, Matrix, Uplo, View};
use crate::workspace::{self};

/// Holds the copy of a matrix of order 88 in double precision.
const STACK_BYTES: usize = 34 << 10;
/// Beyond this order the register-blocked kernel's copy leaves the L2 cache, and recursion on
/// matrix products is faster.
const REGISTER_BLOCKED_UP_TO: usize = 448;
/// The recursion hands a doubtful block of this order to the careful algorithm.
const CAREFUL_UP_TO: usize = 32;

impl<T: Real> Kernels<T> {
    /// Factors a packed matrix.
    #[inline]
    pub fn pptrf(&self, a: Triangle<T>) -> Result<(), Failure> {
        if a.order > REGISTER_BLOCKED_UP_TO
            && let Some(outcome) = self.in_full_storage(a, |full| self.potrf(full, Uplo::Lower))
        {
            return outcome;
        }
        if self.factor_in_registers(a) { Ok(()) } else { self.factor_carefully(a) }
    }

    /// Solves with a factor from `pptrf`.
    #[inline]
    pub fn pptrs(&self, factor: Triangle<T>, b: Matrix<T>) {
        let upper = factor.uplo == Uplo::Upper;
        self.solve_packed(factor, b, &[upper, !upper], Diagonal::Roots);
    }

    /// Factors that half of a matrix in full storage.
    pub fn potrf(&self, a: Matrix<T>, uplo: Uplo) -> Result<(), Failure> {
        let triangle = a.triangle(uplo);
        if a.rows <= REGISTER_BLOCKED_UP_TO && self.factor_in_registers(triangle) {
            return Ok(());
        }
        if a.rows <= CAREFUL_UP_TO {
            return self.factor_carefully(triangle);
        }
        halves::potrf(&self, middle(a.rows, CAREFUL_UP_TO), a.transposed_if(uplo == Uplo::Upper))
    }

    /// Solves with a factor from `potrf`.
    pub fn potrs(&self, factor: Matrix<T>, uplo: Uplo, b: Matrix<T>) {
        halves::potrs(&self, factor.transposed_if(uplo == Uplo::Upper), b);
    }

    /// Runs `body` on a copy of `a`, as the lower half of a full matrix, unless the system refuses the memory.
    #[inline(never)]
    pub(super) fn in_full_storage<R>(
        &self,
        a: Triangle<T>,
        body: impl FnOnce(Matrix<T>) -> R,
    ) -> Option<R> {
        // An odd number of cache lines from column to column keeps a row from evicting itself.
        let per_line = 64 / size_of::<T>();
        let ld = (a.order.div_ceil(per_line) | 1) * per_line;
        let mut lease = workspace::require::<T>(ld.checked_mul(a.order)?)?;
        // SAFETY: the lease holds the whole matrix and outlives the view.
        let full = unsafe { Matrix::new(lease.as_mut_ptr(), a.order, a.order, ld) };
        let copy = full.triangle(a.uplo);
        (0..a.order).for_each(|j| self.copy(a.column(j), copy.column(j)));
        let outcome = body(full.transposed_if(a.uplo == Uplo::Upper));
        (0..a.order).for_each(|j| self.copy(copy.column(j), a.column(j)));
        Some(outcome)
    }

    /// Returns false, with `a` unchanged, if a pivot is doubtful or the system refuses the memory.
    #[inline(never)]
    fn factor_in_registers(&self, a: Triangle<T>) -> bool {
        let len = workspace_len(a.order, self.loops.lanes);
        if len * size_of::<T>() <= STACK_BYTES {
            let mut stack = Stack::<STACK_BYTES>::new();
            // SAFETY: the workspace is long enough and aligned.
            return unsafe { (self.loops.cholesky)(a, stack.as_mut_ptr()) };
        }
        // SAFETY: as above.
        workspace::require::<T>(len)
            .is_some_and(|mut lease| unsafe { (self.loops.cholesky)(a, lease.as_mut_ptr()) })
    }

    /// The textbook algorithm, in place and with true divisions, so that an exactly singular matrix
    /// of small integers fails exactly. A pivot that fails is left on the diagonal. NaN
    /// spreads instead of failing, as in LAPACK 3.1.1.
    #[cold]
    fn factor_carefully(&self, a: Triangle<T>) -> Result<(), Failure> {
        for j in 0..a.order {
            let (diagonal, rest, rows) = a.split_column(j);
            if a.uplo == Uplo::Upper {
                self.trsv(a.part(rows.clone()), true, Diagonal::Stored, rest);
                diagonal.set(0, diagonal.get(0) - self.dot(rest, rest));
            }
            let pivot = diagonal.get(0);
            if pivot <= T::ZERO {
                return Err(Failure { column: j });
            }
            diagonal.set(0, pivot.sqrt());
            if a.uplo == Uplo::Lower {
                (0..rest.len).for_each(|i| rest.set(i, rest.get(i) / pivot.sqrt()));
                self.syr(-T::ONE, rest, a.part(rows));
            }
        }
        Ok(())
    }
}
