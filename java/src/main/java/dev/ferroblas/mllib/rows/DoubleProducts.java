package dev.ferroblas.mllib.rows;

import dev.ferroblas.route.Routing;
import dev.ferroblas.routines.blas.Dgemm;
import dev.ferroblas.routines.ml.Dmatmul;

/**
 * Matrix products in which equal rows or columns give equal results, within a call and from one
 * call to the next, as they do in Spark's own loops. Only a GPU is not held to that.
 */
public final class DoubleProducts {
  private DoubleProducts() {}

  /** With {@code gemm}'s arguments. {@code k} is at least one. */
  public static void multiply(
      String transa,
      String transb,
      int m,
      int n,
      int k,
      double alpha,
      double[] a,
      int ia,
      int lda,
      double[] b,
      int ib,
      int ldb,
      double beta,
      double[] c,
      int ic,
      int ldc) {
    if (BatchSize.gpuWants("dgemm", m, n, k)) {
      Dgemm.call(transa, transb, m, n, k, alpha, a, ia, lda, b, ib, ldb, beta, c, ic, ldc);
      return;
    }
    // A longer call would hold its pin for too long.
    int rows = m;
    int columns = n;
    while (2L * rows * columns * k >= Routing.LONGEST_PINNED && (rows > 1 || columns > 1)) {
      if (rows > columns) {
        rows = (rows + 1) / 2;
      } else {
        columns = (columns + 1) / 2;
      }
    }
    int aDown = transa.equals("N") ? 1 : lda;
    int bAcross = transb.equals("N") ? ldb : 1;
    for (int j = 0; j < n; j += columns) {
      for (int i = 0; i < m; i += rows) {
        Dmatmul.call(
            transa,
            transb,
            Math.min(rows, m - i),
            Math.min(columns, n - j),
            k,
            alpha,
            a,
            ia + i * aDown,
            lda,
            b,
            ib + j * bAcross,
            ldb,
            beta,
            c,
            ic + i + j * ldc,
            ldc);
      }
    }
  }
}
