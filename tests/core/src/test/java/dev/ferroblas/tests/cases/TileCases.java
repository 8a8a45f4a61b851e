package dev.ferroblas.tests.cases;

import static dev.ferroblas.tests.Fixtures.BLAS;
import static dev.ferroblas.tests.Fixtures.random;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.netlib.blas.Dgemv;
import org.netlib.blas.Dsymv;
import org.netlib.blas.Dtrmv;

/**
 * Level 3 at sizes that are really cut into tiles, with no test mode. Each result is applied to a
 * random vector and compared with F2J's level 2, and its hash is printed.
 */
final class TileCases {
  private static final int LONG = 1100;
  private static final int SHORT = 590;
  private static final int LD = LONG + 3;
  private static final double ALPHA = 0.75;
  private static final double BETA = -0.5;
  private static final double[] A = wellConditioned();
  private static final double[] B = random(LD * LONG, 2);
  private static final double[] C = random(LD * LONG, 3);

  @Test
  void general() {
    for (String transa : new String[] {"N", "T"}) {
      for (String transb : new String[] {"N", "T"}) {
        double[] c = C.clone();
        BLAS.dgemm(transa, transb, LONG, SHORT, LONG - 1, ALPHA, A, LD, B, LD, BETA, c, LD);
        check(c, LONG, SHORT, C, BETA, x -> times(transa, LONG, A, times(transb, LONG - 1, B, x)));
      }
    }
  }

  @Test
  void symmetric() {
    for (String uplo : new String[] {"U", "L"}) {
      double[] left = C.clone();
      BLAS.dsymm("L", uplo, LONG, SHORT, ALPHA, A, LD, B, LD, BETA, left, LD);
      check(left, LONG, SHORT, C, BETA, x -> symmetricTimes(uplo, A, times("N", LONG, B, x)));
      double[] right = C.clone();
      BLAS.dsymm("R", uplo, SHORT, LONG, ALPHA, A, LD, B, LD, BETA, right, LD);
      check(right, SHORT, LONG, C, BETA, x -> times("N", SHORT, B, symmetricTimes(uplo, A, x)));
    }
  }

  @Test
  void rankUpdates() {
    double[] x = random(LONG, 4);
    for (String modes : new String[] {"UN", "UT", "LN", "LT"}) {
      String uplo = modes.substring(0, 1);
      String trans = modes.substring(1);
      String back = trans.equals("N") ? "T" : "N";
      double[] c = C.clone();
      BLAS.dsyrk(uplo, trans, LONG, SHORT, ALPHA, A, LD, BETA, c, LD);
      BLAS.dsyr2k(uplo, trans, LONG, SHORT, ALPHA, A, LD, B, LD, 1, c, LD);
      double[] viaA = times(back, SHORT, A, x);
      double[] added =
          sum(
              1,
              times(trans, LONG, A, sum(1, viaA, 1, times(back, SHORT, B, x))),
              1,
              times(trans, LONG, B, viaA));
      assertArrayEquals(
          sum(ALPHA, added, BETA, symmetricTimes(uplo, C, x)), symmetricTimes(uplo, c, x), 1e-9);
      String other = uplo.equals("U") ? "L" : "U";
      assertArrayEquals(triangleTimes(other, "N", "U", C, x), triangleTimes(other, "N", "U", c, x));
      report(c);
    }
  }

  @Test
  void triangular() {
    for (String modes : new String[] {"LUN", "LUT", "LLN", "LLT", "RUN", "RUT", "RLN", "RLT"}) {
      String[] flags = modes.split("");
      boolean left = flags[0].equals("L");
      int m = left ? LONG : SHORT;
      int n = left ? SHORT : LONG;
      UnaryOperator<double[]> triangle = x -> triangleTimes(flags[1], flags[2], "N", A, x);
      double[] b = B.clone();
      BLAS.dtrmm(flags[0], flags[1], flags[2], "N", m, n, ALPHA, A, LD, b, LD);
      check(
          b,
          m,
          n,
          B,
          0,
          x -> left ? triangle.apply(times("N", m, B, x)) : times("N", m, B, triangle.apply(x)));
      BLAS.dtrsm(flags[0], flags[1], flags[2], "N", m, n, 1 / ALPHA, A, LD, b, LD);
      assertArrayEquals(B, b, 1e-12);
      report(b);
    }
  }

  @Test
  void matrixTimesVector() {
    int m = 4500;
    int n = 4000;
    double[] a = random(m * n, 5);
    double[] x = random(2 * m, 6);
    for (String trans : new String[] {"N", "T"}) {
      double[] ours = random(3 * m, 7);
      double[] expected = ours.clone();
      BLAS.dgemv(trans, m, n, ALPHA, a, m, x, -2, BETA, ours, -3);
      Dgemv.dgemv(trans, m, n, ALPHA, a, 0, m, x, 0, -2, BETA, expected, 0, -3);
      assertArrayEquals(expected, ours, 1e-10);
      report(ours);
    }
  }

  /** The result must be alpha times the product plus beta times what was there, and only there. */
  private static void check(
      double[] result,
      int m,
      int n,
      double[] before,
      double beta,
      UnaryOperator<double[]> product) {
    double[] x = random(n, 8);
    assertArrayEquals(
        sum(ALPHA, product.apply(x), beta, times("N", m, before, x)),
        times("N", m, result, x),
        1e-9);
    for (int i = 0; i < result.length; i++) {
      if ((i % LD >= m || i / LD >= n) && result[i] != before[i]) {
        throw new AssertionError("element " + i + " lies outside the result, but was written");
      }
    }
    report(result);
  }

  private static void report(double[] result) {
    System.out.println("hash " + Arrays.hashCode(result));
  }

  private static double[] times(String trans, int rows, double[] a, double[] x) {
    double[] y = new double[rows];
    boolean plain = trans.equals("N");
    Dgemv.dgemv(
        trans, plain ? rows : x.length, plain ? x.length : rows, 1, a, 0, LD, x, 0, 1, 0, y, 0, 1);
    return y;
  }

  private static double[] symmetricTimes(String uplo, double[] a, double[] x) {
    double[] y = new double[x.length];
    Dsymv.dsymv(uplo, x.length, 1, a, 0, LD, x, 0, 1, 0, y, 0, 1);
    return y;
  }

  private static double[] triangleTimes(
      String uplo, String trans, String diag, double[] a, double[] x) {
    double[] y = x.clone();
    Dtrmv.dtrmv(uplo, trans, diag, y.length, a, 0, LD, y, 0, 1);
    return y;
  }

  private static double[] sum(double first, double[] x, double second, double[] y) {
    double[] sum = new double[x.length];
    Arrays.setAll(sum, i -> first * x[i] + second * y[i]);
    return sum;
  }

  private static double[] wellConditioned() {
    double[] a = random(LD * LONG, 1);
    for (int i = 0; i < LONG; i++) {
      a[i * (LD + 1)] += 100;
    }
    return a;
  }
}
