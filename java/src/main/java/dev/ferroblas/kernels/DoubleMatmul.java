package dev.ferroblas.kernels;

import static dev.ferroblas.kernels.DoubleLevel3.ROWS;

/** The Java tier of {@code ?matmul}: the blocked product, at every size. */
public final class DoubleMatmul {
  private DoubleMatmul() {}

  public static void matmul(
      int transa,
      int transb,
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
    int aDown = transa == 'N' ? 1 : lda;
    int aAcross = transa == 'N' ? lda : 1;
    int bDown = transb == 'N' ? 1 : ldb;
    int bAcross = transb == 'N' ? ldb : 1;
    if (m >= ROWS || !JavaKernels.VECTOR) {
      DoubleLevel3.blocked(
          m, n, k, alpha, a, ia, aDown, aAcross, b, ib, bDown, bAcross, beta, c, ic, ldc);
      return;
    }
    // Fewer rows than a vector holds would go to scalar code, which does not fuse.
    double[] paddedA = new double[ROWS * k];
    double[] paddedC = new double[ROWS * n];
    for (int i = 0; i < m; i++) {
      DoubleStrided.copy(k, a, ia + i * aDown, aAcross, paddedA, i, ROWS);
      DoubleStrided.copy(n, c, ic + i, ldc, paddedC, i, ROWS);
    }
    DoubleLevel3.blocked(
        ROWS, n, k, alpha, paddedA, 0, 1, ROWS, b, ib, bDown, bAcross, beta, paddedC, 0, ROWS);
    for (int i = 0; i < m; i++) {
      DoubleStrided.copy(n, paddedC, i, ROWS, c, ic + i, ldc);
    }
  }
}
