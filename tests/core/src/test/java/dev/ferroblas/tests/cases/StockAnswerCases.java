package dev.ferroblas.tests.cases;

import static dev.ferroblas.tests.Fixtures.BLAS;
import static dev.ferroblas.tests.Fixtures.LAPACK;
import static dev.ferroblas.tests.Fixtures.filled;
import static dev.ferroblas.tests.Fixtures.random;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.ferroblas.tests.Fixtures;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.netlib.lapack.Dgels;
import org.netlib.lapack.Dgesdd;
import org.netlib.lapack.Dsyev;
import org.netlib.util.intW;

/** Inputs on which tuned code tends to part from stock netlib, at sizes that reach every tier. */
final class StockAnswerCases {
  private static final double SUBNORMAL = 1e-310;

  @Test
  void gradedMatrixKeepsItsSmallEigenvalues() {
    int n = 40;
    double[] a = Fixtures.symmetric(n, 1);
    for (int i = 0; i < n; i++) {
      a[i + i * n] += n;
    }
    BLAS.dscal(n, 1e9, a, n - 1, n);
    BLAS.dscal(n, 1e9, a, (n - 1) * n, 1);
    double[] expected = new double[n];
    double[] values = new double[n];
    Dsyev.dsyev(
        "N", "U", n, a.clone(), 0, n, expected, 0, new double[3 * n], 0, 3 * n, new intW(0));
    LAPACK.dsyev("V", "U", n, a, n, values, new double[3 * n], 3 * n, new intW(0));
    for (int i = 0; i < n; i++) {
      assertEquals(1, values[i] / expected[i], 1e-12);
    }
  }

  /** Programs and their tests come to rely on the signs that they have seen. */
  @Test
  void smallEigenvectorsHaveStocksSigns() {
    for (int n = 2; n <= 12; n++) {
      for (String uplo : new String[] {"U", "L"}) {
        double[] expected = Fixtures.symmetric(n, n);
        double[] vectors = expected.clone();
        double[] work = new double[3 * n];
        Dsyev.dsyev(
            "V", uplo, n, expected, 0, n, new double[n], 0, work, 0, work.length, new intW(0));
        LAPACK.dsyev("V", uplo, n, vectors, n, new double[n], work, work.length, new intW(0));
        assertArrayEquals(expected, vectors, 1e-10);
      }
    }
  }

  @Test
  void smallSingularVectorsHaveStocksSigns() {
    for (int m = 1; m <= 7; m++) {
      for (int n = 1; n <= 7; n++) {
        double[] a = random(m * n, 10 * m + n);
        double[][] expected = {new double[m * m], new double[n * n]};
        double[][] vectors = {new double[m * m], new double[n * n]};
        double[] work = new double[1000];
        int[] ints = new int[60];
        Dgesdd.dgesdd(
            "A",
            m,
            n,
            a.clone(),
            0,
            m,
            new double[7],
            0,
            expected[0],
            0,
            m,
            expected[1],
            0,
            n,
            work,
            0,
            work.length,
            ints,
            0,
            new intW(0));
        LAPACK.dgesdd(
            "A",
            m,
            n,
            a,
            m,
            new double[7],
            vectors[0],
            m,
            vectors[1],
            n,
            work,
            work.length,
            ints,
            new intW(0));
        assertArrayEquals(expected[0], vectors[0], 1e-10, m + " by " + n);
        assertArrayEquals(expected[1], vectors[1], 1e-10, m + " by " + n);
      }
    }
  }

  @Test
  void subnormalPivotIsUsed() {
    for (int n : new int[] {3, 320, 700}) {
      double[] a = random(n * n, n);
      double[] x = Fixtures.times(n, a, filled(n, 1), 0);
      BLAS.dscal(n, 1e-308, a, 1);
      LAPACK.dgesv(n, 1, a, n, new int[n], x, n, new intW(0));
      Fixtures.assertClose(filled(n - 1, 1), x, 1, 1e-9);
    }
  }

