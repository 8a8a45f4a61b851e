package dev.ferroblas.tiles;

import dev.ferroblas.route.Routine;
import dev.ferroblas.tiers.lapack.DgeqrfTiers;
import dev.ferroblas.tiers.lapack.DorgqrTiers;
import java.util.Arrays;
import org.netlib.util.intW;

/** QR, and forming its Q, in tiles. Small matrices and narrow panels go to our kernel whole. */
public final class DoubleQr {
  /** Wider blocks make better products, and cost more to combine. */
  private static final int BLOCK = 96;

  /** With so few columns, the kernel reads memory less often than products would. */
  private static final int PANEL = 32;

  private static final long CACHED_ELEMENTS = 1 << 18;

  private final double[] tau;
  private final double[] panelWork = new double[BLOCK];
  private final DoubleReflectors reflectors;

  private DoubleQr(int n, double[] tau) {
    this.tau = tau;
    reflectors = new DoubleReflectors(Math.min(n, BLOCK), n);
  }

  public static void geqrf(
      int m,
      int n,
      double[] a,
      int offseta,
      int lda,
      double[] tau,
      int offsettau,
      double[] work,
      int offsetwork,
      int lwork,
      intW info) {
    if (isSmall(m, n)) {
      DgeqrfTiers.tile(
          DgeqrfTiers.binding(),
          m,
          n,
          a,
          offseta,
          lda,
          tau,
          offsettau,
          work,
          offsetwork,
          lwork,
          info);
      return;
    }
    new DoubleQr(n, tau).factor(m, n, new MatrixView(a, offseta, lda), offsettau);
    work[offsetwork] = Math.max(1, n);
  }

  public static void orgqr(
      int m,
      int n,
      int k,
      double[] a,
      int offseta,
      int lda,
      double[] tau,
      int offsettau,
      double[] work,
      int offsetwork,
      int lwork,
      intW info) {
    if (isSmall(m, n)) {
      DorgqrTiers.tile(
          DorgqrTiers.binding(),
          m,
          n,
          k,
          a,
          offseta,
          lda,
          tau,
          offsettau,
          work,
          offsetwork,
          lwork,
          info);
      return;
    }
    DoubleQr qr = new DoubleQr(n, tau);
    MatrixView matrix = new MatrixView(a, offseta, lda);
    clear(m, n - k, matrix.from(0, k));
    for (int j = k; j < n; j++) {
      a[offseta + j + j * lda] = 1;
    }
    qr.generate(m, n, k, matrix, offsettau);
    work[offsetwork] = Math.max(1, n);
  }

  private void factor(int m, int n, MatrixView a, int first) {
    int steps = Math.min(m, n);
    if (steps == 0) {
      return;
    }
    if (isPanel(m, n)) {
      long binding = isPinnable(m, n) ? DgeqrfTiers.binding() : Routine.NO_BINDING;
      DgeqrfTiers.tile(
          binding, m, n, a.doubles(), a.offset, a.ld, tau, first, panelWork, 0, BLOCK, new intW(0));
      return;
    }
    int block = blockOf(n);
    for (int j = 0; j < steps; j += block) {
      int width = Math.min(block, steps - j);
      factor(m - j, width, a.from(j, j), first + j);
      reflectors.apply(
          'T', m - j, width, a.from(j, j), tau, first + j, n - j - width, a.from(j, j + width));
    }
  }

  /** The columns from k on hold what the reflectors are to be applied to. */
  private void generate(int m, int n, int k, MatrixView a, int first) {
    if (k == 0) {
      return;
    }
    if (k == n && isPanel(m, n)) {
      long binding = isPinnable(m, n) ? DorgqrTiers.binding() : Routine.NO_BINDING;
      DorgqrTiers.tile(
          binding,
          m,
          n,
          k,
          a.doubles(),
          a.offset,
          a.ld,
          tau,
          first,
          panelWork,
          0,
          BLOCK,
          new intW(0));
      return;
    }
    int block = blockOf(n);
    for (int j = (k - 1) / block * block; j >= 0; j -= block) {
      int width = Math.min(block, k - j);
      reflectors.apply(
          'N', m - j, width, a.from(j, j), tau, first + j, n - j - width, a.from(j, j + width));
      generate(m - j, width, width, a.from(j, j), first + j);
      clear(j, width, a.from(0, j));
    }
  }

  private static boolean isPanel(int m, int n) {
    return n == 1 || n <= PANEL && isPinnable(m, n);
  }

  /** Whether it stays in a core's cache, where the kernel is as fast. */
  private static boolean isSmall(int m, int n) {
    return (long) m * n <= CACHED_ELEMENTS && isPinnable(m, n);
  }

  private static boolean isPinnable(int m, int n) {
    return Shapes.isOneTile((float) m * n * n, (long) m * n);
  }

  private static int blockOf(int n) {
    return Math.min(BLOCK, Shapes.middle(n));
  }

  private static void clear(int m, int n, MatrixView a) {
    for (int j = 0; j < n; j++) {
      Arrays.fill(a.doubles(), a.offset + j * a.ld, a.offset + j * a.ld + m, 0);
    }
  }
}
