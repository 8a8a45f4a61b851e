//! Band matrices.

use super::unless_declined;
use crate::blas::entry_points;
use crate::fortran::{Array, Flag, Length, status};
use ferroblas_kernels::{HasKernels, Vector};

/// Without subdiagonals nothing is interchanged, and the pivots may be absent.
///
/// # Safety
/// `ipiv` has `n` elements if `kl` is positive.
unsafe fn interchanges<'a>(ipiv: &'a Array<i32>, n: &i32, kl: &i32) -> Vector<'a, i32> {
    // SAFETY: by the caller's promise.
    unsafe { ipiv.list(if *kl > 0 { n } else { &0 }) }
}

entry_points! {
    fn gbmv(trans: Flag, m: &i32, n: &i32, kl: &i32, ku: &i32, alpha: &T, a: Array<T>, lda: &i32,
            x: Array<T>, incx: &i32, beta: &T, y: Array<T>, incy: &i32, _: Length) -> i32 {
        let ((rows, cols), a) = (if trans.transposed() { (n, m) } else { (m, n) }, a.band(m, n, kl, ku, lda));
        T::kernels().gbmv(*alpha, a, trans.transposed(), x.vector(cols, incx), *beta, y.vector(rows, incy));
        0
    }

    fn sbmv(uplo: Flag, n: &i32, k: &i32, alpha: &T, a: Array<T>, lda: &i32, x: Array<T>, incx: &i32,
            beta: &T, y: Array<T>, incy: &i32, _: Length) -> i32 {
        T::kernels().sbmv(*alpha, a.half_band(uplo, n, k, lda), x.vector(n, incx), *beta, y.vector(n, incy));
        0
    }

    fn tbmv(uplo: Flag, trans: Flag, diag: Flag, n: &i32, k: &i32, a: Array<T>, lda: &i32,
            x: Array<T>, incx: &i32, _: Length, _: Length, _: Length) -> i32 {
        let a = a.half_band(uplo, n, k, lda);
        unless_declined(T::kernels().tbmv(a, trans.transposed(), diag.diagonal(), x.vector(n, incx)))
    }

    fn gbtrf(m: &i32, n: &i32, kl: &i32, ku: &i32, ab: Array<T>, ldab: &i32, ipiv: Array<i32>) -> i32 {
        status(T::kernels().gbtrf(ab.band(m, n, kl, &(kl + ku), ldab), ipiv.list(m.min(n))))
    }

    fn gbtrs(trans: Flag, n: &i32, kl: &i32, ku: &i32, nrhs: &i32, ab: Array<T>, ldab: &i32, ipiv: Array<i32>,
             b: Array<T>, ldb: &i32, _: Length) -> i32 {
        let factors = ab.band(n, n, kl, &(kl + ku), ldab);
        T::kernels().gbtrs(factors, interchanges(&ipiv, n, kl), trans.transposed(), b.matrix(n, nrhs, ldb));
        0
    }

    fn gbsv(n: &i32, kl: &i32, ku: &i32, nrhs: &i32, ab: Array<T>, ldab: &i32, ipiv: Array<i32>,
            b: Array<T>, ldb: &i32) -> i32 {
        let (kernels, a, pivots) = (T::kernels(), ab.band(n, n, kl, &(kl + ku), ldab), ipiv.list(n));
        status(kernels.gbtrf(a, pivots).map(|()| kernels.gbtrs(a, pivots, false, b.matrix(n, nrhs, ldb))))
    }

    fn gbcon(norm: Flag, n: &i32, kl: &i32, ku: &i32, ab: Array<T>, ldab: &i32, ipiv: Array<i32>,
             anorm: &T, rcond: &mut T, _: Length) -> i32 {
        let (factors, pivots) = (ab.band(n, n, kl, &(kl + ku), ldab), interchanges(&ipiv, n, kl));
        unless_declined(T::kernels().gbcon(factors, pivots, norm.is(b'I'), *anorm).map(|found| *rcond = found))
    }

    fn pbtrf(uplo: Flag, n: &i32, kd: &i32, ab: Array<T>, ldab: &i32, _: Length) -> i32 {
        unless_declined(T::kernels().pbtrf(ab.half_band(uplo, n, kd, ldab)))
    }

    fn pbtrs(uplo: Flag, n: &i32, kd: &i32, nrhs: &i32, ab: Array<T>, ldab: &i32,
             b: Array<T>, ldb: &i32, _: Length) -> i32 {
        T::kernels().pbtrs(ab.half_band(uplo, n, kd, ldab), b.matrix(n, nrhs, ldb));
        0
    }

    fn pbsv(uplo: Flag, n: &i32, kd: &i32, nrhs: &i32, ab: Array<T>, ldab: &i32,
            b: Array<T>, ldb: &i32, _: Length) -> i32 {
        let (kernels, a) = (T::kernels(), ab.half_band(uplo, n, kd, ldab));
        unless_declined(kernels.pbtrf(a).map(|()| kernels.pbtrs(a, b.matrix(n, nrhs, ldb))))
    }

    fn pbcon(uplo: Flag, n: &i32, kd: &i32, ab: Array<T>, ldab: &i32, anorm: &T, rcond: &mut T, _: Length) -> i32 {
        unless_declined(T::kernels().pbcon(ab.half_band(uplo, n, kd, ldab), *anorm).map(|found| *rcond = found))
    }

    fn tbtrs(uplo: Flag, trans: Flag, diag: Flag, n: &i32, kd: &i32, nrhs: &i32, ab: Array<T>, ldab: &i32,
             b: Array<T>, ldb: &i32, _: Length, _: Length, _: Length) -> i32 {
        let a = ab.half_band(uplo, n, kd, ldab);
        status(T::kernels().tbtrs(a, trans.transposed(), diag.diagonal(), b.matrix(n, nrhs, ldb)))
    }
}
