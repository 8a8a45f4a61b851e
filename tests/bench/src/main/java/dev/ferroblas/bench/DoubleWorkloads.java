package dev.ferroblas.bench;

import dev.ludovic.netlib.blas.BLAS;
import dev.ludovic.netlib.lapack.LAPACK;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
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
      case "swap":
      case "rot":
      case "amax":
        return level1(n, random(n), random(n));
      case "gemv":
      case "ger":
        return general(n, call.size(1));
      case "syr":
      case "syr2":
      case "symv":
      case "sbmv":
      case "spr":
      case "spr2":
      case "spmv":
        return symmetric(call.flag(0, "U"), n, random(n), random(n));
      case "gemm":
        return gemm(call.flag(0, "N"), call.flag(1, "N"), n, call.size(1), call.size(2));
      case "syrk":
      case "syr2k":
        return rankUpdate(call.flag(0, "U"), n, call.size(1));
      case "trsv":
      case "trmv":
      case "tpsv":
      case "tpmv":
      case "trsm":
      case "trmm":
      case "potrs":
      case "posv":
      case "getrs":
        return triangular(call.flag(0, "U"), n, call.size(1));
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
      case "swap":
        return of(() -> blas.dswap(n, x, 1, y, 1));
      case "rot":
        return of(() -> blas.drot(n, x, 1, y, 1, 0, 1));
      case "amax":
        return new Workload(() -> blas.idamax(n, x, 1), this::check);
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
      case "sbmv":
        return of(() -> blas.dsbmv(uplo, n, n / 2, 1, a, n, x, 1, 0, y, 1));
      case "syr2":
        return of(() -> blas.dsyr2(uplo, n, SMALL, x, 1, y, 1, a, n));
      case "spr2":
        return of(() -> blas.dspr2(uplo, n, SMALL, x, 1, y, 1, a));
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

  private Workload rankUpdate(String uplo, int n, int k) {
    double[] a = random(n * k);
    double[] b = random(n * k);
    double[] c = random(n * n);
    return call.routine.equals("syrk")
        ? of(() -> blas.dsyrk(uplo, "N", n, k, 1, a, n, 0, c, n))
        : of(() -> blas.dsyr2k(uplo, "N", n, k, 1, a, n, b, n, 0, c, n));
  }

  /** Level 2 takes one right-hand side, and the others that many. */
  private Workload triangular(String uplo, int n, int sides) {
    boolean level2 = call.routine.matches("t...") && call.routine.endsWith("v");
    double[] a =
        call.routine.startsWith("tp") ? heavyPacked(uplo, n) : weighDiagonal(random(n * n), n);
    double[] rhs = random(level2 ? n : n * sides);
    double[] b = random(rhs.length);
    switch (call.routine) {
      case "trsv":
        return of(() -> blas.dtrsv(uplo, "N", "N", n, a, n, restore(b, rhs), 1));
      case "trmv":
        return of(() -> blas.dtrmv(uplo, "N", "N", n, a, n, restore(b, rhs), 1));
      case "tpsv":
        return of(() -> blas.dtpsv(uplo, "N", "N", n, a, restore(b, rhs), 1));
      case "tpmv":
        return of(() -> blas.dtpmv(uplo, "N", "N", n, a, restore(b, rhs), 1));
      case "trsm":
        return of(() -> blas.dtrsm("L", uplo, "N", "N", n, sides, 1, a, n, restore(b, rhs), n));
      case "trmm":
        return of(() -> blas.dtrmm("L", uplo, "N", "N", n, sides, 1, a, n, restore(b, rhs), n));
      case "potrs":
        return of(() -> lapack.dpotrs(uplo, n, sides, a, n, restore(b, rhs), n, info));
      case "posv":
        double[] factor = random(n * n);
        return of(
            () -> lapack.dposv(uplo, n, sides, restore(factor, a), n, restore(b, rhs), n, info));
      default:
        int[] unpivoted = IntStream.rangeClosed(1, n).toArray();
        return of(() -> lapack.dgetrs("N", n, sides, a, n, unpivoted, restore(b, rhs), n, info));
    }
  }

  private Workload packedCholesky(String uplo, int n) {
    double[] matrix = heavyPacked(uplo, n);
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
        weighDiagonal(matrix, n);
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

  /** With a heavy diagonal, a matrix serves as positive definite and as a triangular factor. */
  private static double[] weighDiagonal(double[] matrix, int n) {
    for (int j = 0; j < n; j++) {
      matrix[j + j * n] += n;
    }
    return matrix;
  }

  private double[] heavyPacked(String uplo, int n) {
    double[] matrix = random(n * (n + 1) / 2);
    for (int j = 0; j < n; j++) {
      matrix[uplo.equals("U") ? j * (j + 3) / 2 : j * (2 * n - j + 1) / 2] += n;
    }
    return matrix;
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
