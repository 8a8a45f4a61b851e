//! Eigenvalues and singular values, by the QR iterations that LAPACK uses for small matrices. They
//! keep a graded matrix's small values, and with their rotations in SIMD they outrun divide and
//! conquer up to orders of some hundreds.
//!
//! All work on a scaled copy, so they can decline at any point: on NaN or infinity, or if an
//! iteration does not converge.

mod badly_scaled;
mod balance;
mod batch;
mod bidiagonal;
mod eigenvectors;
mod exchange;
mod general;
mod plane;
mod rotations;
mod schur;
mod steps;
mod svd;
mod symmetric;
mod tridiagonal;
mod windows;

pub use balance::{Balance, Line, Lines, Norms};
pub use batch::{Apply, Batch};
pub use general::Spectrum;
pub use svd::SingularVectors;
pub use windows::{Deflation, Shifts};

use crate::declined::Declined;
use crate::real::Real;
use crate::simd::reduction::Pass;
use crate::table::Kernels;
use crate::view::{Matrix, Vector, View};
use std::ops::Range;

/// What a pass forms.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Products {
    Dots,
    Sums,
    /// Both, from half of a symmetric matrix.
    Symmetric,
}

impl<T: Real> Kernels<T> {
    /// Scales a copy so that squares of its elements are far from overflow and underflow, and
    /// returns the factor that undoes it.
    ///
    /// # Safety
    /// It is whole columns of a matrix of the workspace that began as zeros.
    unsafe fn scale_for_squares(&self, copy: Matrix<T>) -> Result<T, Declined> {
        // SAFETY: by the caller's promise.
        let scale =
            self.scale_into(T::EPSILON..=T::HUGE.sqrt(), unsafe { self.with_padding(copy) })?;
        self.apply_beta_to_matrix(scale, copy);
        Ok(T::ONE / scale)
    }

    /// The matrix with the rest of each column's last vector.
    ///
    /// # Safety
    /// It is whole columns of a matrix of the workspace that began as zeros.
    unsafe fn with_padding<'a>(&self, a: Matrix<'a, T>) -> Matrix<'a, T> {
        // SAFETY: by the caller's promise.
        unsafe { Matrix::new(a.ptr, self.padded(a.rows), a.cols, a.col_stride as usize) }
    }

    /// # Safety
    /// Its matrix and its vectors are whole columns of a workspace that began as zeros, and the
    /// vectors are as long as the matrix's longer side.
    #[inline]
    unsafe fn run_pass(&self, products: Products, pass: &Pass<T>, columns: Range<usize>) {
        assert!(columns.end <= pass.a.cols && pass.v.len >= pass.a.rows.max(pass.a.cols));
        if products != Products::Dots {
            // SAFETY: by the caller's promise.
            self.apply_beta(T::ZERO, unsafe { self.with_padding(pass.sums.as_column()) }.column(0));
        }
        // SAFETY: by the caller's promise.
        unsafe { self.loops.reduction_passes[products as usize](pass, columns) }
    }

    /// Makes the reflector for `x` from element `first` on, and writes its whole `v`, which was zero
    /// before element `first - 2`. Returns its `tau`.
    #[inline]
    fn reflector_into(&self, x: Vector<T>, first: usize, v: Vector<T>) -> T {
        let tau = self.make_reflector(x.part(first..x.len));
        (first.saturating_sub(2)..first).for_each(|i| v.set(i, T::ZERO));
        v.set(first, T::ONE);
        (first + 1..x.len).for_each(|i| v.set(i, x.get(i)));
        tau
    }

    /// Overwrites a square `q`, whose column `j + 1` holds a reflector from row `j + 1` on, with
    /// their product.
    fn expand_from_second(&self, q: Matrix<T>, tau: Vector<T>) {
        self.orgqr(q.block(1..q.rows, 1..q.cols), tau.part(0..q.rows - 1));
        for j in 1..q.cols {
            q.set(0, j, T::ZERO);
            q.set(j, 0, T::ZERO);
        }
        q.set(0, 0, T::ONE);
    }

    /// Sorts `values`, and the columns of each matrix with them, with few interchanges.
    fn sort_with(
        &self,
        values: Vector<T>,
        precedes: impl Fn(T, T) -> bool,
        matrices: &[Matrix<T>],
    ) {
        for j in 0..values.len {
            let (mut best, mut first) = (j, values.get(j));
            for i in j + 1..values.len {
                if precedes(values.get(i), first) {
                    (best, first) = (i, values.get(i));
                }
            }
            if best != j {
                values.swap(j, best);
                for matrix in matrices.iter().filter(|matrix| !matrix.is_empty()) {
                    self.swap(matrix.column(j), matrix.column(best));
                }
            }
        }
    }
}
