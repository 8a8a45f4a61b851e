package dev.ferroblas.bench;

import dev.ludovic.netlib.blas.BLAS;
import dev.ludovic.netlib.lapack.LAPACK;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.netlib.util.intW;

/**
 * Sets up each routine's operands so that repeating it leaves them finite and normal. A
 * factorisation first restores its input. The build derives the other precision from this file.
 */
final class DoubleWorkloads {
  private static final double ONE = 1;
  private static final double SMALL = ONE / 1_000_000;

  private final Call call;
  private final BLAS blas;
  private final LAPACK lapack;
  private final Random random = new Random(1);
  private final List<double[]> operands = new ArrayList<>();
  private final intW info = new intW(0);

  DoubleWorkloads(Call call, BLAS blas, LAPACK lapack) {
    this.call = call;
    this.blas = blas;
    this.lapack = lapack;
  }

  Workload build() {
    int n = call.size(0);
    switch (call.routine) {
      case "dot":
      case "nrm2":
      case "asum":
      case "axpy":
      case "scal":
      case "copy":
        return level1(n, random(n), random(n));
      case "gemv":
      case "ger":
        return general(n, call.size(1));
      case "syr":
      case "symv":
      case "spr":
      case "spmv":
        return symmetric(call.flag(0, "U"), n, random(n), random(n));
      case "gemm":
        return gemm(call.flag(0, "N"), call.flag(1, "N"), n, call.size(1), call.size(2));
      case "pptrf":
      case "pptrs":
      case "ppsv":
      case "pptri":
        return packedCholesky(call.flag(0, "U"), n);
      case "getrf":
      case "gesv":
      case "potrf":
      case "syev":
        return square(n);
      case "gesdd":
        return gesdd(call.flag(0, "A"), n, call.size(1));
      default:
        throw new IllegalArgumentException("there is no benchmark of " + call.routine);
    }
  }

  private Workload level1(int n, double[] x, double[] y) {
    switch (call.routine) {
      case "dot":
        return new Workload(() -> blas.ddot(n, x, 1, y, 1), this::check);
      case "nrm2":
        return new Workload(() -> blas.dnrm2(n, x, 1), this::check);
      case "asum":
        return new Workload(() -> blas.dasum(n, x, 1), this::check);
      case "axpy":
        return of(() -> blas.daxpy(n, SMALL, x, 1, y, 1));
      case "scal":
        return of(() -> blas.dscal(n, -1, x, 1));
      default:
        return of(() -> blas.dcopy(n, x, 1, y, 1));
    }
  }

  private Workload general(int m, int n) {
    String trans = call.flag(0, "N");
    double[] a = random(m * n);
    double[] x = random(Math.max(m, n));
    double[] y = random(Math.max(m, n));
    return call.routine.equals("ger")
        ? of(() -> blas.dger(m, n, SMALL, x, 1, y, 1, a, m))
        : of(() -> blas.dgemv(trans, m, n, 1, a, m, x, 1, 0, y, 1));
  }

  private Workload symmetric(String uplo, int n, double[] x, double[] y) {
    double[] a = random(call.routine.startsWith("sp") ? n * (n + 1) / 2 : n * n);
    switch (call.routine) {
      case "syr":
        return of(() -> blas.dsyr(uplo, n, SMALL, x, 1, a, n));
      case "symv":
        return of(() -> blas.dsymv(uplo, n, 1, a, n, x, 1, 0, y, 1));
      case "spr":
        return of(() -> blas.dspr(uplo, n, SMALL, x, 1, a));
      default:
        return of(() -> blas.dspmv(uplo, n, 1, a, x, 1, 0, y, 1));
    }
  }

  private Workload gemm(String transa, String transb, int m, int n, int k) {
    double[] a = random(m * k);
    double[] b = random(k * n);
    double[] c = random(m * n);
    int lda = transa.equals("N") ? m : k;
    int ldb = transb.equals("N") ? k : n;
    return of(() -> blas.dgemm(transa, transb, m, n, k, 1, a, lda, b, ldb, 0, c, m));
  }

  private Workload packedCholesky(String uplo, int n) {
    // With a heavy diagonal this serves as a positive definite matrix and as a Cholesky factor.
    double[] matrix = random(n * (n + 1) / 2);
    for (int j = 0; j < n; j++) {
      matrix[uplo.equals("U") ? j * (j + 3) / 2 : j * (2 * n - j + 1) / 2] += n;
    }
    double[] rhs = random(n);
    double[] a = random(matrix.length);
    double[] b = random(n);
    switch (call.routine) {
      case "pptrf":
        return of(() -> lapack.dpptrf(uplo, n, restore(a, matrix), info));
      case "pptrs":
        return of(() -> lapack.dpptrs(uplo, n, 1, matrix, restore(b, rhs), n, info));
      case "ppsv":
        return of(() -> lapack.dppsv(uplo, n, 1, restore(a, matrix), restore(b, rhs), n, info));
      default:
        return of(() -> lapack.dpptri(uplo, n, restore(a, matrix), info));
    }
  }

  private Workload square(int n) {
    double[] matrix = random(n * n);
    double[] rhs = random(n);
    double[] a = random(n * n);
    double[] b = random(n);
    int[] pivots = new int[n];
    switch (call.routine) {
      case "getrf":
        return of(() -> lapack.dgetrf(n, n, restore(a, matrix), n, pivots, info));
      case "gesv":
        return of(
            () -> lapack.dgesv(n, 1, restore(a, matrix), n, pivots, restore(b, rhs), n, info));
      case "potrf":
        for (int j = 0; j < n; j++) {
          matrix[j + j * n] += n;
        }
        String half = call.flag(0, "L");
        return of(() -> lapack.dpotrf(half, n, restore(a, matrix), n, info));
      default:
        String jobz = call.flag(0, "V");
        String uplo = call.flag(1, "U");
        // The least workspace, as Breeze passes.
        double[] work = new double[3 * n - 1];
        return of(
            () -> lapack.dsyev(jobz, uplo, n, restore(a, matrix), n, b, work, work.length, info));
    }
  }

  private Workload gesdd(String jobz, int m, int n) {
    int least = Math.min(m, n);
    double[] matrix = random(m * n);
    double[] a = new double[m * n];
    double[] s = random(least);
    double[] u = random(m * m);
    double[] vt = random(n * n);
    double[] work =
        new double[3 * least * least + Math.max(Math.max(m, n), 4 * least * (least + 1))];
    int[] iwork = new int[8 * least];
    return of(
        () ->
            lapack.dgesdd(
                jobz, m, n, restore(a, matrix), m, s, u, m, vt, n, work, work.length, iwork, info));
  }

  private Workload of(Runnable routine) {
    return new Workload(routine, this::check);
  }

  private double[] random(int length) {
    double[] values = new double[length];
    for (int i = 0; i < length; i++) {
      values[i] = 2 * random.nextDouble() - 1;
    }
    operands.add(values);
    return values;
  }

  private static double[] restore(double[] array, double[] original) {
    System.arraycopy(original, 0, array, 0, original.length);
    return array;
  }

  private void check() {
    if (info.val != 0) {
      throw new IllegalStateException(call.routine + " failed with info = " + info.val);
    }
    for (double[] operand : operands) {
      for (double value : operand) {
        if (!Double.isFinite(value) || (value != 0 && Math.abs(value) < Double.MIN_NORMAL)) {
          throw new IllegalStateException(call.routine + " left " + value + " in an operand");
        }
      }
    }
  }
}
