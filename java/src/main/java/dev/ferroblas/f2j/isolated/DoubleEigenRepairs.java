package dev.ferroblas.f2j.isolated;

import dev.ferroblas.check.DoubleNonFinite;
import dev.ferroblas.check.Flags;
import dev.ferroblas.check.Region;
import org.netlib.lapack.Dlaln2;
import org.netlib.lapack.Dlarrd;
import org.netlib.lapack.Dsbevd;
import org.netlib.lapack.Dstebz;
import org.netlib.util.doubleW;
import org.netlib.util.intW;

/**
 * Stands in for eigenvalue routines that step outside their arrays. After an overflow, bisection by
 * index finds nothing to discard and marks element 0 of {@code iblock} instead, so it gets a copy
 * that has one. The build derives the other precision from this file.
 */
public final class DoubleEigenRepairs {
  private DoubleEigenRepairs() {}

  public static void dstebz(
      String range,
      String order,
      int n,
      double vl,
      double vu,
      int il,
      int iu,
      double abstol,
      double[] d,
      int dOffset,
      double[] e,
      int eOffset,
      intW m,
      intW nsplit,
      double[] w,
      int wOffset,
      int[] iblock,
      int iblockOffset,
      int[] isplit,
      int isplitOffset,
      double[] work,
      int workOffset,
      int[] iwork,
      int iworkOffset,
      intW info) {
    // Only a driver whose reduction overflowed passes these values, and it would read an error code
    // as a count.
    if (!isFinite(d, dOffset, n) || !isFinite(e, eOffset, n - 1)) {
      Replacements.xerbla("dstebz", isFinite(d, dOffset, n) ? 10 : 9);
    }
    int[] padded = pad(iblock, iblockOffset, n);
    Dstebz.dstebz(
        range,
        order,
        n,
        vl,
        vu,
        il,
        iu,
        abstol,
        d,
        dOffset,
        e,
        eOffset,
        m,
        nsplit,
        w,
        wOffset,
        padded,
        1,
        isplit,
        isplitOffset,
        work,
        workOffset,
        iwork,
        iworkOffset,
        info);
    unpad(padded, iblock, iblockOffset);
  }

  public static void dlarrd(
      String range,
      String order,
      int n,
      double vl,
      double vu,
      int il,
      int iu,
      double[] gers,
      int gersOffset,
      double reltol,
      double[] d,
      int dOffset,
      double[] e,
      int eOffset,
      double[] e2,
      int e2Offset,
      double pivmin,
      int nsplit,
      int[] isplit,
      int isplitOffset,
      intW m,
      double[] w,
      int wOffset,
      double[] werr,
      int werrOffset,
      doubleW wl,
      doubleW wu,
      int[] iblock,
      int iblockOffset,
      int[] indexw,
      int indexwOffset,
      double[] work,
      int workOffset,
      int[] iwork,
      int iworkOffset,
      intW info) {
    int[] padded = pad(iblock, iblockOffset, n);
    Dlarrd.dlarrd(
        range,
        order,
        n,
        vl,
        vu,
        il,
        iu,
        gers,
        gersOffset,
        reltol,
        d,
        dOffset,
        e,
        eOffset,
        e2,
        e2Offset,
        pivmin,
        nsplit,
        isplit,
        isplitOffset,
        m,
        w,
        wOffset,
        werr,
        werrOffset,
        wl,
        wu,
        padded,
        1,
        indexw,
        indexwOffset,
        work,
        workOffset,
        iwork,
        iworkOffset,
        info);
    unpad(padded, iblock, iblockOffset);
  }

  /**
   * At order 1 the original returns the band's first element, though upper storage ends with it.
   */
  public static void dsbevd(
      String jobz,
      String uplo,
      int n,
      int kd,
      double[] ab,
      int abOffset,
      int ldab,
      double[] w,
      int wOffset,
      double[] z,
      int zOffset,
      int ldz,
      double[] work,
      int workOffset,
      int lwork,
      int[] iwork,
      int iworkOffset,
      int liwork,
      intW info) {
    int skipped = n == 1 && Flags.letter(uplo) == 'U' ? kd : 0;
    Dsbevd.dsbevd(
        jobz,
        uplo,
        n,
        kd - skipped,
        ab,
        abOffset + skipped,
        ldab,
        w,
        wOffset,
        z,
        zOffset,
        ldz,
        work,
        workOffset,
        lwork,
        iwork,
        iworkOffset,
        liwork,
        info);
  }

  /** With NaN for its threshold, the original goes on to index by a pivot that it never found. */
  public static void dlaln2(
      boolean ltrans,
      int na,
      int nw,
      double smin,
      double ca,
      double[] a,
      int aOffset,
      int lda,
      double d1,
      double d2,
      double[] b,
      int bOffset,
      int ldb,
      double wr,
      double wi,
      double[] x,
      int xOffset,
      int ldx,
      doubleW scale,
      doubleW xnorm,
      intW info) {
    Dlaln2.dlaln2(
        ltrans,
        na,
        nw,
        Double.isNaN(smin) ? 0 : smin,
        ca,
        a,
        aOffset,
        lda,
        d1,
        d2,
        b,
        bOffset,
        ldb,
        wr,
        wi,
        x,
        xOffset,
        ldx,
        scale,
        xnorm,
        info);
  }

  private static boolean isFinite(double[] array, int offset, int n) {
    return DoubleNonFinite.isWithin(Double.MAX_VALUE, array, offset, Region.reused().row(n));
  }

  private static int[] pad(int[] array, int offset, int n) {
    int[] padded = new int[n + 1];
    if (n > 0) {
      System.arraycopy(array, offset, padded, 1, n);
    }
    return padded;
  }

  private static void unpad(int[] padded, int[] array, int offset) {
    if (padded.length > 1) {
      System.arraycopy(padded, 1, array, offset, padded.length - 1);
    }
  }
}
