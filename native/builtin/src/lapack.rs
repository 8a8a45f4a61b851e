//! The LAPACK entry points: the Cholesky, LU and QR families.

use crate::blas::entry_points;
use crate::fortran::{Array, Flag, Length, status};
use ferroblas_kernels::{Diagonal, Real};

/// The columns of workspace that `getri` asks for.
const INVERSE_BLOCK: i32 = 64;

/// Writes the best `lwork`, and says whether that was all that the call asked for.
fn answers_query<T: Real>(work: Array<T>, lwork: &i32, best: i32) -> bool {
    let (best, mut answer) = (f64::from(best.max(1)), T::from_f64(f64::from(best.max(1))));
    // Single precision must not round a length down.
    if answer.into() < best {
        answer = answer * (T::ONE + T::EPSILON);
    }
    work.list(&1).set(0, answer);
    *lwork == -1
}

entry_points! {
    fn pptrf(uplo: Flag, n: &i32, ap: Array<T>, info: &mut i32, _: Length) {
        *info = status(T::kernels().pptrf(ap.packed(uplo, n)));
    }

    fn pptrs(uplo: Flag, n: &i32, nrhs: &i32, ap: Array<T>, b: Array<T>, ldb: &i32, info: &mut i32, _: Length) {
        T::kernels().pptrs(ap.packed(uplo, n), b.matrix(n, nrhs, ldb));
        *info = 0;
    }

    fn ppsv(uplo: Flag, n: &i32, nrhs: &i32, ap: Array<T>, b: Array<T>, ldb: &i32, info: &mut i32, _: Length) {
        let (kernels, a) = (T::kernels(), ap.packed(uplo, n));
        *info = status(kernels.pptrf(a).map(|()| kernels.pptrs(a, b.matrix(n, nrhs, ldb))));
    }

    fn pptri(uplo: Flag, n: &i32, ap: Array<T>, info: &mut i32, _: Length) {
        *info = status(T::kernels().pptri(ap.packed(uplo, n)));
    }

    fn potrf(uplo: Flag, n: &i32, a: Array<T>, lda: &i32, info: &mut i32, _: Length) {
        *info = status(T::kernels().potrf(a.matrix(n, n, lda), uplo.half()));
    }

    fn potrs(uplo: Flag, n: &i32, nrhs: &i32, a: Array<T>, lda: &i32, b: Array<T>, ldb: &i32,
             info: &mut i32, _: Length) {
        T::kernels().potrs(a.matrix(n, n, lda), uplo.half(), b.matrix(n, nrhs, ldb));
        *info = 0;
    }

    fn posv(uplo: Flag, n: &i32, nrhs: &i32, a: Array<T>, lda: &i32, b: Array<T>, ldb: &i32,
            info: &mut i32, _: Length) {
        let (kernels, a, half) = (T::kernels(), a.matrix(n, n, lda), uplo.half());
        *info = status(kernels.potrf(a, half).map(|()| kernels.potrs(a, half, b.matrix(n, nrhs, ldb))));
    }

    fn potri(uplo: Flag, n: &i32, a: Array<T>, lda: &i32, info: &mut i32, _: Length) {
        *info = status(T::kernels().potri(a.matrix(n, n, lda), uplo.half()));
    }

    fn getrf(m: &i32, n: &i32, a: Array<T>, lda: &i32, ipiv: Array<i32>, info: &mut i32) {
        *info = status(T::kernels().getrf(a.matrix(m, n, lda), ipiv.list(m.min(n))));
    }

    fn getrs(trans: Flag, n: &i32, nrhs: &i32, a: Array<T>, lda: &i32, ipiv: Array<i32>,
             b: Array<T>, ldb: &i32, info: &mut i32, _: Length) {
        T::kernels().getrs(a.matrix(n, n, lda), ipiv.list(n), trans.transposed(), b.matrix(n, nrhs, ldb));
        *info = 0;
    }

    fn gesv(n: &i32, nrhs: &i32, a: Array<T>, lda: &i32, ipiv: Array<i32>, b: Array<T>, ldb: &i32,
            info: &mut i32) {
        let (kernels, a, pivots) = (T::kernels(), a.matrix(n, n, lda), ipiv.list(n));
        *info = status(kernels.getrf(a, pivots).map(|()| kernels.getrs(a, pivots, false, b.matrix(n, nrhs, ldb))));
    }

    fn getri(n: &i32, a: Array<T>, lda: &i32, ipiv: Array<i32>, work: Array<T>, lwork: &i32, info: &mut i32) {
        let best = n.saturating_mul(INVERSE_BLOCK.min(*n));
        *info = 0;
        if !answers_query(work, lwork, best) && *n > 0 {
            let columns = work.matrix(n, &INVERSE_BLOCK.min(lwork / n), n);
            *info = status(T::kernels().getri(a.matrix(n, n, lda), ipiv.list(n), columns));
            answers_query(work, lwork, best);
        }
    }

    fn trtri(uplo: Flag, diag: Flag, n: &i32, a: Array<T>, lda: &i32, info: &mut i32, _: Length, _: Length) {
        *info = status(T::kernels().trtri(a.matrix(n, n, lda), uplo.half(), diag.diagonal()));
    }

    fn trtrs(uplo: Flag, trans: Flag, diag: Flag, n: &i32, nrhs: &i32, a: Array<T>, lda: &i32,
             b: Array<T>, ldb: &i32, info: &mut i32, _: Length, _: Length, _: Length) {
        let (kernels, diagonal) = (T::kernels(), diag.diagonal());
        *info = if diagonal == Diagonal::Unit { 0 } else { status(kernels.require_nonsingular(a.triangle(uplo, n, lda))) };
        if *info == 0 {
            let half = if trans.transposed() { uplo.half().flipped() } else { uplo.half() };
            kernels.trsm(T::ONE, a.operand(trans, n, n, lda), half, diagonal, b.matrix(n, nrhs, ldb));
        }
    }

    // The QR routines need no workspace, and ask for the least that LAPACK accepts.
    fn geqrf(m: &i32, n: &i32, a: Array<T>, lda: &i32, tau: Array<T>, work: Array<T>, lwork: &i32,
             info: &mut i32) {
        *info = 0;
        if !answers_query(work, lwork, *n) {
            T::kernels().geqrf(a.matrix(m, n, lda), tau.list(m.min(n)));
        }
    }

    fn orgqr(m: &i32, n: &i32, k: &i32, a: Array<T>, lda: &i32, tau: Array<T>, work: Array<T>, lwork: &i32,
             info: &mut i32) {
        *info = 0;
        if !answers_query(work, lwork, *n) {
            T::kernels().orgqr(a.matrix(m, n, lda), tau.list(k));
        }
    }

    fn ormqr(side: Flag, trans: Flag, m: &i32, n: &i32, k: &i32, a: Array<T>, lda: &i32, tau: Array<T>,
             c: Array<T>, ldc: &i32, work: Array<T>, lwork: &i32, info: &mut i32, _: Length, _: Length) {
        let (order, across) = if side.right() { (n, m) } else { (m, n) };
        let c = c.matrix(m, n, ldc).transposed_if(side.right());
        *info = 0;
        if !answers_query(work, lwork, *across) && !c.is_empty() {
            T::kernels().ormqr(a.matrix(order, k, lda), tau.list(k), trans.transposed() != side.right(), c);
        }
    }

    fn gels(trans: Flag, m: &i32, n: &i32, nrhs: &i32, a: Array<T>, lda: &i32, b: Array<T>, ldb: &i32,
            work: Array<T>, lwork: &i32, info: &mut i32, _: Length) {
        let best = m.min(n).saturating_add(*m.min(n).max(nrhs));
        *info = 0;
        if !answers_query(work, lwork, best) {
            let (a, b, tau) = (a.matrix(m, n, lda), b.matrix(m.max(n), nrhs, ldb), work.list(m.min(n)));
            *info = status(T::kernels().gels(a, trans.transposed(), b, tau));
            answers_query(work, lwork, best);
        }
    }
}
