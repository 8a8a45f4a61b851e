package dev.ferroblas.kernels;

import static dev.ferroblas.kernels.DoubleLevel1.LOOPS;
import static dev.ferroblas.kernels.Scalars.first;

/** Matrix-vector routines, column by column. */
final class DoubleLevel2 {
  private DoubleLevel2() {}

  /** {@code y = alpha * A * x + beta * y}. */
  static void gemv(
      int m,
      int n,
      double alpha,
      double[] a,
      int ia,
      int lda,
      double[] x,
      int offsetx,
      int incx,
      double beta,
      double[] y,
      int offsety,
      int incy) {
    int ix = first(n, offsetx, incx);
    int iy = first(m, offsety, incy);
    applyBeta(m, beta, y, iy, incy);
    int grouped = incy == 1 ? n & -4 : 0;
    for (int j = 0; j != grouped; j += 4, ix += 4 * incx) {
      LOOPS.addFourColumns(
          m,
          alpha * x[ix],
          alpha * x[ix + incx],
          alpha * x[ix + 2 * incx],
          alpha * x[ix + 3 * incx],
          a,
          ia + j * lda,
          lda,
          y,
          iy);
    }
    for (int j = grouped; j < n; j++, ix += incx) {
      DoubleLevel1.axpy(m, alpha * x[ix], a, ia + j * lda, 1, y, iy, incy);
    }
  }

  /** {@code y = alpha * A' * x + beta * y}. */
  static void gemvTransposed(
      int m,
      int n,
      double alpha,
      double[] a,
      int ia,
      int lda,
      double[] x,
      int offsetx,
      int incx,
      double beta,
      double[] y,
      int offsety,
      int incy) {
    int ix = first(m, offsetx, incx);
    int iy = first(n, offsety, incy);
    applyBeta(n, beta, y, iy, incy);
    int grouped = incx == 1 ? n & -4 : 0;
    for (int j = 0; j != grouped; j += 4) {
      LOOPS.addFourDots(m, alpha, a, ia + j * lda, lda, x, ix, y, iy + j * incy, incy);
    }
    for (int j = grouped; j < n; j++) {
      y[iy + j * incy] += alpha * DoubleLevel1.dot(m, a, ia + j * lda, 1, x, ix, incx);
    }
  }

  static void ger(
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
      int ia,
      int lda) {
    int ix = first(m, offsetx, incx);
    int iy = first(n, offsety, incy);
    for (int j = 0; j < n; j++) {
      double yj = y[iy + j * incy];
      if (yj != 0) {
        DoubleLevel1.axpy(m, alpha * yj, x, ix, incx, a, ia + j * lda, 1);
      }
    }
  }

  /** Adds {@code alpha * x * x'} to a triangle, which is packed if {@code lda} is zero. */
  static void syr(
      boolean upper,
      int n,
      double alpha,
      double[] x,
      int offsetx,
      int incx,
      double[] a,
      int ia,
      int lda) {
    int ix = first(n, offsetx, incx);
    int fullStep = upper ? lda : lda + 1;
    for (int j = 0, column = ia; j < n; j++) {
      int length = upper ? j + 1 : n - j;
      int jx = ix + j * incx;
      double xj = x[jx];
      if (xj != 0) {
        DoubleLevel1.axpy(length, alpha * xj, x, upper ? ix : jx, incx, a, column, 1);
      }
      column += lda == 0 ? length : fullStep;
    }
  }

  static void spmv(
      boolean upper,
      int n,
      double alpha,
      double[] a,
      int ia,
      double[] x,
      int offsetx,
      int incx,
      double beta,
      double[] y,
      int offsety,
      int incy) {
    int ix = first(n, offsetx, incx);
    int iy = first(n, offsety, incy);
    applyBeta(n, beta, y, iy, incy);
    for (int j = 0, column = ia; j < n; j++) {
      // The part of column j that is off the diagonal stands for a part of row j too.
      int length = upper ? j : n - 1 - j;
      int top = upper ? 0 : j + 1;
      int part = upper ? column : column + 1;
      double weight = alpha * x[ix + j * incx];
      double row;
      if (incx == 1 && incy == 1) {
        row = LOOPS.axpyDot(length, weight, a, part, x, ix + top, y, iy + top);
      } else {
        row = DoubleStrided.dot(length, a, part, 1, x, ix + top * incx, incx);
        DoubleStrided.axpy(length, weight, a, part, 1, y, iy + top * incy, incy);
      }
      y[iy + j * incy] += weight * a[upper ? column + j : column] + alpha * row;
      column += length + 1;
    }
  }

  /** A zero beta overwrites y, which may hold NaN. */
  private static void applyBeta(int n, double beta, double[] y, int iy, int incy) {
    if (beta == 0) {
      DoubleStrided.clear(n, y, iy, incy);
    } else if (beta != 1) {
      DoubleLevel1.scal(n, beta, y, iy, incy);
    }
  }
}
