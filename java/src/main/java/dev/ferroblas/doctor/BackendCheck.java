package dev.ferroblas.doctor;

import dev.ferroblas.routines.Blas;
import java.util.Random;

/** Checks and times the chosen backend, with calls that need no F2J on the class path. */
final class BackendCheck {
  /** Small enough for Java, then for our kernels, then large enough for the library. */
  private static final int[] CHECKED_ORDERS = {2, 13, 301};

  private static final int LARGEST_ORDER = 8192;

  /** Of a larger product only this many rows and columns are checked, spread evenly. */
  private static final int CHECKED_ROWS = 301;

  private static final long TIMING_NANOS = 300_000_000;
  private static final double FLOPS_PER_SAMPLE = 1e7;

  private BackendCheck() {}

  /**
   * The first wrong result or exception, or null.
   *
   * @param offloadedFrom the least order that goes to a GPU, or -1
   */
  static String findFault(long offloadedFrom) {
    try {
      for (int order : CHECKED_ORDERS) {
        checkDgemm(order);
        checkDdot(order * order);
      }
      long bytes = 3L * Double.BYTES * offloadedFrom * offloadedFrom;
      if (offloadedFrom > 0
          && offloadedFrom <= LARGEST_ORDER
          && bytes < Runtime.getRuntime().maxMemory() / 2) {
        checkDgemm((int) offloadedFrom);
      }
      return null;
    } catch (RuntimeException e) {
      return String.valueOf(e.getMessage());
    }
  }

  /** The best of the samples that fit into a fraction of a second. */
  static double dgemmGflops(int n) {
    double[] a = smallIntegers(n * n, 1);
    double[] b = smallIntegers(n * n, 2);
    double[] c = new double[n * n];
    double flops = 2.0 * n * n * n;
    int calls = (int) Math.ceil(FLOPS_PER_SAMPLE / flops);
    long best = Long.MAX_VALUE;
    long begin = System.nanoTime();
    do {
      long start = System.nanoTime();
      for (int call = 0; call < calls; call++) {
        multiply(n, a, b, c);
      }
      best = Math.min(best, Math.max(1, System.nanoTime() - start));
    } while (System.nanoTime() - begin < TIMING_NANOS);
    return flops * calls / best;
  }

  private static void checkDgemm(int n) {
    double[] a = smallIntegers(n * n, 1);
    double[] b = smallIntegers(n * n, 2);
    double[] c = new double[n * n];
    multiply(n, a, b, c);
    int step = (n + CHECKED_ROWS - 1) / CHECKED_ROWS;
    for (int column = 0; column < n; column += step) {
      for (int row = 0; row < n; row += step) {
        expect("dgemm", n, dot(n, a, row, n, b, column * n), c[row + column * n]);
      }
    }
  }

  private static void checkDdot(int n) {
    double[] x = smallIntegers(n, 1);
    double[] y = smallIntegers(n, 2);
    expect("ddot", n, dot(n, x, 0, 1, y, 0), Blas.ddot(n, x, 0, 1, y, 0, 1));
  }

  private static void multiply(int n, double[] a, double[] b, double[] c) {
    Blas.dgemm("N", "N", n, n, n, 1, a, 0, n, b, 0, n, 0, c, 0, n);
  }

  private static double dot(int n, double[] x, int xStart, int xStride, double[] y, int yStart) {
    double sum = 0;
    for (int i = 0; i < n; i++) {
      sum += x[xStart + i * xStride] * y[yStart + i];
    }
    return sum;
  }

  private static void expect(String routine, int n, double right, double actual) {
    if (actual != right) {
      throw new ArithmeticException(
          routine + " of size " + n + " gave " + actual + " for " + right);
    }
  }

  /** Their sums are exact in any order, so the check needs no tolerance. */
  private static double[] smallIntegers(int count, long seed) {
    return new Random(seed).ints(count, -8, 9).asDoubleStream().toArray();
  }
}
