package dev.ferroblas.kernels;

/** The arithmetic that both precisions share, or must spell differently. */
final class Scalars {
  private Scalars() {}

  /** Index of a vector's first element: BLAS stores a vector with a negative stride backwards. */
  static int first(int n, int offset, int inc) {
    return inc < 0 ? offset - (n - 1) * inc : offset;
  }

  static double sqrt(double value) {
    return Math.sqrt(value);
  }

  static float sqrt(float value) {
    return (float) Math.sqrt(value);
  }
}
