package dev.ferroblas.kernels;

/** The contiguous loops that all routines are built from, in unrolled scalar code. */
class DoubleLoops {
  double dot(int n, double[] x, int ix, double[] y, int iy) {
    double s0 = 0;
    double s1 = 0;
    double s2 = 0;
    double s3 = 0;
    int body = n & -4;
    for (int i = 0; i < body; i += 4) {
      s0 += x[ix + i] * y[iy + i];
      s1 += x[ix + i + 1] * y[iy + i + 1];
      s2 += x[ix + i + 2] * y[iy + i + 2];
      s3 += x[ix + i + 3] * y[iy + i + 3];
    }
    return (s0 + s1) + (s2 + s3) + DoubleShortLoops.dot(n & 3, x, ix + body, y, iy + body);
  }

  double asum(int n, double[] x, int ix) {
    double s0 = 0;
    double s1 = 0;
    double s2 = 0;
    double s3 = 0;
    int body = n & -4;
    for (int i = 0; i < body; i += 4) {
      s0 += Math.abs(x[ix + i]);
      s1 += Math.abs(x[ix + i + 1]);
      s2 += Math.abs(x[ix + i + 2]);
      s3 += Math.abs(x[ix + i + 3]);
    }
    return (s0 + s1) + (s2 + s3) + DoubleStrided.asum(n & 3, x, ix + body, 1);
  }

  void axpy(int n, double alpha, double[] x, int ix, double[] y, int iy) {
    if (ix == iy) {
      // C2 vectorises a loop over two arrays only when they share the index.
      for (int i = ix; i < ix + n; i++) {
        y[i] += alpha * x[i];
      }
    } else {
      for (int i = 0; i < n; i++) {
        y[iy + i] += alpha * x[ix + i];
      }
    }
  }

  void scal(int n, double alpha, double[] x, int ix) {
    for (int i = ix; i < ix + n; i++) {
      x[i] *= alpha;
    }
  }

  /** Adds {@code alpha * x * y'} to a small matrix, but leaves a column whose factor is zero. */
  void addOuterProduct(
      int m,
      int n,
      double alpha,
      double[] x,
      int ix,
      double[] y,
      int iy,
      int incy,
      double[] a,
      int ia,
      int lda) {
    int paired = m & -2;
    for (int i = 0; i != paired; i += 2) {
      double upper = x[ix + i];
      double lower = x[ix + i + 1];
      for (int j = 0, at = ia + i, jy = iy; j != n; j++, at += lda, jy += incy) {
        if (y[jy] != 0) {
          double factor = alpha * y[jy];
          a[at] += factor * upper;
          a[at + 1] += factor * lower;
        }
      }
    }
    if (paired < m) {
      double last = x[ix + paired];
      for (int j = 0, at = ia + paired, jy = iy; j != n; j++, at += lda, jy += incy) {
        if (y[jy] != 0) {
          a[at] += alpha * y[jy] * last;
        }
      }
    }
  }

  /**
   * Adds what four columns of a symmetric matrix, laid out as in {@link #addFourColumns}, give to
   * {@code alpha * a * x}, as columns and as rows. Their own four elements of x and y lie {@code
   * own} from these rows'.
   */
  void addFourColumnsAndDots(
      int m,
      double alpha,
      double[] a,
      int ia,
      int lda,
      int growth,
      double[] x,
      int ix,
      double[] y,
      int iy,
      int own) {
    addFourColumns(
        m,
        alpha * x[ix + own],
        alpha * x[ix + own + 1],
        alpha * x[ix + own + 2],
        alpha * x[ix + own + 3],
        a,
        ia,
        lda,
        growth,
        y,
        iy);
    addFourDots(m, alpha, a, ia, lda, growth, x, ix, y, iy + own, 1);
  }

  /**
   * Adds four columns of a, weighted by t0 to t3, to y. The distance between columns starts at lda
   * and changes by {@code growth}, as it does in packed storage.
   */
  void addFourColumns(
      int m,
      double t0,
      double t1,
      double t2,
      double t3,
      double[] a,
      int ia,
      int lda,
      int growth,
      double[] y,
      int iy) {
    int a1 = ia + lda;
    int a2 = a1 + lda + growth;
    int a3 = a2 + lda + 2 * growth;
    for (int i = 0; i < m; i++) {
      y[iy + i] += (t0 * a[ia + i] + t1 * a[a1 + i]) + (t2 * a[a2 + i] + t3 * a[a3 + i]);
    }
  }

  /** Adds alpha times the dot products of four columns of a with x to four elements of y. */
  void addFourDots(
      int m,
      double alpha,
      double[] a,
      int ia,
      int lda,
      int growth,
      double[] x,
      int ix,
      double[] y,
      int iy,
      int incy) {
    double s0 = 0;
    double s1 = 0;
    double s2 = 0;
    double s3 = 0;
    int a1 = ia + lda;
    int a2 = a1 + lda + growth;
    int a3 = a2 + lda + 2 * growth;
    for (int i = 0; i < m; i++) {
      double xi = x[ix + i];
      s0 += xi * a[ia + i];
      s1 += xi * a[a1 + i];
      s2 += xi * a[a2 + i];
      s3 += xi * a[a3 + i];
    }
    y[iy] += alpha * s0;
    y[iy + incy] += alpha * s1;
    y[iy + 2 * incy] += alpha * s2;
    y[iy + 3 * incy] += alpha * s3;
  }

  /** {@code y = alpha * A * x + beta * y}, for a contiguous y. */
  void multiplyVector(
      int m,
      int n,
      double alpha,
      double[] a,
      int ia,
      int lda,
      double[] x,
      int ix,
      int incx,
      double beta,
      double[] y,
      int iy) {
    if (m < 4) {
      // With so few elements, the sums stay in registers.
      DoubleTiles.multiply(m, 1, n, alpha, a, ia, 1, lda, x, ix, incx, 0, beta, y, iy, 0);
      return;
    }
    DoubleLevel1.applyBeta(m, beta, y, iy, 1);
    int grouped = n & -4;
    for (int j = 0; j != grouped; j += 4, ix += 4 * incx) {
      addFourColumns(
          m,
          alpha * x[ix],
          alpha * x[ix + incx],
          alpha * x[ix + 2 * incx],
          alpha * x[ix + 3 * incx],
          a,
          ia + j * lda,
          lda,
          0,
          y,
          iy);
    }
    for (int j = grouped; j < n; j++, ix += incx) {
      DoubleLevel1.axpy(m, alpha * x[ix], a, ia + j * lda, 1, y, iy, 1);
    }
  }

  /**
   * {@code C = alpha * A * B + beta * C}, where B's (p, j) is at {@code ib + p * down + j *
   * across}.
   */
  void multiply(
      int m,
      int n,
      int k,
      double alpha,
      double[] a,
      int ia,
      int lda,
      double[] b,
      int ib,
      int down,
      int across,
      double beta,
      double[] c,
      int ic,
      int ldc) {
    DoubleTiles.multiply(m, n, k, alpha, a, ia, 1, lda, b, ib, down, across, beta, c, ic, ldc);
  }
}
