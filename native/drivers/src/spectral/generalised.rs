//! Turns a symmetric-definite pencil into an ordinary eigenproblem, as LAPACK's `sygst` does.

use crate::driver::Driver;
use crate::storage::tiles::{open, with_temporary};
use crate::{MatMut, MatRef, Real};
use ferroblas_kernels::halves::Engine;
use ferroblas_kernels::{Diagonal::Stored, Update, Uplo, View};

/// LAPACK's `itype`, in order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pencil {
    /// `A x = λ B x`
    AOverB,
    /// `A B x = λ x`
    AB,
    /// `B A x = λ x`
    BA,
}

impl<'a, T: Real> Driver<'a, T> {
    /// Overwrites the lower half of `a` with that of `inverse(L) A inverse(L')`, or of `L' A L`.
    pub(super) fn standardise(&self, pencil: Pencil, a: MatMut<'a, T>, l: MatRef<'a, T>) {
        let (n, divides, kernels) = (a.rows(), pencil == Pencil::AOverB, T::kernels());
        if n <= self.blocking.leaf {
            return open([l], [a], |[l], [a]| {
                with_temporary(n, n, |full| {
                    for j in 0..n {
                        kernels.copy(a.column(j).part(j..n), full.column(j).part(j..n));
                        kernels.copy(a.column(j).part(j..n), full.row(j).part(j..n));
                    }
                    for side in [full, full.transposed()] {
                        match divides {
                            true => kernels.trsm(T::ONE, l, Uplo::Lower, Stored, side),
                            false => {
                                kernels.trmm(T::ONE, l.transposed(), Uplo::Upper, Stored, side)
                            }
                        }
                    }
                    (0..n).for_each(|j| {
                        kernels.copy(full.column(j).part(j..n), a.column(j).part(j..n))
                    });
                });
            });
        }
        let at = self.blocking.middle(n);
        let ([a11, _, a21, a22], [l11, _, l21, l22]) = (a.quarters(at), l.quarters(at));
        let sign = if divides { -T::ONE } else { T::ONE };
        // `x` and `y` lie beside the block `known`, and the two halves of this step make one symmetric update.
        let update = |known: MatMut<'a, T>, x: MatMut<'a, T>, y: MatRef<'a, T>, target| {
            let add_half =
                || self.symm(sign * T::from_f64(0.5), known.input(), Uplo::Lower, y, T::ONE, x);
            let uplo = Update { uplo: Some(Uplo::Lower), ..Update::new(sign, T::ONE) };
            add_half();
            self.multiply(uplo, x.input().transposed(), y, target);
            self.multiply(uplo, y.transposed(), x.input(), target);
            add_half();
        };
        self.standardise(pencil, a11, l11);
        if divides {
            self.trsm(T::ONE, l11, Uplo::Lower, Stored, a21.transposed());
            update(a11, a21.transposed(), l21.transposed(), a22);
            self.trsm(T::ONE, l22, Uplo::Lower, Stored, a21);
        } else {
            self.trmm(T::ONE, l11.transposed(), Uplo::Upper, Stored, a21.transposed());
            update(a22, a21, l21, a11);
            self.trmm(T::ONE, l22.transposed(), Uplo::Upper, Stored, a21);
        }
        self.standardise(pencil, a22, l22);
    }

    /// Turns that problem's eigenvectors into the pencil's.
    pub(super) fn generalise(&self, pencil: Pencil, l: MatRef<'a, T>, z: MatMut<'a, T>) {
        match pencil {
            Pencil::BA => self.trmm(T::ONE, l, Uplo::Lower, Stored, z),
            _ => self.trsm(T::ONE, l.transposed(), Uplo::Upper, Stored, z),
        }
    }
}
