package dev.ferroblas.bench;

/** Products of vectors and matrices. */
final class DoubleBlasWorkloads extends DoubleWorkloads {
  private static final double SMALL = ONE / 1_000_000;

  DoubleBlasWorkloads(CallShape call, Netlib netlib) {
    super(call, netlib);
  }

  @Override
  Runnable prepare(int n) {
    String uplo = call.flag(0, "U");
    if (isAmong("dot|nrm2|asum|axpy|scal|copy|swap|rot|amax")) {
      return level1(n, random(n), random(n));
    } else if (isAmong("gemv|ger")) {
      return general(n, call.size(1));
    } else if (isAmong("s[yp](r|r2|mv)")) {
      return symmetric(uplo, n, random(n), random(n));
    } else if (isAmong("[gst]bmv")) {
      return banded(n, call.diagonals(), random(n), random(n));
    } else if (isAmong("t[rp](sv|mv)|tr[sm]m")) {
      return triangular(uplo, call.flag(1, "N"), n, call.routine.endsWith("v") ? 1 : call.size(1));
    } else if (isAmong("syrk|syr2k|symm")) {
      return symmetricLevel3(uplo, call.flag(1, "N"), n, call.size(1));
    }
    return isAmong("gemm")
        ? gemm(call.flag(0, "N"), call.flag(1, "N"), n, call.size(1), call.size(2))
        : null;
  }

  private Runnable level1(int n, double[] x, double[] y) {
    switch (call.routine) {
      case "dot":
        return () -> result = blas.ddot(n, x, 1, y, 1);
      case "nrm2":
        return () -> result = blas.dnrm2(n, x, 1);
      case "asum":
        return () -> result = blas.dasum(n, x, 1);
      case "axpy":
        return () -> blas.daxpy(n, SMALL, x, 1, y, 1);
      case "scal":
        return () -> blas.dscal(n, -1, x, 1);
      case "swap":
        return () -> blas.dswap(n, x, 1, y, 1);
      case "rot":
        return () -> blas.drot(n, x, 1, y, 1, 0, 1);
      case "amax":
        return () -> result = blas.idamax(n, x, 1);
      default:
        return () -> blas.dcopy(n, x, 1, y, 1);
    }
  }

  private Runnable general(int m, int n) {
    String trans = call.flag(0, "N");
    double[] a = random(m * n);
    double[] x = random(Math.max(m, n));
    double[] y = random(Math.max(m, n));
    return call.routine.equals("ger")
        ? () -> blas.dger(m, n, SMALL, x, 1, y, 1, a, m)
        : () -> blas.dgemv(trans, m, n, 1, a, m, x, 1, 0, y, 1);
  }

  private Runnable symmetric(String uplo, int n, double[] x, double[] y) {
    double[] a = random(call.routine.startsWith("sp") ? n * (n + 1) / 2 : n * n);
    switch (call.routine) {
      case "syr":
        return () -> blas.dsyr(uplo, n, SMALL, x, 1, a, n);
      case "symv":
        return () -> blas.dsymv(uplo, n, 1, a, n, x, 1, 0, y, 1);
      case "syr2":
        return () -> blas.dsyr2(uplo, n, SMALL, x, 1, y, 1, a, n);
      case "spr2":
        return () -> blas.dspr2(uplo, n, SMALL, x, 1, y, 1, a);
      case "spr":
        return () -> blas.dspr(uplo, n, SMALL, x, 1, a);
      default:
        return () -> blas.dspmv(uplo, n, 1, a, x, 1, 0, y, 1);
    }
  }

  private Runnable banded(int n, int k, double[] x, double[] y) {
    boolean general = call.routine.equals("gbmv");
    String first = call.flag(0, general ? "N" : "U");
    String trans = call.flag(1, "N");
    int lda = general ? 2 * k + 1 : k + 1;
    double[] a = random(lda * n);
    switch (call.routine) {
      case "gbmv":
        return () -> blas.dgbmv(first, n, n, k, k, 1, a, lda, x, 1, 0, y, 1);
      case "sbmv":
        return () -> blas.dsbmv(first, n, k, 1, a, lda, x, 1, 0, y, 1);
      default:
        return () -> blas.dtbmv(first, trans, "N", n, k, a, lda, restore(y, x), 1);
    }
  }

  private Runnable triangular(String uplo, String trans, int n, int sides) {
    double[] a = call.routine.startsWith("tp") ? heavyPacked(uplo, n) : heavy(n);
    double[] rhs = random(n * sides);
    double[] b = random(rhs.length);
    switch (call.routine) {
      case "trsv":
        return () -> blas.dtrsv(uplo, trans, "N", n, a, n, restore(b, rhs), 1);
      case "trmv":
        return () -> blas.dtrmv(uplo, trans, "N", n, a, n, restore(b, rhs), 1);
      case "tpsv":
        return () -> blas.dtpsv(uplo, trans, "N", n, a, restore(b, rhs), 1);
      case "tpmv":
        return () -> blas.dtpmv(uplo, trans, "N", n, a, restore(b, rhs), 1);
      case "trsm":
        return () -> blas.dtrsm("L", uplo, trans, "N", n, sides, 1, a, n, restore(b, rhs), n);
      default:
        return () -> blas.dtrmm("L", uplo, trans, "N", n, sides, 1, a, n, restore(b, rhs), n);
    }
  }

  private Runnable symmetricLevel3(String uplo, String trans, int n, int k) {
    double[] a = random(n * k);
    double[] b = random(n * k);
    double[] square = random(n * n);
    int ld = trans.equals("N") ? n : k;
    switch (call.routine) {
      case "syrk":
        return () -> blas.dsyrk(uplo, trans, n, k, 1, a, ld, 0, square, n);
      case "syr2k":
        return () -> blas.dsyr2k(uplo, trans, n, k, 1, a, ld, b, ld, 0, square, n);
      default:
        return () -> blas.dsymm("L", uplo, n, k, 1, square, n, a, n, 0, b, n);
    }
  }

  private Runnable gemm(String transa, String transb, int m, int n, int k) {
    double[] a = random(m * k);
    double[] b = random(k * n);
    double[] c = random(m * n);
    int lda = transa.equals("N") ? m : k;
    int ldb = transb.equals("N") ? k : n;
    return () -> blas.dgemm(transa, transb, m, n, k, 1, a, lda, b, ldb, 0, c, m);
  }
}
