//! LQ, QL and RQ: each is the QR factorisation of a matrix that is transposed, reversed, or both.

use crate::declined::Declined;
use crate::real::Real;
use crate::table::Kernels;
use crate::view::{Matrix, Vector, View};
use crate::workspace::WorkMatrix;

/// Up to this length, the rows of a tall matrix are reflected where they lie.
const IN_PLACE_UP_TO: usize = 96;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    Lq,
    Ql,
    Rq,
}

impl Orientation {
    /// The matrix whose QR factorisation is wanted, and its `tau`.
    fn as_qr<'a, 'b, T: Copy>(
        self,
        a: Matrix<'a, T>,
        tau: Vector<'b, T>,
    ) -> (Matrix<'a, T>, Vector<'b, T>) {
        let reversed = self != Self::Lq;
        (a.transposed_if(self != Self::Ql).reversed_if(reversed), tau.reversed_if(reversed))
    }
}

impl<T: Real> Kernels<T> {
    /// `gelqf`, `geqlf` or `gerqf`.
    pub fn factor_reoriented(
        &self,
        kind: Orientation,
        a: Matrix<T>,
        tau: Vector<T>,
    ) -> Result<(), Declined> {
        let (a, tau) = kind.as_qr(a, tau);
        let copied =
            if a.col_stride.abs() == 1 && a.rows <= IN_PLACE_UP_TO { tau.len } else { a.cols };
        self.through_copy(a.column_range(0..copied), |copy| {
            self.geqrf(copy, tau);
            // The order of the other columns does not matter.
            let rest = a.column_range(copied..a.cols);
            let rest = if rest.col_stride < 0 { rest.columns_reversed() } else { rest };
            self.ormqr(copy.column_range(0..tau.len), tau, true, rest);
        })
    }

    /// `orglq`, `orgql` or `orgrq`.
    pub fn expand_reoriented(
        &self,
        kind: Orientation,
        a: Matrix<T>,
        tau: Vector<T>,
    ) -> Result<(), Declined> {
        let (a, tau) = kind.as_qr(a, tau);
        self.through_copy(a, |copy| self.orgqr(copy, tau))
    }

    #[inline(always)]
    fn through_copy(&self, a: Matrix<T>, body: impl FnOnce(Matrix<T>)) -> Result<(), Declined> {
        self.with_workspace([WorkMatrix::Unset(a.rows, a.cols)], |[copy]| {
            self.copy_matrix(a, copy);
            body(copy);
            self.copy_matrix(copy, a);
            Ok(())
        })
    }
}
