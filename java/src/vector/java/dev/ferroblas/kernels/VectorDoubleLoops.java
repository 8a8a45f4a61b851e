package dev.ferroblas.kernels;

import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The contiguous loops on the Vector API.
 *
 * <p>Tails are scalar, because JDK 17 compiles masked accesses badly. A loop that is usually short
 * ends on {@code !=}: C2 then leaves it as written, where it would otherwise wrap an unrolled copy
 * in two more loops that cost more than the work.
 */
final class VectorDoubleLoops extends DoubleLoops {
  static final VectorSpecies<Double> SPECIES = VectorSpecies.of(double.class, VectorMachine.SHAPE);
  static final int LANES = SPECIES.length();

  /** The length from which an unrolled loop pays for its set-up. */
  private static final int LONG_AXPY = 16 * LANES;

  /** The length from which C2's loop, free of bounds checks, beats one that we unrolled. */
  private static final int LONG_DOT = 64 * LANES;

  /** Up to this many elements, a matrix is in the first cache and can be read in strips of rows. */
  private static final int SMALL_MATRIX = 2048;

  /** Unlike {@code reduceLanes}, adds in an order that is fixed and has short dependency chains. */
  private static double sum(DoubleVector v) {
    double sum = v.lane(0) + v.lane(1);
    if (LANES >= 4) {
      sum += v.lane(2) + v.lane(3);
    }
    if (LANES == 8) {
      sum += (v.lane(4) + v.lane(5)) + (v.lane(6) + v.lane(7));
    }
    return sum;
  }

  @Override
  @NeverInlined
  double dot(int n, double[] x, int ix, double[] y, int iy) {
    int body = n & -LANES;
    double tail = DoubleShortLoops.dot(n & (LANES - 1), x, ix + body, y, iy + body);
    if (body >= LONG_DOT) {
      return longDot(body, x, ix, y, iy) + tail;
    }
    DoubleVector even = DoubleVector.zero(SPECIES);
    DoubleVector odd = even;
    int i = ix;
    int j = iy;
    for (int end = ix + (body & -(4 * LANES)); i != end; i += 4 * LANES, j += 4 * LANES) {
      even = fromArray(SPECIES, x, i).fma(fromArray(SPECIES, y, j), even);
      odd = fromArray(SPECIES, x, i + LANES).fma(fromArray(SPECIES, y, j + LANES), odd);
      even = fromArray(SPECIES, x, i + 2 * LANES).fma(fromArray(SPECIES, y, j + 2 * LANES), even);
      odd = fromArray(SPECIES, x, i + 3 * LANES).fma(fromArray(SPECIES, y, j + 3 * LANES), odd);
    }
    for (int end = ix + body; i != end; i += LANES, j += LANES) {
      even = fromArray(SPECIES, x, i).fma(fromArray(SPECIES, y, j), even);
    }
    return sum(even.add(odd)) + tail;
  }

  @NeverInlined
  private static double longDot(int body, double[] x, int ix, double[] y, int iy) {
    DoubleVector s0 = DoubleVector.zero(SPECIES);
    DoubleVector s1 = s0;
    DoubleVector s2 = s0;
    DoubleVector s3 = s0;
    int unrolled = body & -(4 * LANES);
    for (int i = 0; i < unrolled; i += 4 * LANES) {
      s0 = fromArray(SPECIES, x, ix + i).fma(fromArray(SPECIES, y, iy + i), s0);
      s1 = fromArray(SPECIES, x, ix + i + LANES).fma(fromArray(SPECIES, y, iy + i + LANES), s1);
      s2 =
          fromArray(SPECIES, x, ix + i + 2 * LANES)
              .fma(fromArray(SPECIES, y, iy + i + 2 * LANES), s2);
      s3 =
          fromArray(SPECIES, x, ix + i + 3 * LANES)
              .fma(fromArray(SPECIES, y, iy + i + 3 * LANES), s3);
    }
    for (int i = unrolled; i != body; i += LANES) {
      s0 = fromArray(SPECIES, x, ix + i).fma(fromArray(SPECIES, y, iy + i), s0);
    }
    return sum(s0.add(s1).add(s2.add(s3)));
  }

