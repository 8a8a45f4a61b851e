package dev.ferroblas.kernels;

/** Plain loops for any stride. Each index is that of the first element visited. */
final class DoubleStrided {
  private DoubleStrided() {}

  static double dot(int n, double[] x, int ix, int incx, double[] y, int iy, int incy) {
    double even = 0;
    double odd = 0;
    for (int i = 1; i < n; i += 2) {
      even += x[ix + (i - 1) * incx] * y[iy + (i - 1) * incy];
      odd += x[ix + i * incx] * y[iy + i * incy];
    }
    if ((n & 1) != 0) {
      even += x[ix + (n - 1) * incx] * y[iy + (n - 1) * incy];
    }
    return even + odd;
  }

  static double asum(int n, double[] x, int ix, int incx) {
    double sum = 0;
    for (int i = 0; i < n; i++) {
      sum += Math.abs(x[ix + i * incx]);
    }
    return sum;
  }

  /** Counts from 1. NaN wins only in first place, where F2J's own loop restarts at each. */
  static int iamax(int n, double[] x, int ix, int incx) {
    int best = 0;
    double largest = Math.abs(x[ix]);
    for (int i = 1; i < n; i++) {
      double magnitude = Math.abs(x[ix + i * incx]);
      if (magnitude > largest) {
        best = i;
        largest = magnitude;
      }
    }
    return best + 1;
  }

  /** An element that is in both vectors gets y's value, as in netlib's Java code. */
  static void rot(
      int n, double[] x, int ix, int incx, double[] y, int iy, int incy, double c, double s) {
    for (int i = 0; i < n; i++) {
      double oldX = x[ix + i * incx];
      double oldY = y[iy + i * incy];
      x[ix + i * incx] = c * oldX + s * oldY;
      y[iy + i * incy] = c * oldY - s * oldX;
    }
  }

  static void axpy(
      int n, double alpha, double[] x, int ix, int incx, double[] y, int iy, int incy) {
    for (int i = 0; i < n; i++) {
      y[iy + i * incy] += alpha * x[ix + i * incx];
    }
  }

  static void copy(int n, double[] x, int ix, int incx, double[] y, int iy, int incy) {
    for (int i = 0; i < n; i++) {
      y[iy + i * incy] = x[ix + i * incx];
    }
  }

  static void scal(int n, double alpha, double[] x, int ix, int incx) {
    for (int i = 0; i < n; i++) {
      x[ix + i * incx] *= alpha;
    }
  }

  static void clear(int n, double[] x, int ix, int incx) {
    for (int i = 0; i < n; i++) {
      x[ix + i * incx] = 0;
    }
  }

  /** The Euclidean norm of elements whose squares overflow or underflow. */
  static double scaledNorm(int n, double[] x, int ix, int incx) {
    double largest = 0;
    for (int i = 0; i < n; i++) {
      largest = Math.max(largest, Math.abs(x[ix + i * incx]));
    }
    if (largest == 0 || !Double.isFinite(largest)) {
      return largest;
    }
    // A power of two, so that scaling rounds nothing.
    double scale = Math.scalb(DoubleLevel1.ONE, -Math.getExponent(largest));
    double sum = 0;
    for (int i = 0; i < n; i++) {
      double scaled = scale * x[ix + i * incx];
      sum += scaled * scaled;
    }
    return Scalars.sqrt(sum) / scale;
  }
}
