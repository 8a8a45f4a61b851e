package dev.ferroblas.tiles;

import dev.ferroblas.backend.Backends;
import dev.ferroblas.tiers.blas.DgemmTiers;
import dev.ferroblas.tiers.blas.DtrsmTiers;
import dev.ferroblas.tiers.lapack.DgetrfTiers;
import org.netlib.util.intW;

/**
 * LU and triangular solves in tiles. The factorisation uses only our kernels, which give every row
 * the same operations in the same order, so that equal rows cancel exactly.
 */
public final class DoubleLu {
  private static final String IN_ORDER = "_in_order";
  private static final long SUBTRACT = Backends.kernel("dgemm" + IN_ORDER);
  private static final long ELIMINATE = Backends.kernel("dtrsm" + IN_ORDER);

  /** A library would pack the whole factor for fewer right-hand sides than this. */
  private static final int LIBRARY_FROM_COLUMNS = 32;

  private static final int TALL_PANEL_WEIGHT = 16;
  private static final int SWAPS_PER_PART = 1 << 16;

  private DoubleLu() {}

  public static void getrf(
      int m, int n, double[] a, int offseta, int lda, int[] ipiv, int offsetipiv, intW info) {
    info.val = factor(m, n, new MatrixView(a, offseta, lda), ipiv, offsetipiv);
  }

  public static void getf2(
      int m, int n, double[] a, int offseta, int lda, int[] ipiv, int offsetipiv, intW info) {
    getrf(m, n, a, offseta, lda, ipiv, offsetipiv, info);
  }

  public static void gesv(
      int n,
      int nrhs,
      double[] a,
      int offseta,
      int lda,
      int[] ipiv,
      int offsetipiv,
      double[] b,
      int offsetb,
      int ldb,
      intW info) {
    getrf(n, n, a, offseta, lda, ipiv, offsetipiv, info);
    if (info.val == 0) {
      getrs('N', n, nrhs, a, offseta, lda, ipiv, offsetipiv, b, offsetb, ldb, info);
    }
  }

  public static void getrs(
      int trans,
      int n,
      int nrhs,
      double[] a,
      int offseta,
      int lda,
      int[] ipiv,
      int offsetipiv,
      double[] b,
      int offsetb,
      int ldb,
      intW info) {
    MatrixView factors = new MatrixView(a, offseta, lda, trans);
    MatrixView sides = new MatrixView(b, offsetb, ldb);
    if (trans == 'N') {
      swapRows(sides, nrhs, ipiv, offsetipiv, n, true);
      solve('L', 'U', n, nrhs, factors, sides);
      solve('U', 'N', n, nrhs, factors, sides);
    } else {
      solve('U', 'N', n, nrhs, factors, sides);
      solve('L', 'U', n, nrhs, factors, sides);
      swapRows(sides, nrhs, ipiv, offsetipiv, n, false);
    }
  }

  public static void trtrs(
      int uplo,
      int trans,
      int diag,
      int n,
      int nrhs,
      double[] a,
      int offseta,
      int lda,
      double[] b,
      int offsetb,
      int ldb,
      intW info) {
    info.val = diag == 'U' ? 0 : firstZero(n, a, offseta, lda);
    if (info.val == 0) {
      solve(
          uplo,
          diag,
          n,
          nrhs,
          new MatrixView(a, offseta, lda, trans),
          new MatrixView(b, offsetb, ldb));
    }
  }

  /** The place of the first zero on the diagonal, counted from 1; or 0. */
  static int firstZero(int n, double[] a, int offset, int lda) {
    for (int i = 0; i < n; i++) {
      if (a[offset + i + i * lda] == 0) {
        return i + 1;
      }
    }
    return 0;
  }

  /** Applies the inverse of a triangle from the left. */
  static void solve(int uplo, int diag, int n, int nrhs, MatrixView triangle, MatrixView sides) {
    if (n > 0 && nrhs > 0) {
      long gemm = nrhs < LIBRARY_FROM_COLUMNS ? DgemmTiers.kernel() : DgemmTiers.binding();
      new SidedProduct(DtrsmTiers.kernel(), gemm, 'L', uplo, n, nrhs, triangle, sides)
          .trsm(diag, 1);
    }
  }

  /** Returns {@code info}. */
  private static int factor(int m, int n, MatrixView a, int[] pivots, int offset) {
    int steps = Math.min(m, n);
    // A tall panel is cut sooner, as other cores have nothing to do during it.
    float flops = (float) m * n * steps * (m < 2 * n ? 1 : TALL_PANEL_WEIGHT) * 2 / 3;
    if (steps == 0 || Shapes.isOneTile(flops, (long) m * n)) {
      intW info = new intW(0);
      DgetrfTiers.tile(
          DgetrfTiers.kernel(), m, n, a.doubles(), a.offset, a.ld, pivots, offset, info);
      return info.val;
    }
    if (steps == 1) {
      return factorLine(m, a.doubles(), a.offset, pivots, offset);
    }
    int half = Shapes.middle(steps);
    int left = factor(m, half, a, pivots, offset);
    MatrixView beside = a.from(0, half);
    MatrixView rest = a.from(half, half);
    swapRows(beside, n - half, pivots, offset, half, true);
    new SidedProduct(ELIMINATE, SUBTRACT, 'L', 'L', half, n - half, a, beside).trsm('U', 1);
    Products.gemm(SUBTRACT, m - half, n - half, half, -1, a.from(half, 0), beside, 1, rest);
    int right = factor(m - half, n - half, rest, pivots, offset + half);
    swapRows(a.from(half, 0), half, pivots, offset + half, steps - half, true);
    for (int i = half; i < steps; i++) {
      pivots[offset + i] += half;
    }
    return left == 0 && right > 0 ? right + half : left;
  }

  /** A single row or column that is too long to pin. */
  private static int factorLine(int m, double[] a, int first, int[] pivots, int offset) {
    int best = first;
    for (int i = first + 1; i < first + m; i++) {
      best = Math.abs(a[i]) > Math.abs(a[best]) ? i : best;
    }
    pivots[offset] = best - first + 1;
    double pivot = a[best];
    if (pivot == 0) {
      return 1;
    }
    a[best] = a[first];
    a[first] = pivot;
    for (int i = first + 1; i < first + m; i++) {
      a[i] /= pivot;
    }
    return 0;
  }

  private static void swapRows(
      MatrixView matrix, int n, int[] pivots, int offset, int count, boolean forward) {
    if (n == 0 || count == 0) {
      return;
    }
    Cuts strips = new Cuts(n, Math.max(1, SWAPS_PER_PART / count));
    double[] a = matrix.doubles();
    new ParallelParts(strips.count) {
      @Override
      void work(int strip) {
        for (int j = 0; j < strips.length(strip); j++) {
          int top = matrix.offset + (strips.start(strip) + j) * matrix.ld;
          for (int step = 0; step < count; step++) {
            int i = forward ? step : count - 1 - step;
            int other = top + pivots[offset + i] - 1;
            double kept = a[top + i];
            a[top + i] = a[other];
            a[other] = kept;
          }
        }
      }
    }.run();
  }
}
