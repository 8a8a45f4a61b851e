package dev.ferroblas.f2j.isolated;

import java.util.Locale;
import org.netlib.lapack.Dlacpy;
import org.netlib.lapack.Dsgesv;
import org.netlib.lapack.Ilaenv;
import org.netlib.util.intW;

/** Stands in for the faulty F2J routines that have no twin in another precision. */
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
}
