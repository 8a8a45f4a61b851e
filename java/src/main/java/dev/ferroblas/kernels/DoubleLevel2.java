package dev.ferroblas.kernels;

import static dev.ferroblas.kernels.DoubleLevel1.LOOPS;
import static dev.ferroblas.kernels.DoubleLevel1.applyBeta;
import static dev.ferroblas.kernels.Scalars.first;

/** Matrix-vector routines, column by column. */
final class DoubleLevel2 {
  /** Up to this many elements, a matrix is in the first cache and can be taken by rows. */
  private static final int SMALL_UPDATE = 2048;

  /** Shorter columns are quicker one by one than with a group more. */
  private static final int OVERLAPPED_FROM_ROWS = 8;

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
    if (incy == 1) {
      LOOPS.multiplyVector(m, n, alpha, a, ia, lda, x, ix, incx, beta, y, iy);
      return;
    }
    applyBeta(m, beta, y, iy, incy);
    for (int j = 0; j < n; j++, ix += incx) {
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
    int stray = n & 3;
    if (incx != 1 || n < 4 || stray != 0 && m < OVERLAPPED_FROM_ROWS) {
      for (int j = 0; j < n; j++) {
        y[iy + j * incy] += alpha * DoubleLevel1.dot(m, a, ia + j * lda, 1, x, ix, incx);
      }
      return;
    }
    // The first group overlaps the second, since another loop would sum in another order. What it
    // adds to the second group's elements is taken back.
    if (stray != 0) {
      double first = y[iy + stray * incy];
      double second = y[iy + Math.min(stray + 1, 3) * incy];
      double third = y[iy + 3 * incy];
      LOOPS.addFourDots(m, alpha, a, ia, lda, 0, x, ix, y, iy, incy);
      y[iy + stray * incy] = first;
      y[iy + Math.min(stray + 1, 3) * incy] = second;
      y[iy + 3 * incy] = third;
    }
    for (int j = stray; j != n; j += 4) {
      LOOPS.addFourDots(m, alpha, a, ia + j * lda, lda, 0, x, ix, y, iy + j * incy, incy);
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
    if (incx == 1 && (long) m * n <= SMALL_UPDATE) {
      LOOPS.addOuterProduct(m, n, alpha, x, ix, y, iy, incy, a, ia, lda);
      return;
    }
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
    if (incx == 1 && incy == 1) {
      DoubleColumns.spmv(upper, n, alpha, a, ia, x, offsetx, beta, y, offsety);
      return;
    }
    int ix = first(n, offsetx, incx);
    int iy = first(n, offsety, incy);
    applyBeta(n, beta, y, iy, incy);
    for (int j = 0, column = ia; j < n; j++) {
      // What a column holds off the diagonal stands for a part of its row too.
      int rows = upper ? j : n - 1 - j;
      int top = upper ? 0 : j + 1;
      int part = upper ? column : column + 1;
      double weight = alpha * x[ix + j * incx];
      double row = DoubleLevel1.dot(rows, a, part, 1, x, ix + top * incx, incx);
      DoubleLevel1.axpy(rows, weight, a, part, 1, y, iy + top * incy, incy);
      y[iy + j * incy] += weight * a[upper ? column + j : column] + alpha * row;
      column += rows + 1;
    }
  }
}
