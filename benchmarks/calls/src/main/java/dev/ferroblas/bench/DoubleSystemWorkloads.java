package dev.ferroblas.bench;

import org.netlib.util.doubleW;

/** Dense linear systems: factors, solves, inverses and condition numbers. */
final class DoubleSystemWorkloads extends DoubleWorkloads {
  private final doubleW rcond = new doubleW(0);

  DoubleSystemWorkloads(CallShape call, Netlib netlib) {
    super(call, netlib);
  }

  @Override
  Runnable prepare(int n) {
    if (isAmong("getrf")) {
      return getrf(n, call.size(1));
    } else if (isAmong("gesv|getrs|getri|gecon|laswp")) {
      return general(n, call.sides(1));
    } else if (isAmong("po(sv|trf|trs|tri|con)|tr(trs|tri)|sysv")) {
      return full(call.flag(0, "U"), n, call.sides(1));
    } else if (isAmong("pp(sv|trf|trs|tri|con)|tptrs|spsv")) {
      return packed(call.flag(0, "U"), n, call.sides(1));
    }
    return isAmong("lamch") ? () -> result = lapack.dlamch("S") : null;
  }

  private Runnable getrf(int m, int n) {
    double[] matrix = random(m * n);
    double[] a = random(m * n);
    int[] pivots = new int[Math.min(m, n)];
    return () -> lapack.dgetrf(m, n, restore(a, matrix), m, pivots, info);
  }

  private Runnable general(int n, int sides) {
    double[] matrix = random(n * n);
    double[] a = random(n * n);
    double[] rhs = random(n * sides);
    double[] b = random(n * sides);
    int[] pivots = new int[n];
    if (call.routine.equals("gesv")) {
      return () -> lapack.dgesv(n, sides, restore(a, matrix), n, pivots, restore(b, rhs), n, info);
    }
    lapack.dgetrf(n, n, matrix, n, pivots, info);
    String trans = call.flag(0, "N");
    double[] work = new double[4 * n];
    int[] iwork = new int[n];
    switch (call.routine) {
      case "getrs":
        return () -> lapack.dgetrs(trans, n, sides, matrix, n, pivots, restore(b, rhs), n, info);
      case "getri":
        if (n > Draws.LARGEST_ORDER) {
          return withWorkspace(
              (best, length) ->
                  lapack.dgetri(n, restore(a, matrix), n, pivots, best, length, info));
        }
        // The least workspace, as Breeze passes. The libraries then run unblocked code.
        return () -> lapack.dgetri(n, restore(a, matrix), n, pivots, work, n, info);
      case "gecon":
        return () -> lapack.dgecon("1", n, matrix, n, n, rcond, work, iwork, info);
      default:
        return () -> lapack.dlaswp(sides, b, n, 1, n, pivots, 1);
    }
  }

  private Runnable full(String uplo, int n, int sides) {
    String trans = call.flag(1, "N");
    double[] matrix = call.routine.equals("sysv") ? random(n * n) : heavy(n);
    double[] a = random(n * n);
    double[] rhs = random(n * sides);
    double[] b = random(n * sides);
    double[] work = new double[3 * n];
    int[] iwork = new int[n];
    switch (call.routine) {
      case "posv":
        return () -> lapack.dposv(uplo, n, sides, restore(a, matrix), n, restore(b, rhs), n, info);
      case "potrf":
        return () -> lapack.dpotrf(uplo, n, restore(a, matrix), n, info);
      case "potrs":
        return () -> lapack.dpotrs(uplo, n, sides, matrix, n, restore(b, rhs), n, info);
      case "potri":
        return () -> lapack.dpotri(uplo, n, restore(a, matrix), n, info);
      case "pocon":
        return () -> lapack.dpocon(uplo, n, matrix, n, n, rcond, work, iwork, info);
      case "trtri":
        return () -> lapack.dtrtri(uplo, "N", n, restore(a, matrix), n, info);
      case "trtrs":
        return () -> lapack.dtrtrs(uplo, trans, "N", n, sides, matrix, n, restore(b, rhs), n, info);
      default:
        return withWorkspace(
            (best, length) ->
                lapack.dsysv(
                    uplo,
                    n,
                    sides,
                    restore(a, matrix),
                    n,
                    iwork,
                    restore(b, rhs),
                    n,
                    best,
                    length,
                    info));
    }
  }

  private Runnable packed(String uplo, int n, int sides) {
    String trans = call.flag(1, "N");
    double[] matrix = call.routine.equals("spsv") ? random(n * (n + 1) / 2) : heavyPacked(uplo, n);
    double[] a = random(matrix.length);
    double[] rhs = random(n * sides);
    double[] b = random(n * sides);
    double[] work = new double[3 * n];
    int[] iwork = new int[n];
    switch (call.routine) {
      case "ppsv":
        return () -> lapack.dppsv(uplo, n, sides, restore(a, matrix), restore(b, rhs), n, info);
      case "pptrf":
        return () -> lapack.dpptrf(uplo, n, restore(a, matrix), info);
      case "pptrs":
        return () -> lapack.dpptrs(uplo, n, sides, matrix, restore(b, rhs), n, info);
      case "pptri":
        return () -> lapack.dpptri(uplo, n, restore(a, matrix), info);
      case "ppcon":
        return () -> lapack.dppcon(uplo, n, matrix, n, rcond, work, iwork, info);
      case "tptrs":
        return () -> lapack.dtptrs(uplo, trans, "N", n, sides, matrix, restore(b, rhs), n, info);
      default:
        return () ->
            lapack.dspsv(uplo, n, sides, restore(a, matrix), iwork, restore(b, rhs), n, info);
    }
  }
}