  @Override
  @NeverInlined
  double asum(int n, double[] x, int ix) {
    int body = n & -(2 * LANES);
    DoubleVector s0 = DoubleVector.zero(SPECIES);
    DoubleVector s1 = s0;
    for (int i = 0; i < body; i += 2 * LANES) {
      s0 = s0.add(fromArray(SPECIES, x, ix + i).abs());
      s1 = s1.add(fromArray(SPECIES, x, ix + i + LANES).abs());
    }
    return sum(s0.add(s1)) + super.asum(n - body, x, ix + body);
  }

  @Override
  void axpy(int n, double alpha, double[] x, int ix, double[] y, int iy) {
    if (ix == iy) {
      // C2 vectorises this one itself, aligns its stores, and is not slow while it warms up.
      super.axpy(n, alpha, x, ix, y, iy);
    } else {
      vectorAxpy(n, alpha, x, ix, y, iy);
    }
  }

  @NeverInlined
  private static void vectorAxpy(int n, double alpha, double[] x, int ix, double[] y, int iy) {
    int body = n & -LANES;
    if (body < LONG_AXPY) {
      for (int i = 0; i != body; i += LANES) {
        fromArray(SPECIES, x, ix + i)
            .mul(alpha)
            .add(fromArray(SPECIES, y, iy + i))
            .intoArray(y, iy + i);
      }
    } else {
      longAxpy(body, alpha, x, ix, y, iy);
    }
    DoubleShortLoops.axpy(n & (LANES - 1), alpha, x, ix + body, y, iy + body);
  }

  @NeverInlined
  private static void longAxpy(int body, double alpha, double[] x, int ix, double[] y, int iy) {
    for (int i = 0; i < body; i += LANES) {
      fromArray(SPECIES, x, ix + i)
          .mul(alpha)
          .add(fromArray(SPECIES, y, iy + i))
          .intoArray(y, iy + i);
    }
  }

  @Override
  void scal(int n, double alpha, double[] x, int ix) {
    if (n >= LONG_AXPY) {
      vectorScal(n, alpha, x, ix);
    } else {
      super.scal(n, alpha, x, ix);
    }
  }

  @NeverInlined
  private static void vectorScal(int n, double alpha, double[] x, int ix) {
    int body = n & -LANES;
    for (int i = 0; i < body; i += LANES) {
      fromArray(SPECIES, x, ix + i).mul(alpha).intoArray(x, ix + i);
    }
    for (int i = body; i != n; i++) {
      x[ix + i] *= alpha;
    }
  }

