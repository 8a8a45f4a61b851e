//! A block of Householder reflectors as one operator, `I - V * T * transpose(V)`, with `T` upper
//! triangular. Applying it is then two matrix products.

use crate::cuts::Cuts;
use crate::driver::Driver;
use crate::level3::product;
use crate::storage::tiles::{open, with_temporary};
use crate::{Blocking, MatMut, MatRef, Real};
use ferroblas_kernels::halves::Engine;
use ferroblas_kernels::{Diagonal, Matrix, Update, Uplo, Vector, View};

#[derive(Clone, Copy)]
pub(crate) struct Reflectors<'a, T> {
    /// The first rows of `V`, with the ones and zeros that LAPACK leaves out.
    top: MatMut<'a, T>,
    below: MatRef<'a, T>,
    t: MatMut<'a, T>,
}

/// The spare elements that forming or applying that many reflectors takes, beside their `store`.
pub(crate) fn spare_for(blocking: &Blocking, count: usize, cols: usize) -> usize {
    let cols = cols.min(blocking.shared_cols);
    count * cols
        + product::needs(blocking, count, count.max(cols).min(blocking.small_result / count.max(1)))
            .spare
}

/// Turns the upper half of `transpose(V) * V` into `T`. Each column becomes `-tau` times the `T` so
/// far times itself.
pub(crate) fn couple<T: Real>(t: Matrix<T>, tau: Vector<T>) {
    let (k, kernels) = (t.rows(), T::kernels());
    for j in 0..k {
        let above = t.column(j).part(0..j);
        kernels.scal(-tau.get(j), above);
        kernels.trmv(t.block(0..j, 0..j).triangle(Uplo::Upper), false, Diagonal::Stored, above);
        t.set(j, j, tau.get(j));
        kernels.apply_beta(T::ZERO, t.column(j).part(j + 1..k));
    }
}

/// `c = alpha * a * b + beta * c`, where `a` holds zeros in its other half, most of which are skipped.
fn add_triangle_times<T: Real>(
    alpha: T,
    a: Matrix<T>,
    uplo: Uplo,
    b: Matrix<T>,
    beta: T,
    c: Matrix<T>,
) {
    let high = T::kernels().tile_rows().max(16);
    for rows in Cuts::new(a.rows(), high, high).iter() {
        let inner = if uplo == Uplo::Upper { rows.start..a.cols() } else { 0..rows.end };
        T::kernels().matmul(
            alpha,
            a.block(rows.clone(), inner.clone()),
            b.row_range(inner),
            beta,
            c.row_range(rows),
        );
    }
}

impl<'a, T: Real> Reflectors<'a, T> {
    /// For the reflectors below the diagonal of `v`. `store` has at least as many rows as there are
    /// reflectors, and twice as many columns.
    pub fn in_store(v: MatRef<'a, T>, store: MatMut<'a, T>) -> Self {
        let k = v.cols();
        Self {
            top: store.block(0..k, 0..k),
            below: v.split_rows(k).1,
            t: store.block(0..k, k..2 * k),
        }
    }
}

impl<'a, T: Real> Driver<'a, T> {
    /// Fills the store.
    pub(crate) fn form(
        &self,
        v: MatRef<'a, T>,
        tau: MatRef<T>,
        store: MatMut<'a, T>,
    ) -> Reflectors<'a, T> {
        let (block, k, kernels) = (Reflectors::in_store(v, store), v.cols(), T::kernels());
        self.syrk(Uplo::Upper, T::ONE, block.below.transposed(), T::ZERO, block.t);
        open([v.row_range(0..k), tau], [block.top, block.t], |[v, tau], [top, t]| {
            kernels.copy_matrix(v, top);
            for j in 0..k {
                kernels.apply_beta(T::ZERO, top.column(j).part(0..j));
                top.set(j, j, T::ONE);
            }
            kernels.gemmt(Uplo::Upper, T::ONE, top.transposed(), top, T::ONE, t);
            couple(t, tau.column(0));
        });
        block
    }

    /// Copies all of `V` into `v`, and returns `T`.
    pub(crate) fn write_out(&self, block: Reflectors<'a, T>, v: MatMut<T>) -> MatRef<'a, T> {
        let (top, below) = v.split_rows(block.t.rows());
        self.copy(block.top.input(), top);
        self.copy(block.below, below);
        block.t.input()
    }

    /// Multiplies `c` by the operator, or by its transpose.
    pub(crate) fn reflect(&self, block: Reflectors<'a, T>, transposed: bool, c: MatMut<'a, T>) {
        let (k, below, kernels) = (block.t.rows(), block.below, T::kernels());
        let (t, uplo) = (block.t.input(), if transposed { Uplo::Lower } else { Uplo::Upper });
        for cols in Cuts::new(c.cols(), self.blocking.shared_cols, 1).iter() {
            let ((c1, c2), (w, driver)) =
                (c.column_range(cols.clone()).split_rows(k), self.take(k, cols.len()));
            driver.gemm(T::ONE, below.transposed(), c2.input(), T::ZERO, w);
            driver.for_each(driver.strips(w, 6 * k * k), |cols| {
                let outputs = [c1, w].map(|both| both.column_range(cols.clone()));
                open([block.top.input(), t], outputs, |[top, t], [c1, w]| {
                    with_temporary(k, cols.len(), |sums| {
                        kernels.copy_matrix(w, sums);
                        add_triangle_times(T::ONE, top.transposed(), Uplo::Upper, c1, T::ONE, sums);
                        add_triangle_times(
                            T::ONE,
                            t.transposed_if(transposed),
                            uplo,
                            sums,
                            T::ZERO,
                            w,
                        );
                    });
                    add_triangle_times(-T::ONE, top, Uplo::Lower, w, T::ONE, c1);
                });
            });
            driver.gemm(-T::ONE, below, w.input(), T::ONE, c2);
        }
    }

    /// Overwrites the reflectors with the first columns of their operator. Their store is spent.
    pub(super) fn expand(&self, block: Reflectors<'a, T>, v: MatMut<'a, T>) {
        let (k, kernels) = (v.cols(), T::kernels());
        open([block.top.input()], [block.t, v.row_range(0..k)], |[top], [t, first]| {
            kernels.trmm(-T::ONE, top, Uplo::Lower, Diagonal::Unit, t.transposed());
            kernels.multiply(Update::new(T::ONE, T::ZERO), top, t, first);
            (0..k).for_each(|j| first.set(j, j, first.get(j, j) + T::ONE));
        });
        self.trmm(
            T::ONE,
            block.t.input().transposed(),
            Uplo::Lower,
            Diagonal::Stored,
            v.split_rows(k).1.transposed(),
        );
    }
}
