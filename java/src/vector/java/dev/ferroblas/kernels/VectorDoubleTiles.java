package dev.ferroblas.kernels;

import static dev.ferroblas.kernels.VectorDoubleLoops.LANES;
import static dev.ferroblas.kernels.VectorDoubleLoops.SPECIES;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;

/**
 * Products whose result is summed in vector registers, for matrices of at least one vector's rows.
 *
 * <p>There are no tails. The vectors of a tile overlap where its rows or columns do not fill them,
 * so a tile reads all of its old result before it writes any. Tiles never overlap each other.
 */
final class VectorDoubleTiles {
  private VectorDoubleTiles() {}

  /** The rows of the next tile: at most {@code most}, and leaving none or a whole vector. */
  private static int nextRows(int left, int most) {
    return left <= most ? left : left >= most + LANES ? most : most - LANES;
  }

  /** See {@link DoubleLoops#multiplyVector}. */
  static void multiplyVector(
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
    for (int i = 0, rows; i != m; i += rows) {
      rows = nextRows(m - i, 3 * LANES);
      threeVectors(rows - LANES, n, alpha, a, ia + i, lda, x, ix, incx, beta, y, iy + i);
    }
  }

  /** {@code low} is the row at which the last vector starts. */
  @NeverInlined
  private static void threeVectors(
      int low,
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
    int middle = Math.min(LANES, low);
    DoubleVector y0 = DoubleVector.zero(SPECIES);
    DoubleVector y1 = y0;
    DoubleVector y2 = y0;
    for (int pa = ia, px = ix, end = ia + n * lda; pa != end; pa += lda, px += incx) {
      DoubleVector weight = DoubleVector.broadcast(SPECIES, x[px]);
      y0 = fromArray(SPECIES, a, pa).fma(weight, y0);
      y1 = fromArray(SPECIES, a, pa + middle).fma(weight, y1);
      y2 = fromArray(SPECIES, a, pa + low).fma(weight, y2);
    }
    y0 = y0.mul(alpha);
    y1 = y1.mul(alpha);
    y2 = y2.mul(alpha);
    if (beta != 0) {
      y0 = fromArray(SPECIES, y, iy).mul(beta).add(y0);
      y1 = fromArray(SPECIES, y, iy + middle).mul(beta).add(y1);
      y2 = fromArray(SPECIES, y, iy + low).mul(beta).add(y2);
    }
    y0.intoArray(y, iy);
    y1.intoArray(y, iy + middle);
    y2.intoArray(y, iy + low);
  }

  /** See {@link DoubleLoops#multiply}. */
  static void multiply(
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
    for (int j = 0, columns; j != n; j += columns) {
      columns = Math.min(4, n - j);
      int jb = ib + j * across;
      int jc = ic + j * ldc;
      for (int i = 0, rows; i != m; i += rows) {
        rows = nextRows(m - i, 2 * LANES);
        twoByFour(
            rows - LANES,
            columns - 1,
            k,
            alpha,
            a,
            ia + i,
            lda,
            b,
            jb,
            down,
            across,
            beta,
            c,
            jc + i,
            ldc);
      }
    }
  }

  /** {@code low} is the row at which the second vector starts, and {@code last} the last column. */
  @NeverInlined
  private static void twoByFour(
      int low,
      int last,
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
    int second = Math.min(1, last);
    int third = Math.min(2, last);
    DoubleVector top0 = DoubleVector.zero(SPECIES);
    DoubleVector top1 = top0;
    DoubleVector top2 = top0;
    DoubleVector top3 = top0;
    DoubleVector low0 = top0;
    DoubleVector low1 = top0;
    DoubleVector low2 = top0;
    DoubleVector low3 = top0;
    for (int pa = ia, pb = ib, end = ia + k * lda; pa != end; pa += lda, pb += down) {
      DoubleVector aTop = fromArray(SPECIES, a, pa);
      DoubleVector aLow = fromArray(SPECIES, a, pa + low);
      DoubleVector weight = DoubleVector.broadcast(SPECIES, b[pb]);
      top0 = aTop.fma(weight, top0);
      low0 = aLow.fma(weight, low0);
      weight = DoubleVector.broadcast(SPECIES, b[pb + second * across]);
      top1 = aTop.fma(weight, top1);
      low1 = aLow.fma(weight, low1);
      weight = DoubleVector.broadcast(SPECIES, b[pb + third * across]);
      top2 = aTop.fma(weight, top2);
      low2 = aLow.fma(weight, low2);
      weight = DoubleVector.broadcast(SPECIES, b[pb + last * across]);
      top3 = aTop.fma(weight, top3);
      low3 = aLow.fma(weight, low3);
    }
    int c1 = ic + second * ldc;
    int c2 = ic + third * ldc;
    int c3 = ic + last * ldc;
    top0 = top0.mul(alpha);
    low0 = low0.mul(alpha);
    top1 = top1.mul(alpha);
    low1 = low1.mul(alpha);
    top2 = top2.mul(alpha);
    low2 = low2.mul(alpha);
    top3 = top3.mul(alpha);
    low3 = low3.mul(alpha);
    if (beta != 0) {
      top0 = fromArray(SPECIES, c, ic).mul(beta).add(top0);
      low0 = fromArray(SPECIES, c, ic + low).mul(beta).add(low0);
      top1 = fromArray(SPECIES, c, c1).mul(beta).add(top1);
      low1 = fromArray(SPECIES, c, c1 + low).mul(beta).add(low1);
      top2 = fromArray(SPECIES, c, c2).mul(beta).add(top2);
      low2 = fromArray(SPECIES, c, c2 + low).mul(beta).add(low2);
      top3 = fromArray(SPECIES, c, c3).mul(beta).add(top3);
      low3 = fromArray(SPECIES, c, c3 + low).mul(beta).add(low3);
    }
    top0.intoArray(c, ic);
    low0.intoArray(c, ic + low);
    top1.intoArray(c, c1);
    low1.intoArray(c, c1 + low);
    top2.intoArray(c, c2);
    low2.intoArray(c, c2 + low);
    top3.intoArray(c, c3);
    low3.intoArray(c, c3 + low);
  }
}
