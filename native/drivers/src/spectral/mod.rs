//! Eigenproblems and singular values.
//!
//! | Step | Symmetric | Singular values | General |
//! |---|---|---|---|
//! | The whole problem | `symmetric`, `generalised` | `svd` | `general` |
//! | Reducing the matrix | `tridiagonal`, or `band` and `bulges` | `bidiagonal` | `hessenberg` |
//! | The QR iteration, or the choice against it | `condensed` | The same | `schur` |
//! | Divide and conquer | `tree`, `secular`, `vectors` | The same | |

mod band;
mod bidiagonal;
mod bulges;
mod condensed;
pub mod general;
pub mod generalised;
mod hessenberg;
mod schur;
mod secular;
pub mod svd;
pub mod symmetric;
mod tree;
mod tridiagonal;
mod vectors;

use crate::driver::Driver;
use crate::storage::tiles::open;
use crate::{MatMut, MatRef, Real, Slice};
use ferroblas_kernels::{Declined, Failure, Uplo, View};

const NO_CONVERGENCE: Failure = Failure { column: 0 };

impl<T: Real> Driver<'_, T> {
    /// Scales a matrix, or that half of it, by a power of two, so that sums of squares are far from
    /// overflow and underflow. A large one shrinks no more than it must, so that its small elements
    /// survive. Returns the factor and the largest magnitude afterwards. Declines NaN and infinity.
    fn scale_for_squares(&self, a: MatMut<T>, uplo: Option<Uplo>) -> Result<(f64, f64), Declined> {
        let (largest, most) =
            (self.largest_in(a.input(), uplo), T::HUGE.sqrt() * T::EPSILON.sqrt());
        let factor = match largest {
            _ if !largest.into().is_finite() => return Err(Declined::NotFinite),
            _ if largest > most => most.binade() / largest.binade(),
            _ if largest < T::EPSILON && largest > T::ZERO => T::ONE / largest.binade(),
            _ => return Ok((1.0, largest.into())),
        };
        self.scale_part(factor, a, uplo);
        Ok((factor.into(), (factor * largest).into()))
    }
}

/// The elements of a row or a column.
fn read<T: Real>(line: MatRef<T>) -> Vec<T> {
    open([line], [], |[line], []| {
        (0..line.cols()).flat_map(|j| (0..line.rows()).map(move |i| line.get(i, j))).collect()
    })
}

fn write<T: Real>(elements: &[T], column: MatMut<T>) {
    open([], [column], |[], [column]| {
        elements.iter().enumerate().for_each(|(i, &x)| column.set(i, 0, x))
    });
}

fn with_column<T: Real, R>(elements: &mut [T], body: impl FnOnce(MatMut<T>) -> R) -> R {
    let (len, array) = (elements.len(), Slice::new(elements));
    // SAFETY: the elements are borrowed for this alone.
    body(unsafe { MatMut::new(MatRef::vector(&array, 0, len, 1)) })
}
