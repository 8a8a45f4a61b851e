//! The LAPACK entry points: Cholesky, LU and triangles.

use crate::blas::entry_points;
use crate::fortran::{Array, Flag, Length, status};
use ferroblas_kernels::{Diagonal, HasKernels};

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
        *info = status(T::kernels().potrf(a.matrix(n, n, lda), uplo.as_uplo()));
    }

    fn potrs(uplo: Flag, n: &i32, nrhs: &i32, a: Array<T>, lda: &i32, b: Array<T>, ldb: &i32,
             info: &mut i32, _: Length) {
        T::kernels().potrs(a.matrix(n, n, lda), uplo.as_uplo(), b.matrix(n, nrhs, ldb));
        *info = 0;
    }

    fn posv(uplo: Flag, n: &i32, nrhs: &i32, a: Array<T>, lda: &i32, b: Array<T>, ldb: &i32,
            info: &mut i32, _: Length) {
        let (kernels, a, stored) = (T::kernels(), a.matrix(n, n, lda), uplo.as_uplo());
        *info = status(kernels.potrf(a, stored).map(|()| kernels.potrs(a, stored, b.matrix(n, nrhs, ldb))));
    }

    fn potri(uplo: Flag, n: &i32, a: Array<T>, lda: &i32, info: &mut i32, _: Length) {
        *info = status(T::kernels().potri(a.matrix(n, n, lda), uplo.as_uplo()));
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

    fn trtri(uplo: Flag, diag: Flag, n: &i32, a: Array<T>, lda: &i32, info: &mut i32, _: Length, _: Length) {
        *info = status(T::kernels().trtri(a.matrix(n, n, lda), uplo.as_uplo(), diag.diagonal()));
    }

    fn trtrs(uplo: Flag, trans: Flag, diag: Flag, n: &i32, nrhs: &i32, a: Array<T>, lda: &i32,
             b: Array<T>, ldb: &i32, info: &mut i32, _: Length, _: Length, _: Length) {
        let (kernels, diagonal) = (T::kernels(), diag.diagonal());
        *info = if diagonal == Diagonal::Unit { 0 } else { status(kernels.require_nonsingular(a.triangle(uplo, n, lda))) };
        if *info == 0 {
            let stored = if trans.transposed() { uplo.as_uplo().flipped() } else { uplo.as_uplo() };
            kernels.trsm(T::ONE, a.operand(trans, n, n, lda), stored, diagonal, b.matrix(n, nrhs, ldb));
        }
    }

    fn tptrs(uplo: Flag, trans: Flag, diag: Flag, n: &i32, nrhs: &i32, ap: Array<T>,
             b: Array<T>, ldb: &i32, info: &mut i32, _: Length, _: Length, _: Length) {
        let (kernels, a, diagonal) = (T::kernels(), ap.packed(uplo, n), diag.diagonal());
        *info = if diagonal == Diagonal::Unit { 0 } else { status(kernels.require_nonsingular(a)) };
        if *info == 0 {
            kernels.tpsm(a, trans.transposed(), diagonal, b.matrix(n, nrhs, ldb));
        }
    }
}
