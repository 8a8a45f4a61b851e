//! Level 3.
//!
//! | Module | Job |
//! |---|---|
//! | [`call`] | A call with BLAS's flags, as the GPU backends take it too |
//! | `product` | Our `gemm`, in which nearly all of every driver's time is spent |
//! | `sided` | Our `symm`, `trmm` and `trsm`, by recursion down to it |
//! | [`plan`] | The same routines in square tiles, for a library or a GPU |
//! | [`library`], [`fortran`] | Runs those tiles on a library |

pub mod call;
pub mod fortran;
pub mod library;
pub mod plan;
pub mod product;
mod sided;

use crate::driver::Driver;
use crate::{Diag, Level3, MatMut, MatRef, Op, Real, Side, Trans, Triangular};
use ferroblas_kernels::halves::Engine;
use ferroblas_kernels::{Diagonal, Update, Uplo, View};

impl Triangular {
    /// The triangle that acts from the left, once an operation from the right has been transposed.
    pub fn on_the_left<V: View>(self, a: V) -> (V, Uplo, Diagonal) {
        let diagonal = if self.diag == Diag::Unit { Diagonal::Unit } else { Diagonal::Stored };
        match (self.trans == Trans::Yes) == (self.side == Side::Right) {
            true => (a, self.uplo, diagonal),
            false => (a.transposed(), self.uplo.flipped(), diagonal),
        }
    }
}

impl<'a, T: Real> Driver<'a, T> {
    /// `call` has the operands as they are stored, and `c` is its output.
    pub(crate) fn level3(&self, call: &Level3<MatRef<'a, T>>, c: MatMut<'a, T>) {
        if let Some(library) = self.library {
            return self.in_library(library, call, c);
        }
        let (alpha, beta) = (T::from_f64(call.alpha), T::from_f64(call.beta));
        let operands = |first: Trans, second: Trans| {
            (call.a.transposed_if(first == Trans::Yes), call.b.transposed_if(second == Trans::Yes))
        };
        match call.op {
            Op::Gemm { trans_a, trans_b } => {
                let (a, b) = operands(trans_a, trans_b);
                self.gemm(alpha, a, b, beta, c);
            }
            Op::Syrk { uplo, trans } => self.syrk(uplo, alpha, operands(trans, trans).0, beta, c),
            Op::Syr2k { uplo, trans } => {
                let (a, b) = operands(trans, trans);
                self.multiply(
                    Update { uplo: Some(uplo), ..Update::new(alpha, beta) },
                    a,
                    b.transposed(),
                    c,
                );
                self.multiply(
                    Update { uplo: Some(uplo), ..Update::new(alpha, T::ONE) },
                    b,
                    a.transposed(),
                    c,
                );
            }
            Op::Symm { side, uplo } => {
                let right = side == Side::Right;
                self.symm(
                    alpha,
                    call.a,
                    uplo,
                    call.b.transposed_if(right),
                    beta,
                    c.transposed_if(right),
                );
            }
            Op::Trmm(flags) | Op::Trsm(flags) => {
                let ((a, uplo, diagonal), b) =
                    (flags.on_the_left(call.a), c.transposed_if(flags.side == Side::Right));
                let routine = if let Op::Trmm(_) = call.op { Self::trmm } else { Self::trsm };
                routine(self, alpha, a, uplo, diagonal, b);
            }
        }
    }
}
