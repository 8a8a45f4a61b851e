package dev.ferroblas.kernels;

import static dev.ferroblas.kernels.Scalars.first;

/**
 * The Java tier under BLAS's names. Arguments must already be checked: sizes are positive, and so
 * is the stride of {@code scal}, {@code nrm2}, {@code asum} and {@code iamax}. A flag is its
 * upper-case letter.
 */
public final class JavaKernels {
  /** Whether the loops use the Vector API. */
  public static final boolean VECTOR = VectorSupport.USABLE;

  private JavaKernels() {}

  public static double ddot(
      int n, double[] x, int offsetx, int incx, double[] y, int offsety, int incy) {
    return DoubleLevel1.dot(n, x, first(n, offsetx, incx), incx, y, first(n, offsety, incy), incy);
  }

  public static float sdot(
      int n, float[] x, int offsetx, int incx, float[] y, int offsety, int incy) {
    return FloatLevel1.dot(n, x, first(n, offsetx, incx), incx, y, first(n, offsety, incy), incy);
  }

  public static void daxpy(
      int n, double alpha, double[] x, int offsetx, int incx, double[] y, int offsety, int incy) {
    DoubleLevel1.axpy(n, alpha, x, first(n, offsetx, incx), incx, y, first(n, offsety, incy), incy);
  }

  public static void saxpy(
      int n, float alpha, float[] x, int offsetx, int incx, float[] y, int offsety, int incy) {
    FloatLevel1.axpy(n, alpha, x, first(n, offsetx, incx), incx, y, first(n, offsety, incy), incy);
  }

  public static void dcopy(
      int n, double[] x, int offsetx, int incx, double[] y, int offsety, int incy) {
    DoubleLevel1.copy(n, x, first(n, offsetx, incx), incx, y, first(n, offsety, incy), incy);
  }

  public static void scopy(
      int n, float[] x, int offsetx, int incx, float[] y, int offsety, int incy) {
    FloatLevel1.copy(n, x, first(n, offsetx, incx), incx, y, first(n, offsety, incy), incy);
  }

  public static void dscal(int n, double alpha, double[] x, int offsetx, int incx) {
    DoubleLevel1.scal(n, alpha, x, offsetx, incx);
  }

  public static void sscal(int n, float alpha, float[] x, int offsetx, int incx) {
    FloatLevel1.scal(n, alpha, x, offsetx, incx);
  }

  public static double dnrm2(int n, double[] x, int offsetx, int incx) {
    return DoubleLevel1.nrm2(n, x, offsetx, incx);
  }

  public static float snrm2(int n, float[] x, int offsetx, int incx) {
    return FloatLevel1.nrm2(n, x, offsetx, incx);
  }

  public static double dasum(int n, double[] x, int offsetx, int incx) {
    return DoubleLevel1.asum(n, x, offsetx, incx);
  }

  public static float sasum(int n, float[] x, int offsetx, int incx) {
    return FloatLevel1.asum(n, x, offsetx, incx);
  }

  public static int idamax(int n, double[] x, int offsetx, int incx) {
    return DoubleStrided.iamax(n, x, offsetx, incx);
  }

  public static int isamax(int n, float[] x, int offsetx, int incx) {
    return FloatStrided.iamax(n, x, offsetx, incx);
  }

  public static void drot(
      int n,
      double[] x,
      int offsetx,
      int incx,
      double[] y,
      int offsety,
      int incy,
      double c,
      double s) {
    DoubleStrided.rot(n, x, first(n, offsetx, incx), incx, y, first(n, offsety, incy), incy, c, s);
  }

  public static void srot(
      int n, float[] x, int offsetx, int incx, float[] y, int offsety, int incy, float c, float s) {
    FloatStrided.rot(n, x, first(n, offsetx, incx), incx, y, first(n, offsety, incy), incy, c, s);
  }

  public static void dgemv(
      int trans,
      int m,
      int n,
      double alpha,
      double[] a,
      int offseta,
      int lda,
      double[] x,
      int offsetx,
      int incx,
      double beta,
      double[] y,
      int offsety,
      int incy) {
    if (trans == 'N') {
      DoubleLevel2.gemv(m, n, alpha, a, offseta, lda, x, offsetx, incx, beta, y, offsety, incy);
    } else {
      DoubleLevel2.gemvTransposed(
          m, n, alpha, a, offseta, lda, x, offsetx, incx, beta, y, offsety, incy);
    }
  }

