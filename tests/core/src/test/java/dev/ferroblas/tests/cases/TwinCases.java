package dev.ferroblas.tests.cases;

import static dev.ferroblas.tests.Fixtures.BLAS;
import static dev.ferroblas.tests.Fixtures.LAPACK;
import static dev.ferroblas.tests.Fixtures.filled;
import static dev.ferroblas.tests.Fixtures.random;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.ferroblas.route.NativeAccess;
import dev.ferroblas.routines.Ml;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.netlib.util.intW;

/** Equal rows or columns give results with equal bits, as on F2J, wherever in a tile they lie. */
final class TwinCases {
  private static final int SHAPES = 120;
  private static final double ALPHA = 0.7;
  private static final double BETA = 0.3;
  private static final intW INFO = new intW(0);

  private interface Check {
    void at(int m, int n, int k);
  }

  @Test
  void matrixTimesVector() {
    forShapes(
        (m, n, k) -> {
          double[] y = rows(m, 1);
          BLAS.dgemv("N", m, n, ALPHA, rows(m, n), m, random(n, 1), 1, BETA, y, 1);
          assertEqualRows(y, m);
          y = rows(n, 1);
          BLAS.dgemv("T", m, n, ALPHA, columns(m, n), m, random(m, 1), 1, BETA, y, 1);
          assertEqualRows(y, n);
        });
  }

  @Test
  void updates() {
    forShapes(
        (m, n, k) -> {
          double[] a = rows(m, n);
          BLAS.dger(m, n, ALPHA, rows(m, 1), 1, random(n, 1), 1, a, m);
          assertEqualRows(a, m);
          double[] packed = filled(n * (n + 1) / 2, BETA);
          BLAS.dspr("U", n, ALPHA, rows(n, 1), 1, packed);
          assertEqualRows(packed, packed.length);
        });
  }

  @Test
  void products() {
    forShapes(
        (m, n, k) -> {
          double[] c = rows(m, n);
          BLAS.dgemm("N", "N", m, n, k, ALPHA, rows(m, k), m, random(k * n, 1), k, BETA, c, m);
          assertEqualRows(c, m);
          BLAS.dgemm("T", "T", m, n, k, ALPHA, columns(k, m), k, random(k * n, 1), n, BETA, c, m);
          assertEqualRows(c, m);
          c = columns(m, n);
          BLAS.dgemm("N", "N", m, n, k, ALPHA, random(m * k, 1), m, columns(k, n), k, BETA, c, m);
          assertEqualColumns(c, m);
        });
  }

  @Test
  void gramianOfEqualColumns() {
    int n = 151;
    double[] c = new double[n * n];
    BLAS.dsyrk("U", "T", n, 300, ALPHA, columns(300, n), 300, 0, c, n);
    for (int j = 0; j < n; j++) {
      assertArrayEquals(filled(j + 1, c[0]), Arrays.copyOfRange(c, j * n, j * n + j + 1));
    }
  }

  /** A Gramian by {@code gemm}, as Breeze computes it, in each way that a long call is cut up. */
  @Test
  void longProductWithTheTransposeIsSymmetric() {
    for (int[] shape : new int[][] {{700, 250}, {40_000, 37}, {30, 1001}, {1100, 523}}) {
      int k = shape[0];
      int n = shape[1];
      double[] x = random(k * n, 5);
      for (boolean isFirstTransposed : new boolean[] {true, false}) {
        double[] c = new double[n * n];
        if (isFirstTransposed) {
          BLAS.dgemm("T", "N", n, n, k, ALPHA, x, k, x, k, 0, c, n);
        } else {
          BLAS.dgemm("N", "T", n, n, k, ALPHA, x, n, x, n, 0, c, n);
        }
        double[] mirrored = new double[n * n];
        Arrays.setAll(mirrored, at -> c[at % n * n + at / n]);
        assertArrayEquals(mirrored, c, Arrays.toString(shape));
      }
    }
  }

  /** Down to a single element, which {@code gemm} would take another way. */
  @Test
  void matmulGivesAnyPartOfAProductTheSameBits() {
    if (!NativeAccess.LOADED) {
      assertThrows(
          IllegalStateException.class,
          () -> Ml.dmatmul("N", "N", 0, 0, 1, 1, null, 0, 1, null, 0, 1, 0, null, 0, 1));
      return;
    }
    forShapes(
        (m, n, k) -> {
          int depth = 4 * k;
          double[] a = random(depth * m, 1);
          double[] b = random(depth * n, 2);
          double[] whole = new double[m * n];
          Ml.dmatmul("T", "N", m, n, depth, 1, a, 0, depth, b, 0, depth, 0, whole, 0, m);
          for (int height : new int[] {1, (m + 1) / 2}) {
            double[] part = new double[height];
            Ml.dmatmul("T", "N", height, 1, depth, 1, a, 0, depth, b, 0, depth, 0, part, 0, height);
            assertArrayEquals(Arrays.copyOf(whole, height), part);
          }
        });
  }

  @Test
  void solves() {
    forShapes(
        (m, n, k) -> {
          double[] b = columns(m, n);
          LAPACK.dgesv(m, n, random(m * m, 1), m, new int[m], b, m, INFO);
          assertEqualColumns(b, m);
          LAPACK.dsysv("U", m, n, random(m * m, 2), m, new int[m], b, m, new double[1], 1, INFO);
          assertEqualColumns(b, m);
          int side = Math.min(k, m - 1);
          double[] band = random((3 * side + 1) * m, 3);
          LAPACK.dgbsv(m, side, side, n, band, 3 * side + 1, new int[m], b, m, INFO);
          assertEqualColumns(b, m);
        });
  }

  /** On both sides of the step from Java to our kernels, and short of the library. */
  private static void forShapes(Check check) {
    Random random = new Random(1);
    for (int shape = 0; shape < SHAPES; shape++) {
      int[] sizes = random.doubles(3).mapToInt(x -> (int) Math.pow(70, x)).toArray();
      check.at(sizes[0], sizes[1], sizes[2]);
    }
    check.at(33, 25, 21);
  }

  /** A matrix whose rows are all equal. */
  private static double[] rows(int m, int n) {
    double[] row = random(n, 7);
    double[] matrix = new double[m * n];
    Arrays.setAll(matrix, at -> row[at / m]);
    return matrix;
  }

  private static double[] columns(int m, int n) {
    double[] column = random(m, 8);
    double[] matrix = new double[m * n];
    Arrays.setAll(matrix, at -> column[at % m]);
    return matrix;
  }

  private static void assertEqualRows(double[] matrix, int m) {
    double[] likeFirst = new double[matrix.length];
    Arrays.setAll(likeFirst, at -> matrix[at - at % m]);
    assertArrayEquals(likeFirst, matrix, m + " rows");
  }

  private static void assertEqualColumns(double[] matrix, int m) {
    double[] likeFirst = new double[matrix.length];
    Arrays.setAll(likeFirst, at -> matrix[at % m]);
    assertArrayEquals(likeFirst, matrix, m + " rows");
  }
}
