//! `geev` of a matrix that balancing would scale far.
//!
//! No one balancing suits them all. LAPACK 3.1.1's keeps the eigenvalues of a Jordan block with a tiny
//! corner, but spoils the vectors of a nearly triangular matrix and the values of some Hessenberg
//! ones (Watkins, 2006). Today's does the opposite, and can still leave large residuals. So we
//! balance as today's does, go on as the older does if the results bear that out, and compute anew
//! any vector that fits the original matrix so badly that a new one must be better.

use super::balance::{Balance, Norms};
use super::general::Spectrum;
use super::plane::length;
use super::{eigenvectors, schur};
use crate::declined::Declined;
use crate::real::Real;
use crate::table::Kernels;
use crate::view::{Matrix, View};
use crate::workspace::WorkMatrix;
use std::ops::Range;

/// Inverse iteration fails from a start that happens to be orthogonal to the left eigenvector.
const MOST_STARTS: usize = 4;

/// A vector's relative error is at least its relative residual, and commonly this many times that.
const ERROR_OVER_RESIDUAL: f64 = 64.0;

/// The left or the right eigenvectors of a matrix, as right ones of `a`.
#[derive(Clone, Copy)]
struct Side<'a, T> {
    a: Matrix<'a, T>,
    vectors: Matrix<'a, T>,
    spectrum: Spectrum<'a, T>,
    /// A left eigenvector is a right one of the transpose, for the conjugate value.
    imaginary_sign: T,
    norm: T,
    /// Two columns.
    spare: Matrix<'a, T>,
}

impl<'a, T: Real> Side<'a, T> {
    /// Those that `spectrum` has.
    fn all(
        kernels: &Kernels<T>,
        a: Matrix<'a, T>,
        spectrum: Spectrum<'a, T>,
        spare: Matrix<'a, T>,
    ) -> impl Iterator<Item = Self> {
        let norm = frobenius(kernels, a);
        [(a.transposed(), spectrum.left, -T::ONE), (a, spectrum.right, T::ONE)]
            .into_iter()
            .filter(|(_, vectors, _)| !vectors.is_empty())
            .map(move |(a, vectors, imaginary_sign)| Self {
                a,
                vectors,
                spectrum,
                imaginary_sign,
                norm,
                spare,
            })
    }

    /// The residual that rounding explains.
    fn tolerance(&self) -> T {
        T::from_f64(self.a.rows as f64 + 16.0) * T::EPSILON * self.norm
    }

    /// Whether a vector with this residual is further off than one found without balancing would be.
    /// In a graded matrix the latter has a tiny residual, but a small eigenvalue's has no right digit.
    fn is_worth_mending(&self, k: usize, residual: T) -> bool {
        let [real, imaginary] = self.value(k);
        let others = (0..self.a.rows).filter(|&j| j != k).map(|j| self.value(j));
        let gap = others.fold(self.norm, |gap, [x, y]| gap.min(length(x - real, y - imaginary)));
        let error_of_new = (T::EPSILON * self.norm / gap).min(T::ONE);
        residual / self.norm * T::from_f64(ERROR_OVER_RESIDUAL) > error_of_new
    }

    fn value(&self, k: usize) -> [T; 2] {
        [self.spectrum.real.get(k), self.imaginary_sign * self.spectrum.imaginary.get(k)]
    }

    /// The norm of `a * vector - value * vector`, for eigenvalue `k`.
    fn residual(&self, kernels: &Kernels<T>, k: usize, vector: Matrix<T>) -> T {
        let ([real, imaginary], difference) =
            (self.value(k), self.spare.column_range(0..vector.cols));
        kernels.copy_matrix(vector, difference);
        kernels.gemm(T::ONE, self.a, vector, -real, difference);
        if vector.cols == 2 {
            kernels.axpy(imaginary, vector.column(1), difference.column(0));
            kernels.axpy(-imaginary, vector.column(0), difference.column(1));
        }
        frobenius(kernels, difference)
    }

    /// The columns of each vector whose residual is too large, and that residual.
    fn misfits(self, kernels: &Kernels<T>) -> impl Iterator<Item = (Range<usize>, T)> {
        self.spectrum.columns().filter_map(move |cols| {
            let residual =
                self.residual(kernels, cols.start, self.vectors.column_range(cols.clone()));
            (residual > self.tolerance()).then_some((cols, residual))
        })
    }
}

