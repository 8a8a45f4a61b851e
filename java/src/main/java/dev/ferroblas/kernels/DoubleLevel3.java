package dev.ferroblas.kernels;

import static dev.ferroblas.kernels.DoubleLevel1.LOOPS;

/** The matrix product: small ones in place, large ones in blocks that stay in cache. */
final class DoubleLevel3 {
  /** Products of at most this many multiplications allocate nothing. */
  private static final int SMALL = 24 * 24 * 24;

  /** Less where A is transposed, which the fast tiles cannot read in place. */
  private static final int SMALL_TRANSPOSED = 12 * 12 * 12;

  // A panel of A, ROWS by DEPTH, stays in the first cache and a block of B in the second.
  private static final int ROWS = 16;
  private static final int DEPTH = 128;
  private static final int COLUMNS = 240;

  private DoubleLevel3() {}

  static void gemm(
      boolean transposeA,
      boolean transposeB,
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
    int bDown = transposeB ? ldb : 1;
    int bAcross = transposeB ? 1 : ldb;
    if ((long) m * n * k > (transposeA ? SMALL_TRANSPOSED : SMALL)) {
      blocked(
          m,
          n,
          k,
          alpha,
          a,
          ia,
          transposeA ? lda : 1,
          transposeA ? 1 : lda,
          b,
          ib,
          bDown,
          bAcross,
          beta,
          c,
          ic,
          ldc);
    } else if (transposeA) {
      DoubleTiles.multiply(m, n, k, alpha, a, ia, lda, 1, b, ib, bDown, bAcross, beta, c, ic, ldc);
    } else {
      LOOPS.multiply(m, n, k, alpha, a, ia, lda, b, ib, bDown, bAcross, beta, c, ic, ldc);
    }
  }

  /**
   * From {@link #ROWS} rows on, every panel has at least a vector's rows, so one loop sums all the
   * elements alike.
   */
  private static void blocked(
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
    double[] panel = new double[Math.min(m, 2 * ROWS) * Math.min(k, DEPTH)];
    // B is worth copying only if its columns are scattered and more than one panel reads them.
    boolean copyB = bDown != 1 && m > ROWS;
    double[] block = copyB ? new double[Math.min(k, DEPTH) * Math.min(n, COLUMNS)] : b;
    for (int j = 0, columns; j < n; j += columns) {
      columns = Math.min(COLUMNS, n - j);
      for (int p = 0, depth; p < k; p += depth) {
        depth = Math.min(DEPTH, k - p);
        int corner = ib + p * bDown + j * bAcross;
        if (copyB) {
          pack(depth, columns, b, corner, bDown, bAcross, block);
        }
        for (int i = 0, rows; i < m; i += rows) {
          rows = m - i < 2 * ROWS ? m - i : ROWS;
          pack(rows, depth, a, ia + i * aDown + p * aAcross, aDown, aAcross, panel);
          LOOPS.multiply(
              rows,
              columns,
              depth,
              alpha,
              panel,
              0,
              rows,
              block,
              copyB ? 0 : corner,
              copyB ? 1 : bDown,
              copyB ? depth : bAcross,
              p == 0 ? beta : 1,
              c,
              ic + i + j * ldc,
              ldc);
        }
      }
    }
  }

  /** Copies a matrix to contiguous columns, reading it in the order that it is stored. */
  private static void pack(
      int rows, int columns, double[] from, int index, int down, int across, double[] to) {
    if (down == 1) {
      for (int j = 0; j < columns; j++) {
        System.arraycopy(from, index + j * across, to, j * rows, rows);
      }
    } else {
      for (int i = 0; i < rows; i++) {
        DoubleStrided.copy(columns, from, index + i * down, across, to, i, rows);
      }
    }
  }
}
