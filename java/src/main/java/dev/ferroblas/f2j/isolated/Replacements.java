package dev.ferroblas.f2j.isolated;

import dev.ferroblas.call.Flags;
import java.util.Locale;
import org.netlib.lapack.Dlacpy;
import org.netlib.lapack.Dlahqr;
import org.netlib.lapack.Dlartg;
import org.netlib.lapack.Dlascl;
import org.netlib.lapack.Dsgesv;
import org.netlib.lapack.Ilaenv;
import org.netlib.lapack.Slahqr;
import org.netlib.lapack.Slartg;
import org.netlib.lapack.Slascl;
import org.netlib.util.doubleW;
import org.netlib.util.floatW;
import org.netlib.util.intW;

/**
 * Stands in for the F2J routines that end the process, never return, or mislead. {@code lartg} and
 * {@code lascl} scale their operands until these are in range, which infinity never is; it reaches
 * them from an ARPACK caller's operator, or through overflow, where no screen of the inputs can see
 * it.
 */
public final class Replacements {
  private Replacements() {}

  /** Throws, where the original prints a line and exits with status 0. */
  public static void xerbla(String routine, int position) {
    throw new IllegalArgumentException(
        routine.trim().toLowerCase(Locale.ROOT)
            + ": argument "
            + position
            + " has an illegal value");
  }

  /** The original reads six letters of a name; Fortran would pad a shorter one with blanks. */
  public static int ilaenv(int ispec, String name, String opts, int n1, int n2, int n3, int n4) {
    String padded = name.length() < 6 ? name.concat("      ") : name;
    return Ilaenv.ilaenv(ispec, padded, opts, n1, n2, n3, n4);
  }

  /** The original refines X as one long vector, so it gets an X with no gaps between columns. */
  public static void dsgesv(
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
      double[] x,
      int offsetx,
      int ldx,
      double[] work,
      int offsetwork,
      float[] swork,
      int offsetswork,
      intW iter,
      intW info) {
    double[] dense = new double[n * nrhs];
    int ld = Math.max(1, n);
    Dsgesv.dsgesv(
        n,
        nrhs,
        a,
        offseta,
        lda,
        ipiv,
        offsetipiv,
        b,
        offsetb,
        ldb,
        dense,
        0,
        ld,
        work,
        offsetwork,
        swork,
        offsetswork,
        iter,
        info);
    Dlacpy.dlacpy("A", n, nrhs, dense, 0, ld, x, offsetx, ldx);
  }

  /** A rotation of two non-zero numbers, one infinite, is NaN. */
  public static void dlartg(double f, double g, doubleW cs, doubleW sn, doubleW r) {
    Dlartg.dlartg(loops(f, g) ? Double.NaN : f, loops(f, g) ? Double.NaN : g, cs, sn, r);
  }

  /** As {@link #dlartg}. */
  public static void slartg(float f, float g, floatW cs, floatW sn, floatW r) {
    Slartg.slartg(loops(f, g) ? Float.NaN : f, loops(f, g) ? Float.NaN : g, cs, sn, r);
  }

  private static boolean loops(double f, double g) {
    return f != 0 && g != 0 && (Double.isInfinite(f) || Double.isInfinite(g));
  }

  /** Scaling from infinity multiplies by zero; scaling to it gives NaN. */
  public static void dlascl(
      String type,
      int kl,
      int ku,
      double from,
      double to,
      int m,
      int n,
      double[] a,
      int offset,
      int lda,
      intW info) {
    double target = Double.isInfinite(to) ? Double.NaN : to;
    boolean vanishes = Double.isInfinite(from);
    int excess = excessDiagonals(type, kl, n);
    Dlascl.dlascl(
        type,
        kl - excess,
        ku - excess,
        vanishes ? 1 : from,
        vanishes ? target / from : target,
        m,
        n,
        a,
        offset + (isUpperBand(type) ? excess : 0),
        lda,
        info);
  }

  /** The band solvers accept more diagonals than a matrix has, and then lascl would not. */
  private static int excessDiagonals(String type, int diagonals, int n) {
    boolean symmetricBand = isUpperBand(type) || Flags.letter(type) == 'B';
    return symmetricBand ? Math.max(0, diagonals - Math.max(0, n - 1)) : 0;
  }

  private static boolean isUpperBand(String type) {
    return Flags.letter(type) == 'Q';
  }

  /** As {@link #dlascl}. */
  public static void slascl(
      String type,
      int kl,
      int ku,
      float from,
      float to,
      int m,
      int n,
      float[] a,
      int offset,
      int lda,
      intW info) {
    float target = Float.isInfinite(to) ? Float.NaN : to;
    boolean vanishes = Float.isInfinite(from);
    int excess = excessDiagonals(type, kl, n);
    Slascl.slascl(
        type,
        kl - excess,
        ku - excess,
        vanishes ? 1 : from,
        vanishes ? target / from : target,
        m,
        n,
        a,
        offset + (isUpperBand(type) ? excess : 0),
        lda,
        info);
  }

  /**
   * The Schur form and the last row of its vectors, by LAPACK's QR algorithm rather than ARPACK's
   * older copy of it. {@code neupd} picks eigenvalues out of {@code lahqr}'s result by their places
   * in this one's, so where the two orders differ it returns the wrong ones, with {@code info = 0}.
   */
  public static void dlaqrb(
      boolean wantt,
      int n,
      int ilo,
      int ihi,
      double[] h,
      int offseth,
      int ldh,
      double[] wr,
      int offsetwr,
      double[] wi,
      int offsetwi,
      double[] z,
      int offsetz,
      intW info) {
    for (int i = 0; i < n; i++) {
      z[offsetz + i] = i == n - 1 ? 1 : 0;
    }
    Dlahqr.dlahqr(
        wantt, true, n, ilo, ihi, h, offseth, ldh, wr, offsetwr, wi, offsetwi, 1, 1, z, offsetz, 1,
        info);
  }

  /** As {@link #dlaqrb}. */
  public static void slaqrb(
      boolean wantt,
      int n,
      int ilo,
      int ihi,
      float[] h,
      int offseth,
      int ldh,
      float[] wr,
      int offsetwr,
      float[] wi,
      int offsetwi,
      float[] z,
      int offsetz,
      intW info) {
    for (int i = 0; i < n; i++) {
      z[offsetz + i] = i == n - 1 ? 1 : 0;
    }
    Slahqr.slahqr(
        wantt, true, n, ilo, ihi, h, offseth, ldh, wr, offsetwr, wi, offsetwi, 1, 1, z, offsetz, 1,
        info);
  }
}
