package dev.ferroblas.tests.cases;

import static dev.ferroblas.tests.Fixtures.LAPACK;
import static dev.ferroblas.tests.Fixtures.random;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.netlib.blas.Dgemv;
import org.netlib.blas.Dspmv;
import org.netlib.blas.Dsymv;
import org.netlib.blas.Dtrmv;
import org.netlib.util.intW;

/**
 * LAPACK at sizes that are really cut into tiles, with no test mode. Each result is checked on a
 * random vector with F2J's level 2, and its hash is printed.
 */
final class FactorisationCases {
  private static final int N = 811;
  private static final int LD = N + 2;
  private static final double[] X = random(N, 1);
  private static final intW INFO = new intW(0);

  @Test
  void luAndItsSolves() {
    double[] a = random(LD * N, 2);
    double[] factors = a.clone();
    int[] pivots = new int[N];
    LAPACK.dgetrf(N, N, factors, LD, pivots, INFO);
    for (String trans : new String[] {"N", "T"}) {
      double[] b = random(N * 40, 3);
      double[] solved = b.clone();
      LAPACK.dgetrs(trans, N, 40, factors, LD, pivots, solved, N, INFO);
      double[] weights = random(40, 4);
      check(
          times("N", N, b, N, weights), times(trans, N, a, LD, times("N", N, solved, N, weights)));
    }
    LAPACK.dgetri(N, factors, LD, pivots, new double[N], N, INFO);
    check(X, times("N", N, factors, LD, times("N", N, a, LD, X)));
  }

  /** Its inverse is far from overflow, but its product with its condition number is not. */
  @Test
  void inverseOfAHugeTriangle() {
    double huge = Math.scalb(1.0, 1015);
    for (String uplo : new String[] {"U", "L"}) {
      boolean isUpper = uplo.equals("U");
      double[] a = new double[LD * N];
      for (int j = 0; j < N; j++) {
        Arrays.fill(
            a, j * LD + (isUpper ? 0 : j), j * LD + (isUpper ? j : N), j % 3 == 0 ? 0 : -huge / 16);
        a[j * LD + j] = huge;
      }
      double[] inverse = a.clone();
      LAPACK.dtrtri(uplo, "N", N, inverse, LD, INFO);
      double[] expected = a.clone();
      org.netlib.lapack.Dtrtri.dtrtri(uplo, "N", N, expected, 0, LD, INFO);
      for (int at = 0; at < a.length; at++) {
        assertEquals(expected[at], inverse[at], 1e-10 * Math.abs(expected[at]));
      }
    }
  }

  /** In the last two shapes one row or column is too long to pin. */
  @Test
  void oblongLu() {
    for (int[] shape : new int[][] {{3000, 300}, {300, 3000}, {2_200_000, 4}, {4, 2_200_000}}) {
      int m = shape[0];
      int n = shape[1];
      int steps = Math.min(m, n);
      double[] a = random(m * n, 5);
      double[] x = random(n, 6);
      double[] expected = times("N", m, a, m, x);
      int[] pivots = new int[steps];
      LAPACK.dgetrf(m, n, a, m, pivots, INFO);
      double[] viaU = new double[steps];
      double[] product = new double[m];
      for (int j = 0; j < n; j++) {
        for (int i = 0; i < Math.min(j + 1, steps); i++) {
          viaU[i] += a[i + j * m] * x[j];
        }
      }
      for (int j = steps - 1; j >= 0; j--) {
        for (int i = j; i < m; i++) {
          product[i] += (i == j ? 1 : a[i + j * m]) * viaU[j];
        }
      }
      for (int j = 0; j < steps; j++) {
        double kept = expected[j];
        expected[j] = expected[pivots[j] - 1];
        expected[pivots[j] - 1] = kept;
      }
      check(expected, product);
    }
  }

  @Test
  void cholesky() {
    for (String uplo : new String[] {"U", "L"}) {
      double[] a = random(LD * N, 7);
      for (int i = 0; i < N; i++) {
        a[i + i * LD] += 100;
      }
      double[] image = new double[N];
      Dsymv.dsymv(uplo, N, 1, a, 0, LD, X, 0, 1, 0, image, 0, 1);
      double[] factor = a.clone();
      double[] solved = image.clone();
      LAPACK.dposv(uplo, N, 1, factor, LD, solved, N, INFO);
      check(X, solved);
      LAPACK.dpotri(uplo, N, factor, LD, INFO);
      Dsymv.dsymv(uplo, N, 1, factor, 0, LD, image, 0, 1, 0, solved, 0, 1);
      check(X, solved);
      a[600 + 600 * LD] = -1;
      LAPACK.dpotrf(uplo, N, a, LD, INFO);
      assertEquals(601, INFO.val);
    }
  }

  @Test
  void packedCholesky() {
    for (String uplo : new String[] {"U", "L"}) {
      double[] a = random(3 + N * (N + 1) / 2, 8);
      for (int i = 0; i < N; i++) {
        a[3 + (uplo.equals("U") ? i * (i + 3) / 2 : i * (2 * N - i + 1) / 2)] += 100;
      }
      double[] image = new double[N];
      Dspmv.dspmv(uplo, N, 1, a, 3, X, 0, 1, 0, image, 0, 1);
      double[] solved = image.clone();
      LAPACK.dppsv(uplo, N, 1, a, 3, solved, 0, N, INFO);
      check(X, solved);
      LAPACK.dpptri(uplo, N, a, 3, INFO);
      Dspmv.dspmv(uplo, N, 1, a, 3, image, 0, 1, 0, solved, 0, 1);
      check(X, solved);
    }
  }

  @Test
  void qr() {
    for (int[] shape : new int[][] {{N, N}, {3000, 210}, {70_000, 20}}) {
      int m = shape[0];
      int n = shape[1];
      double[] a = random(m * n, 9);
      double[] x = random(n, 10);
      double[] expected = times("N", m, a, m, x);
      double[] tau = new double[n];
      LAPACK.dgeqrf(m, n, a, m, tau, new double[n], n, INFO);
      Dtrmv.dtrmv("U", "N", "N", n, a, 0, m, x, 0, 1);
      LAPACK.dorgqr(m, n, n, a, m, tau, new double[n], n, INFO);
      check(expected, times("N", m, a, m, x));
      check(x, times("T", n, a, m, expected));
    }
  }

  private static void check(double[] expected, double[] actual) {
    assertEquals(0, INFO.val);
    assertArrayEquals(expected, actual, 1e-7);
    System.out.println("hash " + Arrays.hashCode(actual));
  }

  private static double[] times(String trans, int rows, double[] a, int ld, double[] x) {
    double[] y = new double[rows];
    boolean plain = trans.equals("N");
    Dgemv.dgemv(
        trans, plain ? rows : x.length, plain ? x.length : rows, 1, a, 0, ld, x, 0, 1, 0, y, 0, 1);
    return y;
  }
}
