package dev.ferroblas.tiles;

import dev.ferroblas.tiers.blas.DgemmTiers;
import dev.ferroblas.tiers.blas.DtrmmTiers;
import dev.ferroblas.tiers.blas.DtrsmTiers;
import dev.ferroblas.tiers.lapack.DgetriTiers;
import dev.ferroblas.tiers.lapack.DtrtriTiers;
import java.util.Arrays;
import org.netlib.util.intW;

/** The inverses of a triangle and of an LU factorisation, in tiles. */
public final class DoubleInverse {
  /** The columns of L that are moved to the heap at a time. */
  private static final int PANEL = 192;

  private DoubleInverse() {}

  public static void trtri(int uplo, int diag, int n, double[] a, int offseta, int lda, intW info) {
    info.val = diag == 'U' ? 0 : DoubleLu.firstZero(n, a, offseta, lda);
    if (info.val == 0 && n > 0) {
      invert(uplo, diag, n, new MatrixView(a, offseta, lda));
    }
  }

  public static void getri(
      int n,
      double[] a,
      int offseta,
      int lda,
      int[] ipiv,
      int offsetipiv,
      double[] work,
      int offsetwork,
      int lwork,
      intW info) {
    if (Shapes.isOneTile((float) n * n * n, (long) n * n)) {
      DgetriTiers.tile(
          DgetriTiers.binding(),
          n,
          a,
          offseta,
          lda,
          ipiv,
          offsetipiv,
          work,
          offsetwork,
          lwork,
          info);
      return;
    }
    Cuts panels = new Cuts(n, PANEL);
    double[] moved = new double[n * panels.longest];
    work[offsetwork] = n;
    trtri('U', 'N', n, a, offseta, lda, info);
    if (info.val != 0) {
      return;
    }
    // Solves X L = inverse(U) from the right. X takes L's place, so each panel of L moves out
    // first.
    MatrixView matrix = new MatrixView(a, offseta, lda);
    MatrixView lower = new MatrixView(moved, 0, n);
    for (int panel = panels.count - 1; panel >= 0; panel--) {
      int start = panels.start(panel);
      int width = panels.length(panel);
      int end = start + width;
      for (int j = start; j < end; j++) {
        int top = offseta + j * lda;
        System.arraycopy(a, top + j + 1, moved, (j - start) * n + j + 1, n - j - 1);
        Arrays.fill(a, top + j + 1, top + n, 0);
      }
      MatrixView target = matrix.from(0, start);
      if (end < n) {
        Products.gemm(
            DgemmTiers.binding(),
            n,
            width,
            n - end,
            -1,
            matrix.from(0, end),
            lower.from(end, 0),
            1,
            target);
      }
      new SidedProduct(DtrsmTiers.kernel(), 'R', 'L', n, width, lower.from(start, 0), target)
          .trsm('U', 1);
    }
    for (int j = n - 2; j >= 0; j--) {
      int other = offseta + (ipiv[offsetipiv + j] - 1) * lda;
      System.arraycopy(a, other, moved, 0, n);
      System.arraycopy(a, offseta + j * lda, a, other, n);
      System.arraycopy(moved, 0, a, offseta + j * lda, n);
    }
  }

  private static void invert(int uplo, int diag, int n, MatrixView a) {
    if (n == 1 || Shapes.isOneTile((float) n * n * n, (long) n * n)) {
      DtrtriTiers.tile(
          DtrtriTiers.binding(), uplo, diag, n, a.doubles(), a.offset, a.ld, new intW(0));
      return;
    }
    int half = Shapes.middle(n);
    boolean upper = uplo == 'U';
    MatrixView second = a.from(half, half);
    MatrixView between = upper ? a.from(0, half) : a.from(half, 0);
    int rows = upper ? half : n - half;
    MatrixView beside = upper ? a : second;
    MatrixView last = upper ? second : a;
    // As in LAPACK. Two solves would overflow on a large matrix whose inverse is well within range.
    invert(uplo, diag, rows, beside);
    new SidedProduct(DtrmmTiers.binding(), 'L', uplo, rows, n - rows, beside, between)
        .trmm(diag, 1);
    new SidedProduct(DtrsmTiers.kernel(), 'R', uplo, rows, n - rows, last, between).trsm(diag, -1);
    invert(uplo, diag, n - rows, last);
  }
}
