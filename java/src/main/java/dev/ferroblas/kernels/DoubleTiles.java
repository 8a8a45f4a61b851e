package dev.ferroblas.kernels;

/**
 * Scalar matrix products with any strides, in tiles of four rows by two columns: the most that fits
 * in sixteen registers. An operand's (i, j) is at {@code index + i * down + j * across}.
 */
final class DoubleTiles {
  private DoubleTiles() {}

  /** {@code C = alpha * A * B + beta * C}. */
  static void multiply(
      int m,
      int n,
      int k,
      double alpha,
      double[] a,
      int ia,
      int aDown,
      int aAcross,
      double[] b,
      int ib,
      int bDown,
      int bAcross,
      double beta,
      double[] c,
      int ic,
      int ldc) {
    int rows = m & -4;
    for (int j = 0; j < n; j += 2) {
      // An odd last column is computed as both columns of its tile, and stored once.
      int next = j + 1 < n ? bAcross : 0;
      int jb = ib + j * bAcross;
      int jc = ic + j * ldc;
      int toNext = j + 1 < n ? ldc : 0;
      for (int i = 0; i < rows; i += 4) {
        fourRows(
            k,
            alpha,
            a,
            ia + i * aDown,
            aDown,
            aAcross,
            b,
            jb,
            bDown,
            next,
            beta,
            c,
            jc + i,
            toNext);
      }
      for (int i = rows; i < m; i++) {
        oneRow(k, alpha, a, ia + i * aDown, aAcross, b, jb, bDown, next, beta, c, jc + i, toNext);
      }
    }
  }

  private static void fourRows(
      int k,
      double alpha,
      double[] a,
      int ia,
      int aDown,
      int aAcross,
      double[] b,
      int ib,
      int bDown,
      int bAcross,
      double beta,
      double[] c,
      int ic,
      int ldc) {
    double c00 = 0;
    double c10 = 0;
    double c20 = 0;
    double c30 = 0;
    double c01 = 0;
    double c11 = 0;
    double c21 = 0;
    double c31 = 0;
    for (int p = 0, pa = ia, pb = ib; p < k; p++, pa += aAcross, pb += bDown) {
      double b0 = b[pb];
      double b1 = b[pb + bAcross];
      double a0 = a[pa];
      c00 += a0 * b0;
      c01 += a0 * b1;
      double a1 = a[pa + aDown];
      c10 += a1 * b0;
      c11 += a1 * b1;
      double a2 = a[pa + 2 * aDown];
      c20 += a2 * b0;
      c21 += a2 * b1;
      double a3 = a[pa + 3 * aDown];
      c30 += a3 * b0;
      c31 += a3 * b1;
    }
    storeFour(alpha * c00, alpha * c10, alpha * c20, alpha * c30, beta, c, ic);
    if (ldc != 0) {
      storeFour(alpha * c01, alpha * c11, alpha * c21, alpha * c31, beta, c, ic + ldc);
    }
  }

  private static void oneRow(
      int k,
      double alpha,
      double[] a,
      int ia,
      int aAcross,
      double[] b,
      int ib,
      int bDown,
      int bAcross,
      double beta,
      double[] c,
      int ic,
      int ldc) {
    double c0 = 0;
    double c1 = 0;
    for (int p = 0, pa = ia, pb = ib; p < k; p++, pa += aAcross, pb += bDown) {
      c0 += a[pa] * b[pb];
      c1 += a[pa] * b[pb + bAcross];
    }
    store(alpha * c0, beta, c, ic);
    if (ldc != 0) {
      store(alpha * c1, beta, c, ic + ldc);
    }
  }

  private static void storeFour(
      double v0, double v1, double v2, double v3, double beta, double[] c, int ic) {
    store(v0, beta, c, ic);
    store(v1, beta, c, ic + 1);
    store(v2, beta, c, ic + 2);
    store(v3, beta, c, ic + 3);
  }

  private static void store(double value, double beta, double[] c, int ic) {
    c[ic] = beta == 0 ? value : value + beta * c[ic];
  }
}
