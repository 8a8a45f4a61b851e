package dev.ferroblas.kernels;

/** Vector routines: the choice of a loop. Each index is that of the first element visited. */
final class DoubleLevel1 {
  /** Static and final, so that the JIT compiler binds and inlines its methods. */
  static final DoubleLoops LOOPS = VectorSupport.best(DoubleLoops.class, new DoubleLoops());

  static final double ONE = 1;

  /** From here up, what the squares lost to underflow is below the sum's rounding error. */
  private static final double LEAST_SAFE_SUM = Double.MIN_NORMAL / Math.ulp(ONE);

  private DoubleLevel1() {}

  static double dot(int n, double[] x, int ix, int incx, double[] y, int iy, int incy) {
    if (incx != 1 || incy != 1) {
      return DoubleStrided.dot(n, x, ix, incx, y, iy, incy);
    }
    return n < DoubleShortLoops.LIMIT
        ? DoubleShortLoops.dot(n, x, ix, y, iy)
        : LOOPS.dot(n, x, ix, y, iy);
  }

  static void axpy(
      int n, double alpha, double[] x, int ix, int incx, double[] y, int iy, int incy) {
    if (incx != 1 || incy != 1) {
      DoubleStrided.axpy(n, alpha, x, ix, incx, y, iy, incy);
    } else if (n < DoubleShortLoops.LIMIT) {
      DoubleShortLoops.axpy(n, alpha, x, ix, y, iy);
    } else {
      LOOPS.axpy(n, alpha, x, ix, y, iy);
    }
  }

  static void scal(int n, double alpha, double[] x, int ix, int incx) {
    if (incx == 1) {
      LOOPS.scal(n, alpha, x, ix);
    } else {
      DoubleStrided.scal(n, alpha, x, ix, incx);
    }
  }

  /** A zero beta overwrites y, which may hold NaN. */
  static void applyBeta(int n, double beta, double[] y, int iy, int incy) {
    if (beta == 0) {
      DoubleStrided.clear(n, y, iy, incy);
    } else if (beta != 1) {
      scal(n, beta, y, iy, incy);
    }
  }

  static void copy(int n, double[] x, int ix, int incx, double[] y, int iy, int incy) {
    if (incx == 1 && incy == 1) {
      System.arraycopy(x, ix, y, iy, n);
    } else {
      DoubleStrided.copy(n, x, ix, incx, y, iy, incy);
    }
  }

  static double asum(int n, double[] x, int ix, int incx) {
    return incx == 1 ? LOOPS.asum(n, x, ix) : DoubleStrided.asum(n, x, ix, incx);
  }

  static double nrm2(int n, double[] x, int ix, int incx) {
    double sum = dot(n, x, ix, incx, x, ix, incx);
    return sum >= LEAST_SAFE_SUM && sum <= Double.MAX_VALUE
        ? Scalars.sqrt(sum)
        : DoubleStrided.scaledNorm(n, x, ix, incx);
  }
}