  @Test
  void subnormalDiagonalIsDividedBy() {
    for (int n : new int[] {4, 272, 400}) {
      double[] a = new double[n * n];
      for (int i = 0; i < n; i++) {
        a[i + i * n] = SUBNORMAL;
      }
      double[][] sides = {filled(n * n, SUBNORMAL), filled(n * n, SUBNORMAL)};
      BLAS.dtrsm("L", "U", "N", "N", n, n, 1, a, n, sides[0], n);
      LAPACK.dtrtrs("L", "T", "N", n, n, a, n, sides[1], n, new intW(0));
      assertArrayEquals(new double[][] {filled(n * n, 1), filled(n * n, 1)}, sides);
    }
  }

  @Test
  void equalRowsAreSingular() {
    for (int n : new int[] {30, 100, 333, 700}) {
      int reported = 0;
      for (int seed = 0; seed < 4; seed++) {
        double[] a = random(n * n, seed);
        BLAS.dcopy(n, a, seed, n, a, n - 1 - seed, n);
        intW info = new intW(0);
        LAPACK.dgetrf(n, n, a, n, new int[n], info);
        reported += info.val > 0 ? 1 : 0;
      }
      // F2J itself misses those whose pivot times its reciprocal is not one.
      assertEquals(4, reported, 2, "order " + n);
    }
  }

  @Test
  void leastSquaresReportsWhatF2jReports() {
    int deficient = 0;
    for (int m = 2; m < 3000; m += 1 + m / 4) {
      intW expected = new intW(0);
      intW info = new intW(0);
      Dgels.dgels(
          "N", m, 2, 1, filled(2 * m, 1), 0, m, filled(m, 1), 0, m, new double[4], 0, 4, expected);
      LAPACK.dgels("N", m, 2, 1, filled(2 * m, 1), m, filled(m, 1), m, new double[4], 4, info);
      assertEquals(expected.val, info.val, m + " rows");
      deficient = Math.max(deficient, info.val);
    }
    assertEquals(2, deficient);
  }

  @Test
  void choleskyLetsNaNThrough() {
    for (int n : new int[] {2, 100, 800}) {
      double[] full = new double[n * n];
      double[] packed = new double[n * (n + 1) / 2];
      for (int i = 0; i < n; i++) {
        full[i + i * n] = i == 1 ? Double.NaN : 1;
        packed[i * (i + 3) / 2] = full[i + i * n];
      }
      intW info = new intW(-9);
      LAPACK.dpotrf("L", n, full, n, info);
      assertEquals(0, info.val);
      double[] x = filled(n, 1);
      LAPACK.dppsv("U", n, 1, packed, x, n, info);
      assertEquals(0, info.val);
      assertEquals(Double.NaN, x[1]);
    }
  }

  @Test
  void levelOneHasOneAnswerAtEverySize() {
    for (int n : new int[] {3, 99, 100, 1333, 1334, 50_000}) {
      double[] x = filled(n, 1);
      assertEquals(n, BLAS.dasum(n, x, -1));
      BLAS.drot(n, x, 1, x, 1, 0.5, 0.75);
      assertArrayEquals(filled(n, -0.25), x);
      x[0] = 5;
      x[1] = Double.NaN;
      assertEquals(0, BLAS.idamax(n, x, 1));
    }
  }

  @Test
  void anIntervalsEigenvectorsNeedOnlyTheirOwnColumns() {
    assertEquals(2, eigenvectorsBetween(2.5, 4.5, 2));
    assertThrows(IndexOutOfBoundsException.class, () -> eigenvectorsBetween(2.5, 9.5, 2));
  }

  private static int eigenvectorsBetween(double low, double high, int columns) {
    int n = 50;
    double[] d = new double[n];
    Arrays.setAll(d, i -> i);
    double[] z = new double[n * columns];
    intW found = new intW(0);
    LAPACK.dstevx(
        "V",
        "V",
        n,
        d,
        new double[n],
        low,
        high,
        0,
        0,
        0,
        found,
        new double[n],
        z,
        n,
        new double[5 * n],
        new int[5 * n],
        new int[n],
        new intW(0));
    assertEquals(1, Math.abs(z[3]), 1e-12);
    return found.val;
  }
}
