package dev.ferroblas.kernels;

/**
 * Contiguous vectors shorter than {@link #LIMIT}, in scalar code that inlines into any caller. A
 * call, or the set-up of an unrolled loop, would cost more than these few elements do.
 */
final class DoubleShortLoops {
  static final int LIMIT = 16;

  private DoubleShortLoops() {}

  static double dot(int n, double[] x, int ix, double[] y, int iy) {
    double sum = (n & 8) == 0 ? 0 : dotOfFour(x, ix, y, iy) + dotOfFour(x, ix + 4, y, iy + 4);
    if ((n & 4) != 0) {
      sum += dotOfFour(x, ix + (n & 8), y, iy + (n & 8));
    }
    if ((n & 2) != 0) {
      sum += dotOfTwo(x, ix + (n & 12), y, iy + (n & 12));
    }
    return (n & 1) == 0 ? sum : sum + x[ix + n - 1] * y[iy + n - 1];
  }

  private static double dotOfFour(double[] x, int ix, double[] y, int iy) {
    return dotOfTwo(x, ix, y, iy) + dotOfTwo(x, ix + 2, y, iy + 2);
  }

  private static double dotOfTwo(double[] x, int ix, double[] y, int iy) {
    return x[ix] * y[iy] + x[ix + 1] * y[iy + 1];
  }

  /** C2 leaves a loop that ends on {@code !=} as written. Unrolled, it is too large to inline. */
  static void axpy(int n, double alpha, double[] x, int ix, double[] y, int iy) {
    for (int i = 0; i != n; i++) {
      y[iy + i] += alpha * x[ix + i];
    }
  }
}
