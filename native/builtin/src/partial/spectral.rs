//! Eigenvalues and singular values. A routine that can select some is only given calls for all.

use super::unless_declined;
use crate::blas::entry_points;
use crate::fortran::{Array, Flag, Length};
use ferroblas_kernels::{HasKernels, Matrix, SingularVectors, Spectrum, Vector, View};

/// With no columns unless the job asks for vectors.
///
/// # Safety
/// `z` covers a matrix of order `n` if the job is `V`.
unsafe fn vectors<'a, T: HasKernels>(
    job: Flag,
    z: &'a Array<T>,
    n: &i32,
    ldz: &i32,
) -> Matrix<'a, T> {
    // SAFETY: by the caller's promise.
    unsafe { z.matrix(n, if job.is(b'V') { n } else { &0 }, ldz) }
}

/// Counts the eigenvalues, and gives each vector's first and last element that is not zero.
fn describe_all<T: HasKernels>(z: Matrix<T>, found: &mut i32, support: Vector<i32>) {
    *found = z.rows() as i32;
    for j in 0..z.cols() {
        let mut rows = (0..z.rows()).filter(|&i| z.get(i, j) != T::ZERO).map(|i| i as i32 + 1);
        let first = rows.next().unwrap_or(1);
        support.set(2 * j, first);
        support.set(2 * j + 1, rows.next_back().unwrap_or(first));
    }
}

entry_points! {
    fn syev(jobz: Flag, uplo: Flag, n: &i32, a: Array<T>, lda: &i32, w: Array<T>, _: Length, _: Length) -> i32 {
        unless_declined(T::kernels().syev(a.triangle(uplo, n, lda), w.list(n), vectors(jobz, &a, n, lda)))
    }

    fn syevd(jobz: Flag, uplo: Flag, n: &i32, a: Array<T>, lda: &i32, w: Array<T>, _: Length, _: Length) -> i32 {
        unless_declined(T::kernels().syev_unless_graded(a.triangle(uplo, n, lda), w.list(n), vectors(jobz, &a, n, lda)))
    }

    fn spevd(jobz: Flag, uplo: Flag, n: &i32, ap: Array<T>, w: Array<T>, z: Array<T>, ldz: &i32,
            _: Length, _: Length) -> i32 {
        unless_declined(T::kernels().syev_unless_graded(ap.packed(uplo, n), w.list(n), vectors(jobz, &z, n, ldz)))
    }

    fn sbevd(jobz: Flag, uplo: Flag, n: &i32, kd: &i32, ab: Array<T>, ldab: &i32, w: Array<T>,
             z: Array<T>, ldz: &i32, _: Length, _: Length) -> i32 {
        unless_declined(T::kernels().sbev(ab.half_band(uplo, n, kd, ldab), w.list(n), vectors(jobz, &z, n, ldz)))
    }

    fn syevr(jobz: Flag, _range: Flag, uplo: Flag, n: &i32, a: Array<T>, lda: &i32, _vl: &T, _vu: &T,
             _il: &i32, _iu: &i32, _abstol: &T, m: &mut i32, w: Array<T>, z: Array<T>, ldz: &i32,
             isuppz: Array<i32>, _: Length, _: Length, _: Length) -> i32 {
        let z = vectors(jobz, &z, n, ldz);
        let outcome = T::kernels().syev_unless_graded(a.triangle(uplo, n, lda), w.list(n), z);
        unless_declined(outcome.map(|()| describe_all(z, m, isuppz.list(&(2 * z.cols() as i32)))))
    }

    fn stevr(jobz: Flag, _range: Flag, n: &i32, d: Array<T>, e: Array<T>, _vl: &T, _vu: &T,
             _il: &i32, _iu: &i32, _abstol: &T, m: &mut i32, w: Array<T>, z: Array<T>, ldz: &i32,
             isuppz: Array<i32>, _: Length, _: Length) -> i32 {
        let z = vectors(jobz, &z, n, ldz);
        let outcome = T::kernels().stev(d.list(n), e.list(&(n - 1)), w.list(n), z);
        unless_declined(outcome.map(|()| describe_all(z, m, isuppz.list(&(2 * z.cols() as i32)))))
    }

    fn gesdd(jobz: Flag, m: &i32, n: &i32, a: Array<T>, lda: &i32, s: Array<T>, u: Array<T>, ldu: &i32,
             vt: Array<T>, ldvt: &i32, _: Length) -> i32 {
        let count = |side| if jobz.is(b'A') { side } else if jobz.is(b'S') { m.min(n) } else { &0 };
        let (left, right) = (u.matrix(m, count(m), ldu), vt.matrix(count(n), n, ldvt).transposed());
        unless_declined(T::kernels().gesvd(a.matrix(m, n, lda), s.list(m.min(n)), SingularVectors { left, right }))
    }

    fn geev(jobvl: Flag, jobvr: Flag, n: &i32, a: Array<T>, lda: &i32, wr: Array<T>, wi: Array<T>,
            vl: Array<T>, ldvl: &i32, vr: Array<T>, ldvr: &i32, _: Length, _: Length) -> i32 {
        let (left, right) = (vectors(jobvl, &vl, n, ldvl), vectors(jobvr, &vr, n, ldvr));
        let spectrum = Spectrum { real: wr.list(n), imaginary: wi.list(n), left, right };
        unless_declined(T::kernels().geev(a.matrix(n, n, lda), spectrum))
    }
}