fn frobenius<T: Real>(kernels: &Kernels<T>, a: Matrix<T>) -> T {
    (0..a.cols).fold(T::ZERO, |norm, j| length(norm, kernels.nrm2(a.column(j))))
}

impl<T: Real> Kernels<T> {
    #[inline(never)]
    pub(super) fn geev_of_badly_scaled(
        &self,
        a: Matrix<T>,
        results: Spectrum<T>,
    ) -> Result<(), Declined> {
        let n = a.rows;
        let wanted_matrices = [
            WorkMatrix::Zeros(n, n),
            WorkMatrix::Zeros(n, n),
            WorkMatrix::Unset(n, 2 * n),
            WorkMatrix::Unset(n, 5),
        ];
        self.with_workspace(wanted_matrices, |[original, balanced, vectors, lists]| {
            let (real, imaginary, spare) =
                (lists.column(0), lists.column(1), lists.column_range(3..5));
            let spectrum = |lefts: usize, rights: usize| Spectrum {
                real,
                imaginary,
                left: vectors.column_range(0..lefts),
                right: vectors.column_range(n..n + rights),
            };
            let (both, wanted) = (spectrum(n, n), spectrum(results.left.cols, results.right.cols));
            // SAFETY: these are whole columns of the workspace, which began as zeros.
            let unscale = unsafe { self.copy_for_geev(a, original) }?;
            self.copy_matrix(original, balanced);
            let balance = Balance::of(self, &balanced, Norms::Whole, lists.column(2));
            // SAFETY: these are whole columns of the workspace, which began as zeros.
            let unscale_balanced = unsafe { self.scale_for_geev(balanced) }?;

            // Both sides are checked whichever are wanted, so that the job does not change the values.
            let fits = || {
                Side::all(self, balanced, both, spare)
                    .all(|side| side.misfits(self).next().is_none())
            };
            if !(self.geev_if_well_scaled(balanced, wanted)?
                || self.geev_balanced_by(Norms::OffDiagonal, None, balanced, both).is_ok()
                    && fits())
            {
                self.geev_balanced_by(Norms::None, None, balanced, wanted)?;
            }
            self.undo_balancing(&balance, wanted);
            wanted.scale_values(unscale_balanced);
            for side in Side::all(self, original, wanted, spare) {
                self.mend_misfits(side)?;
            }

            wanted.scale_values(unscale);
            self.copy(real, results.real);
            self.copy(imaginary, results.imaginary);
            self.copy_matrix(wanted.left, results.left);
            self.copy_matrix(wanted.right, results.right);
            Ok(())
        })
    }

    /// By inverse iteration, with no balancing.
    #[inline(never)]
    fn mend_misfits(&self, side: Side<T>) -> Result<(), Declined> {
        let worth =
            |(cols, residual): &(Range<usize>, T)| side.is_worth_mending(cols.start, *residual);
        let (n, mut misfits) = (side.a.rows, side.misfits(self).filter(worth).peekable());
        if misfits.peek().is_none() {
            return Ok(());
        }
        self.with_workspace(
            [schur::workspace(self, n, n), WorkMatrix::Zeros(n, 5)],
            |[stacked, lists]| {
                let (t, z) = schur::in_workspace(stacked, n);
                self.copy_matrix(side.a, t);
                // SAFETY: these are whole columns of the workspace, which began as zeros.
                unsafe { self.reduce_to_hessenberg(t, z, lists) };
                // SAFETY: `h` and `z` are from `in_workspace`.
                unsafe { schur::triangularise(self, t, z) }?;
                for (cols, mut least) in misfits {
                    let [x, vector] =
                        [0, 2].map(|first| lists.column_range(first..first + cols.len()));
                    for start in 0..n.min(MOST_STARTS) {
                        // Square waves of ever longer periods.
                        let sign = |i: usize| {
                            if (i << 1 >> start).is_multiple_of(2) { T::ONE } else { -T::ONE }
                        };
                        (0..n).for_each(|i| (0..x.cols).for_each(|c| x.set(i, c, sign(i))));
                        eigenvectors::iterate(self, t, side.value(cols.start), x);
                        self.gemm(T::ONE, z, x, T::ZERO, vector);
                        self.normalise(vector);
                        let residual = side.residual(self, cols.start, vector);
                        if residual < least {
                            least = residual;
                            self.copy_matrix(vector, side.vectors.column_range(cols.clone()));
                        }
                        if least <= side.tolerance() {
                            break;
                        }
                    }
                }
                Ok(())
            },
        )
    }
}