  @Override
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
    int body = m & -LANES;
    if (body > 0) {
      addOuterVectors(body, n, alpha, x, ix, y, iy, incy, a, ia, lda);
    }
    if (body < m) {
      super.addOuterProduct(m - body, n, alpha, x, ix + body, y, iy, incy, a, ia + body, lda);
    }
  }

  @NeverInlined
  private static void addOuterVectors(
      int body,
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
    // Unfused, as the rows after the last vector are, so that equal rows stay equal.
    int paired = body & -(2 * LANES);
    for (int i = 0; i != paired; i += 2 * LANES) {
      DoubleVector upper = fromArray(SPECIES, x, ix + i);
      DoubleVector lower = fromArray(SPECIES, x, ix + i + LANES);
      for (int j = 0, at = ia + i, jy = iy; j != n; j++, at += lda, jy += incy) {
        if (y[jy] != 0) {
          DoubleVector factor = DoubleVector.broadcast(SPECIES, alpha * y[jy]);
          upper.mul(factor).add(fromArray(SPECIES, a, at)).intoArray(a, at);
          lower.mul(factor).add(fromArray(SPECIES, a, at + LANES)).intoArray(a, at + LANES);
        }
      }
    }
    if (paired < body) {
      DoubleVector last = fromArray(SPECIES, x, ix + paired);
      for (int j = 0, at = ia + paired, jy = iy; j != n; j++, at += lda, jy += incy) {
        if (y[jy] != 0) {
          last.mul(alpha * y[jy]).add(fromArray(SPECIES, a, at)).intoArray(a, at);
        }
      }
    }
  }

  @Override
  @NeverInlined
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
    int body = m & -LANES;
    int third = 2 * lda + growth;
    int fourth = 3 * (lda + growth);
    double t0 = alpha * x[ix + own];
    double t1 = alpha * x[ix + own + 1];
    double t2 = alpha * x[ix + own + 2];
    double t3 = alpha * x[ix + own + 3];
    DoubleVector s0 = DoubleVector.zero(SPECIES);
    DoubleVector s1 = s0;
    DoubleVector s2 = s0;
    DoubleVector s3 = s0;
    for (int i = 0; i != body; i += LANES) {
      DoubleVector xi = fromArray(SPECIES, x, ix + i);
      DoubleVector a0 = fromArray(SPECIES, a, ia + i);
      DoubleVector a1 = fromArray(SPECIES, a, ia + i + lda);
      DoubleVector a2 = fromArray(SPECIES, a, ia + i + third);
      DoubleVector a3 = fromArray(SPECIES, a, ia + i + fourth);
      s0 = a0.fma(xi, s0);
      s1 = a1.fma(xi, s1);
      s2 = a2.fma(xi, s2);
      s3 = a3.fma(xi, s3);
      DoubleVector left = a0.mul(t0).add(a1.mul(t1));
      left.add(a2.mul(t2).add(a3.mul(t3))).add(fromArray(SPECIES, y, iy + i)).intoArray(y, iy + i);
    }
    double d0 = sum(s0);
    double d1 = sum(s1);
    double d2 = sum(s2);
    double d3 = sum(s3);
    for (int i = body; i != m; i++) {
      int row = ia + i;
      d0 += a[row] * x[ix + i];
      d1 += a[row + lda] * x[ix + i];
      d2 += a[row + third] * x[ix + i];
      d3 += a[row + fourth] * x[ix + i];
      y[iy + i] += (a[row] * t0 + a[row + lda] * t1) + (a[row + third] * t2 + a[row + fourth] * t3);
    }
    y[iy + own] += alpha * d0;
    y[iy + own + 1] += alpha * d1;
    y[iy + own + 2] += alpha * d2;
    y[iy + own + 3] += alpha * d3;
  }

  @Override
  @NeverInlined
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
    int body = m & -LANES;
    int third = 2 * lda + growth;
    int fourth = 3 * (lda + growth);
    for (int i = 0; i != body; i += LANES) {
      int row = ia + i;
      DoubleVector left =
          fromArray(SPECIES, a, row).mul(t0).add(fromArray(SPECIES, a, row + lda).mul(t1));
      DoubleVector right =
          fromArray(SPECIES, a, row + third)
              .mul(t2)
              .add(fromArray(SPECIES, a, row + fourth).mul(t3));
      left.add(right).add(fromArray(SPECIES, y, iy + i)).intoArray(y, iy + i);
    }
    if (body < m) {
      super.addFourColumns(m - body, t0, t1, t2, t3, a, ia + body, lda, growth, y, iy + body);
    }
  }

  @Override
  @NeverInlined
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
    int body = m & -LANES;
    int third = 2 * lda + growth;
    int fourth = 3 * (lda + growth);
    DoubleVector s0 = DoubleVector.zero(SPECIES);
    DoubleVector s1 = s0;
    DoubleVector s2 = s0;
    DoubleVector s3 = s0;
    for (int i = 0; i != body; i += LANES) {
      DoubleVector xi = fromArray(SPECIES, x, ix + i);
      s0 = s0.add(xi.mul(fromArray(SPECIES, a, ia + i)));
      s1 = s1.add(xi.mul(fromArray(SPECIES, a, ia + i + lda)));
      s2 = s2.add(xi.mul(fromArray(SPECIES, a, ia + i + third)));
      s3 = s3.add(xi.mul(fromArray(SPECIES, a, ia + i + fourth)));
    }
    y[iy] += alpha * sum(s0);
    y[iy + incy] += alpha * sum(s1);
    y[iy + 2 * incy] += alpha * sum(s2);
    y[iy + 3 * incy] += alpha * sum(s3);
    if (body < m) {
      super.addFourDots(m - body, alpha, a, ia + body, lda, growth, x, ix + body, y, iy, incy);
    }
  }

  @Override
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
    if (m < LANES) {
      super.multiply(m, n, k, alpha, a, ia, lda, b, ib, down, across, beta, c, ic, ldc);
    } else {
      VectorDoubleTiles.multiply(m, n, k, alpha, a, ia, lda, b, ib, down, across, beta, c, ic, ldc);
    }
  }

  @Override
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
    if (m < LANES || (long) m * n > SMALL_MATRIX) {
      super.multiplyVector(m, n, alpha, a, ia, lda, x, ix, incx, beta, y, iy);
    } else {
      VectorDoubleTiles.multiplyVector(m, n, alpha, a, ia, lda, x, ix, incx, beta, y, iy);
    }
  }
}
