//! The BLAS entry points. Arguments are in Fortran's order and have the reference's names.

use crate::fortran::{Array, Flag, Length};
use ferroblas_kernels::{HasKernels, Matrix, Uplo, View};

/// Declares entry points without spelling out, on each, what they all share. It also spares them
/// the formatter, which would give every argument a line.
macro_rules! entry_points {
    ($(fn $name:ident($($argument:tt)*) $(-> $result:ty)? $body:block)*) => {
        $(
            /// # Safety
            /// The arguments are legal, and each array covers the shape that they give it.
            pub(crate) unsafe extern "C-unwind" fn $name<T: HasKernels>($($argument)*) $(-> $result)? {
                // SAFETY: by the caller's promise, since each body views its arrays in those shapes.
                unsafe { $body }
            }
        )*
    };
}
pub(crate) use entry_points;

entry_points! {
    fn dot(n: &i32, x: Array<T>, incx: &i32, y: Array<T>, incy: &i32) -> T {
        T::kernels().dot(x.vector(n, incx), y.vector(n, incy))
    }

    fn axpy(n: &i32, alpha: &T, x: Array<T>, incx: &i32, y: Array<T>, incy: &i32) {
        T::kernels().axpy(*alpha, x.vector(n, incx), y.vector(n, incy));
    }

    fn scal(n: &i32, alpha: &T, x: Array<T>, incx: &i32) {
        T::kernels().scal(*alpha, x.forward_vector(n, incx));
    }

    fn nrm2(n: &i32, x: Array<T>, incx: &i32) -> T {
        T::kernels().nrm2(x.forward_vector(n, incx))
    }

    fn asum(n: &i32, x: Array<T>, incx: &i32) -> T {
        T::kernels().asum(x.forward_vector(n, incx))
    }

    fn iamax(n: &i32, x: Array<T>, incx: &i32) -> i32 {
        let x = x.forward_vector(n, incx);
        if x.is_empty() { 0 } else { T::kernels().iamax(x) as i32 + 1 }
    }

    fn copy(n: &i32, x: Array<T>, incx: &i32, y: Array<T>, incy: &i32) {
        T::kernels().copy(x.vector(n, incx), y.vector(n, incy));
    }

    fn swap(n: &i32, x: Array<T>, incx: &i32, y: Array<T>, incy: &i32) {
        T::kernels().swap(x.vector(n, incx), y.vector(n, incy));
    }

    fn rot(n: &i32, x: Array<T>, incx: &i32, y: Array<T>, incy: &i32, c: &T, s: &T) {
        T::kernels().rot(x.vector(n, incx), y.vector(n, incy), *c, *s);
    }

    fn gemv(trans: Flag, m: &i32, n: &i32, alpha: &T, a: Array<T>, lda: &i32, x: Array<T>, incx: &i32,
            beta: &T, y: Array<T>, incy: &i32, _: Length) {
        let (rows, cols) = if trans.transposed() { (n, m) } else { (m, n) };
        let a = a.operand(trans, rows, cols, lda);
        T::kernels().gemv(*alpha, a, x.vector(cols, incx), *beta, y.vector(rows, incy));
    }

    fn ger(m: &i32, n: &i32, alpha: &T, x: Array<T>, incx: &i32, y: Array<T>, incy: &i32,
           a: Array<T>, lda: &i32) {
        T::kernels().ger(*alpha, x.vector(m, incx), y.vector(n, incy), a.matrix(m, n, lda));
    }

    fn syr(uplo: Flag, n: &i32, alpha: &T, x: Array<T>, incx: &i32, a: Array<T>, lda: &i32, _: Length) {
        T::kernels().syr(*alpha, x.vector(n, incx), a.triangle(uplo, n, lda));
    }

    fn spr(uplo: Flag, n: &i32, alpha: &T, x: Array<T>, incx: &i32, ap: Array<T>, _: Length) {
        T::kernels().syr(*alpha, x.vector(n, incx), ap.packed(uplo, n));
    }

    fn syr2(uplo: Flag, n: &i32, alpha: &T, x: Array<T>, incx: &i32, y: Array<T>, incy: &i32,
            a: Array<T>, lda: &i32, _: Length) {
        T::kernels().syr2(*alpha, x.vector(n, incx), y.vector(n, incy), a.triangle(uplo, n, lda));
    }

    fn spr2(uplo: Flag, n: &i32, alpha: &T, x: Array<T>, incx: &i32, y: Array<T>, incy: &i32,
            ap: Array<T>, _: Length) {
        T::kernels().syr2(*alpha, x.vector(n, incx), y.vector(n, incy), ap.packed(uplo, n));
    }

    fn symv(uplo: Flag, n: &i32, alpha: &T, a: Array<T>, lda: &i32, x: Array<T>, incx: &i32,
            beta: &T, y: Array<T>, incy: &i32, _: Length) {
        T::kernels().symv(*alpha, a.triangle(uplo, n, lda), x.vector(n, incx), *beta, y.vector(n, incy));
    }

    fn spmv(uplo: Flag, n: &i32, alpha: &T, ap: Array<T>, x: Array<T>, incx: &i32,
            beta: &T, y: Array<T>, incy: &i32, _: Length) {
        T::kernels().symv(*alpha, ap.packed(uplo, n), x.vector(n, incx), *beta, y.vector(n, incy));
    }

    fn trsv(uplo: Flag, trans: Flag, diag: Flag, n: &i32, a: Array<T>, lda: &i32, x: Array<T>, incx: &i32,
            _: Length, _: Length, _: Length) {
        T::kernels().trsv(a.triangle(uplo, n, lda), trans.transposed(), diag.diagonal(), x.vector(n, incx));
    }

    fn tpsv(uplo: Flag, trans: Flag, diag: Flag, n: &i32, ap: Array<T>, x: Array<T>, incx: &i32,
            _: Length, _: Length, _: Length) {
        T::kernels().trsv(ap.packed(uplo, n), trans.transposed(), diag.diagonal(), x.vector(n, incx));
    }

    fn trmv(uplo: Flag, trans: Flag, diag: Flag, n: &i32, a: Array<T>, lda: &i32, x: Array<T>, incx: &i32,
            _: Length, _: Length, _: Length) {
        T::kernels().trmv(a.triangle(uplo, n, lda), trans.transposed(), diag.diagonal(), x.vector(n, incx));
    }

    fn tpmv(uplo: Flag, trans: Flag, diag: Flag, n: &i32, ap: Array<T>, x: Array<T>, incx: &i32,
            _: Length, _: Length, _: Length) {
        T::kernels().trmv(ap.packed(uplo, n), trans.transposed(), diag.diagonal(), x.vector(n, incx));
    }

    fn gemm(transa: Flag, transb: Flag, m: &i32, n: &i32, k: &i32, alpha: &T, a: Array<T>, lda: &i32,
            b: Array<T>, ldb: &i32, beta: &T, c: Array<T>, ldc: &i32, _: Length, _: Length) {
        let (a, b) = (a.operand(transa, m, k, lda), b.operand(transb, k, n, ldb));
        T::kernels().gemm(*alpha, a, b, *beta, c.matrix(m, n, ldc));
    }

    fn symm(side: Flag, uplo: Flag, m: &i32, n: &i32, alpha: &T, a: Array<T>, lda: &i32,
            b: Array<T>, ldb: &i32, beta: &T, c: Array<T>, ldc: &i32, _: Length, _: Length) {
        let order = if side.right() { n } else { m };
        let [b, c] = [b.matrix(m, n, ldb), c.matrix(m, n, ldc)].map(|both| both.transposed_if(side.right()));
        T::kernels().symm(*alpha, a.matrix(order, order, lda), uplo.as_uplo(), b, *beta, c);
    }

    fn syrk(uplo: Flag, trans: Flag, n: &i32, k: &i32, alpha: &T, a: Array<T>, lda: &i32,
            beta: &T, c: Array<T>, ldc: &i32, _: Length, _: Length) {
        T::kernels().syrk(uplo.as_uplo(), *alpha, a.operand(trans, n, k, lda), *beta, c.matrix(n, n, ldc));
    }

    fn syr2k(uplo: Flag, trans: Flag, n: &i32, k: &i32, alpha: &T, a: Array<T>, lda: &i32,
             b: Array<T>, ldb: &i32, beta: &T, c: Array<T>, ldc: &i32, _: Length, _: Length) {
        let (a, b) = (a.operand(trans, n, k, lda), b.operand(trans, n, k, ldb));
        T::kernels().syr2k(uplo.as_uplo(), *alpha, a, b, *beta, c.matrix(n, n, ldc));
    }

    fn trsm(side: Flag, uplo: Flag, transa: Flag, diag: Flag, m: &i32, n: &i32, alpha: &T,
            a: Array<T>, lda: &i32, b: Array<T>, ldb: &i32, _: Length, _: Length, _: Length, _: Length) {
        let (a, stored) = on_the_left(side, uplo, transa, m, n, &a, lda);
        T::kernels().trsm(*alpha, a, stored, diag.diagonal(), b.matrix(m, n, ldb).transposed_if(side.right()));
    }

    fn trmm(side: Flag, uplo: Flag, transa: Flag, diag: Flag, m: &i32, n: &i32, alpha: &T,
            a: Array<T>, lda: &i32, b: Array<T>, ldb: &i32, _: Length, _: Length, _: Length, _: Length) {
        let (a, stored) = on_the_left(side, uplo, transa, m, n, &a, lda);
        T::kernels().trmm(*alpha, a, stored, diag.diagonal(), b.matrix(m, n, ldb).transposed_if(side.right()));
    }
}

/// The triangular operand, once an operation from the right has been transposed into one from the
/// left.
///
/// # Safety
/// `a` covers the square matrix that the other arguments describe.
unsafe fn on_the_left<'a, T: HasKernels>(
    side: Flag,
    uplo: Flag,
    trans: Flag,
    m: &i32,
    n: &i32,
    a: &'a Array<T>,
    lda: &i32,
) -> (Matrix<'a, T>, Uplo) {
    let order = if side.right() { n } else { m };
    // SAFETY: by the caller's promise.
    let a = unsafe { a.matrix(order, order, lda) };
    if trans.transposed() == side.right() {
        (a, uplo.as_uplo())
    } else {
        (a.transposed(), uplo.as_uplo().flipped())
    }
}
