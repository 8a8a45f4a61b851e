package dev.ferroblas.bench;

import org.netlib.util.doubleW;

/** Banded and tridiagonal systems. */
final class DoubleBandWorkloads extends DoubleWorkloads {
  private final doubleW rcond = new doubleW(0);

  DoubleBandWorkloads(CallShape call, Netlib netlib) {
    super(call, netlib);
  }

  @Override
  Runnable prepare(int n) {
    if (isAmong("gb(sv|trf|trs|con)")) {
      return general(n, call.diagonals(), call.sides(2));
    } else if (isAmong("pb(sv|trf|trs|con)|tbtrs")) {
      return oneTriangle(call.flag(0, "U"), n, call.diagonals(), call.sides(2));
    }
    return isAmong("[gp]tsv") ? tridiagonal(n, call.sides(1)) : null;
  }

  private Runnable general(int n, int k, int sides) {
    int ld = 3 * k + 1;
    double[] matrix = random(ld * n);
    double[] a = random(ld * n);
    double[] rhs = random(n * sides);
    double[] b = random(n * sides);
    int[] pivots = new int[n];
    if (call.routine.equals("gbsv")) {
      return () ->
          lapack.dgbsv(n, k, k, sides, restore(a, matrix), ld, pivots, restore(b, rhs), n, info);
    } else if (call.routine.equals("gbtrf")) {
      return () -> lapack.dgbtrf(n, n, k, k, restore(a, matrix), ld, pivots, info);
    }
    lapack.dgbtrf(n, n, k, k, matrix, ld, pivots, info);
    String trans = call.flag(0, "N");
    double[] work = new double[3 * n];
    int[] iwork = new int[n];
    return call.routine.equals("gbtrs")
        ? () -> lapack.dgbtrs(trans, n, k, k, sides, matrix, ld, pivots, restore(b, rhs), n, info)
        : () -> lapack.dgbcon("1", n, k, k, matrix, ld, pivots, k, rcond, work, iwork, info);
  }

  private Runnable oneTriangle(String uplo, int n, int k, int sides) {
    String trans = call.flag(1, "N");
    double[] matrix = heavyBand(uplo, n, k);
    double[] a = random(matrix.length);
    double[] rhs = random(n * sides);
    double[] b = random(n * sides);
    double[] work = new double[3 * n];
    int[] iwork = new int[n];
    switch (call.routine) {
      case "pbsv":
        return () ->
            lapack.dpbsv(uplo, n, k, sides, restore(a, matrix), k + 1, restore(b, rhs), n, info);
      case "pbtrf":
        return () -> lapack.dpbtrf(uplo, n, k, restore(a, matrix), k + 1, info);
      case "pbtrs":
        return () -> lapack.dpbtrs(uplo, n, k, sides, matrix, k + 1, restore(b, rhs), n, info);
      case "pbcon":
        return () -> lapack.dpbcon(uplo, n, k, matrix, k + 1, k, rcond, work, iwork, info);
      default:
        return () ->
            lapack.dtbtrs(uplo, trans, "N", n, k, sides, matrix, k + 1, restore(b, rhs), n, info);
    }
  }

  private Runnable tridiagonal(int n, int sides) {
    boolean general = call.routine.equals("gtsv");
    double[] diagonals = random(3 * n);
    for (int i = 0; i < n && !general; i++) {
      diagonals[i] += 4;
    }
    double[] a = random(3 * n);
    double[] rhs = random(n * sides);
    double[] b = random(n * sides);
    return general
        ? () ->
            lapack.dgtsv(
                n, sides, restore(a, diagonals), n, a, 0, a, 2 * n, restore(b, rhs), 0, n, info)
        : () -> lapack.dptsv(n, sides, restore(a, diagonals), 0, a, n, restore(b, rhs), 0, n, info);
  }
}