  public static void sgemv(
      int trans,
      int m,
      int n,
      float alpha,
      float[] a,
      int offseta,
      int lda,
      float[] x,
      int offsetx,
      int incx,
      float beta,
      float[] y,
      int offsety,
      int incy) {
    if (trans == 'N') {
      FloatLevel2.gemv(m, n, alpha, a, offseta, lda, x, offsetx, incx, beta, y, offsety, incy);
    } else {
      FloatLevel2.gemvTransposed(
          m, n, alpha, a, offseta, lda, x, offsetx, incx, beta, y, offsety, incy);
    }
  }

  public static void dger(
      int m,
      int n,
      double alpha,
      double[] x,
      int offsetx,
      int incx,
      double[] y,
      int offsety,
      int incy,
      double[] a,
      int offseta,
      int lda) {
    DoubleLevel2.ger(m, n, alpha, x, offsetx, incx, y, offsety, incy, a, offseta, lda);
  }

  public static void sger(
      int m,
      int n,
      float alpha,
      float[] x,
      int offsetx,
      int incx,
      float[] y,
      int offsety,
      int incy,
      float[] a,
      int offseta,
      int lda) {
    FloatLevel2.ger(m, n, alpha, x, offsetx, incx, y, offsety, incy, a, offseta, lda);
  }

  public static void dsyr(
      int uplo,
      int n,
      double alpha,
      double[] x,
      int offsetx,
      int incx,
      double[] a,
      int offseta,
      int lda) {
    DoubleLevel2.syr(uplo == 'U', n, alpha, x, offsetx, incx, a, offseta, lda);
  }

  public static void ssyr(
      int uplo,
      int n,
      float alpha,
      float[] x,
      int offsetx,
      int incx,
      float[] a,
      int offseta,
      int lda) {
    FloatLevel2.syr(uplo == 'U', n, alpha, x, offsetx, incx, a, offseta, lda);
  }

  public static void dspr(
      int uplo, int n, double alpha, double[] x, int offsetx, int incx, double[] a, int offseta) {
    DoubleLevel2.syr(uplo == 'U', n, alpha, x, offsetx, incx, a, offseta, 0);
  }

  public static void sspr(
      int uplo, int n, float alpha, float[] x, int offsetx, int incx, float[] a, int offseta) {
    FloatLevel2.syr(uplo == 'U', n, alpha, x, offsetx, incx, a, offseta, 0);
  }

  public static void dspmv(
      int uplo,
      int n,
      double alpha,
      double[] a,
      int offseta,
      double[] x,
      int offsetx,
      int incx,
      double beta,
      double[] y,
      int offsety,
      int incy) {
    DoubleLevel2.spmv(uplo == 'U', n, alpha, a, offseta, x, offsetx, incx, beta, y, offsety, incy);
  }

  public static void sspmv(
      int uplo,
      int n,
      float alpha,
      float[] a,
      int offseta,
      float[] x,
      int offsetx,
      int incx,
      float beta,
      float[] y,
      int offsety,
      int incy) {
    FloatLevel2.spmv(uplo == 'U', n, alpha, a, offseta, x, offsetx, incx, beta, y, offsety, incy);
  }

  public static void dgemm(
      int transa,
      int transb,
      int m,
      int n,
      int k,
      double alpha,
      double[] a,
      int offseta,
      int lda,
      double[] b,
      int offsetb,
      int ldb,
      double beta,
      double[] c,
      int offsetc,
      int ldc) {
    DoubleLevel3.gemm(
        transa != 'N',
        transb != 'N',
        m,
        n,
        k,
        alpha,
        a,
        offseta,
        lda,
        b,
        offsetb,
        ldb,
        beta,
        c,
        offsetc,
        ldc);
  }

  public static void sgemm(
      int transa,
      int transb,
      int m,
      int n,
      int k,
      float alpha,
      float[] a,
      int offseta,
      int lda,
      float[] b,
      int offsetb,
      int ldb,
      float beta,
      float[] c,
      int offsetc,
      int ldc) {
    FloatLevel3.gemm(
        transa != 'N',
        transb != 'N',
        m,
        n,
        k,
        alpha,
        a,
        offseta,
        lda,
        b,
        offsetb,
        ldb,
        beta,
        c,
        offsetc,
        ldc);
  }
}
