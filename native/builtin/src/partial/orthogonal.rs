//! QR and its kin, and least squares.

use super::unless_declined;
use crate::blas::entry_points;
use crate::fortran::{Array, Flag, Length};
use ferroblas_kernels::{HasKernels, Orientation, View};

entry_points! {
    fn geqrf(m: &i32, n: &i32, a: Array<T>, lda: &i32, tau: Array<T>) -> i32 {
        T::kernels().geqrf(a.matrix(m, n, lda), tau.list(m.min(n)));
        0
    }

    fn gelqf(m: &i32, n: &i32, a: Array<T>, lda: &i32, tau: Array<T>) -> i32 {
        unless_declined(T::kernels().factor_reoriented(Orientation::Lq, a.matrix(m, n, lda), tau.list(m.min(n))))
    }

    fn geqlf(m: &i32, n: &i32, a: Array<T>, lda: &i32, tau: Array<T>) -> i32 {
        unless_declined(T::kernels().factor_reoriented(Orientation::Ql, a.matrix(m, n, lda), tau.list(m.min(n))))
    }

    fn gerqf(m: &i32, n: &i32, a: Array<T>, lda: &i32, tau: Array<T>) -> i32 {
        unless_declined(T::kernels().factor_reoriented(Orientation::Rq, a.matrix(m, n, lda), tau.list(m.min(n))))
    }

    fn geqp3(m: &i32, n: &i32, a: Array<T>, lda: &i32, jpvt: Array<i32>, tau: Array<T>) -> i32 {
        unless_declined(T::kernels().geqp3(a.matrix(m, n, lda), jpvt.list(n), tau.list(m.min(n))))
    }

    fn orgqr(m: &i32, n: &i32, k: &i32, a: Array<T>, lda: &i32, tau: Array<T>) -> i32 {
        T::kernels().orgqr(a.matrix(m, n, lda), tau.list(k));
        0
    }

    fn orglq(m: &i32, n: &i32, k: &i32, a: Array<T>, lda: &i32, tau: Array<T>) -> i32 {
        unless_declined(T::kernels().expand_reoriented(Orientation::Lq, a.matrix(m, n, lda), tau.list(k)))
    }

    fn orgql(m: &i32, n: &i32, k: &i32, a: Array<T>, lda: &i32, tau: Array<T>) -> i32 {
        unless_declined(T::kernels().expand_reoriented(Orientation::Ql, a.matrix(m, n, lda), tau.list(k)))
    }

    fn orgrq(m: &i32, n: &i32, k: &i32, a: Array<T>, lda: &i32, tau: Array<T>) -> i32 {
        unless_declined(T::kernels().expand_reoriented(Orientation::Rq, a.matrix(m, n, lda), tau.list(k)))
    }

    fn ormqr(side: Flag, trans: Flag, m: &i32, n: &i32, k: &i32, a: Array<T>, lda: &i32, tau: Array<T>,
             c: Array<T>, ldc: &i32, _: Length, _: Length) -> i32 {
        let (order, c) = (if side.right() { n } else { m }, c.matrix(m, n, ldc).transposed_if(side.right()));
        T::kernels().ormqr(a.matrix(order, k, lda), tau.list(k), trans.transposed() != side.right(), c);
        0
    }

    fn gels(trans: Flag, m: &i32, n: &i32, nrhs: &i32, a: Array<T>, lda: &i32, b: Array<T>, ldb: &i32,
            _: Length) -> i32 {
        unless_declined(T::kernels().gels(a.matrix(m, n, lda), trans.transposed(), b.matrix(m.max(n), nrhs, ldb)))
    }
}
