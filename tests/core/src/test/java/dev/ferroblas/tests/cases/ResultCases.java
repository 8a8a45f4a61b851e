package dev.ferroblas.tests.cases;

import static dev.ferroblas.tests.Fixtures.BLAS;
import static dev.ferroblas.tests.Fixtures.LAPACK;
import static dev.ferroblas.tests.Fixtures.filled;
import static dev.ferroblas.tests.Fixtures.random;
import static java.lang.Double.NaN;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.Test;
import org.netlib.blas.Daxpy;
import org.netlib.util.StringW;
import org.netlib.util.doubleW;
import org.netlib.util.intW;

/** Legal calls on which other JVM BLAS layers hang, or lose or spoil a result. */
final class ResultCases {
  @Test
  void characterComesBack() {
    double[] x = new double[2];
    StringW equed = new StringW("N");
    intW info = new intW(-99);
    LAPACK.dgesvx(
        "E",
        "N",
        2,
        1,
        new double[] {1e10, 1, 2e10, 3},
        2,
        new double[4],
        2,
        new int[2],
        equed,
        new double[2],
        new double[2],
        new double[] {3e10, 4},
        2,
        x,
        2,
        new doubleW(0),
        new double[1],
        new double[1],
        new double[8],
        new int[2],
        info);
    assertEquals(0, info.val);
    assertEquals("R", equed.val);
    assertArrayEquals(new double[] {1, 1}, x, 1e-12);
  }

  @Test
  void infinityInSingularValues() {
    double[] a = filled(9, 1);
    a[0] = Double.POSITIVE_INFINITY;
    double[][] outputs = {new double[3], new double[9], new double[9]};
    intW info = new intW(0);
    LAPACK.dgesdd(
        "A",
        3,
        3,
        a,
        3,
        outputs[0],
        outputs[1],
        3,
        outputs[2],
        3,
        new double[200],
        200,
        new int[24],
        info);
    assertTrue(info.val > 0);
    assertTrue(Arrays.stream(outputs).flatMapToDouble(Arrays::stream).allMatch(Double::isNaN));
  }

  @Test
  void nanInEigenvalues() {
    double[] all = filled(16, 7);
    intW info = new intW(0);
    LAPACK.dgeev(
        "N",
        "V",
        2,
        new double[] {NaN, NaN, 5, NaN},
        0,
        2,
        all,
        1,
        all,
        4,
        null,
        0,
        1,
        all,
        8,
        3,
        new double[8],
        0,
        8,
        info);
    assertTrue(info.val > 0);
    assertArrayEquals(
        new double[] {7, NaN, NaN, 7, NaN, NaN, 7, 7, NaN, NaN, 7, NaN, NaN, 7, 7, 7}, all);
  }

  @Test
  void nanWhereTheRoutineDoesNotRead() {
    double[] values = new double[2];
    intW info = new intW(-99);
    LAPACK.dsyev("V", "U", 2, new double[] {2, NaN, NaN, 1, 2}, 3, values, new double[5], 5, info);
    assertEquals(0, info.val);
    assertArrayEquals(new double[] {1, 3}, values, 1e-14);
  }

  @Test
  void leastSquaresPropagatesNaN() {
    double[] b = {1, 2, 3};
    intW info = new intW(-99);
    LAPACK.dgels(
        "N", 3, 2, 1, new double[] {1, NaN, 1, 1, 2, 3}, 3, b, 3, new double[64], 64, info);
    assertEquals(0, info.val);
    assertTrue(Double.isNaN(b[0]) && Double.isNaN(b[1]), Arrays.toString(b));
  }

  @Test
  void oneArrayAsBothVectors() {
    double[] x = {1, 2, 3};
    BLAS.daxpy(3, 2, x, 1, x, 1);
    assertArrayEquals(new double[] {3, 6, 9}, x);
  }

  @Test
  void overlappingVectorsGiveTheSequentialAnswer() {
    double[] ours = random(5001, 3);
    double[] sequential = ours.clone();
    BLAS.daxpy(5000, 0.5, ours, 0, 1, ours, 1, 1);
    Daxpy.daxpy(5000, 0.5, sequential, 0, 1, sequential, 1, 1);
    assertArrayEquals(sequential, ours);
  }

  @Test
  void matrixAndRightHandSideInterleavedInOneArray() {
    double[] both = {2, 0, 4, 9, 0, 4, 8, 12};
    intW info = new intW(-99);
    LAPACK.dgesv(2, 2, both, 0, 4, new int[2], 0, both, 2, 4, info);
    assertEquals(0, info.val);
    assertArrayEquals(new double[] {2, 0, 2, 2.25, 0, 4, 4, 3}, both);
  }

  @Test
  void numericalFailureIsAPositiveInfo() {
    intW info = new intW(0);
    LAPACK.dppsv("U", 2, 1, new double[] {1, 1, 1}, new double[2], 2, info);
    assertEquals(2, info.val);
  }

  @Test
  void oddSizedSingleProduct() {
    float[] c = new float[15];
    BLAS.sgemm(
        "N",
        "N",
        5,
        3,
        2,
        1,
        new float[] {1, 2, 3, 4, 5, 6, 7, 8, 9, 10},
        5,
        new float[] {1, 2, 3, 4, 5, 6},
        2,
        0,
        c,
        5);
    assertArrayEquals(new float[] {13, 16, 19, 22, 25, 27, 34, 41, 48, 55, 41, 52, 63, 74, 85}, c);
  }

  @Test
  void callbackMayCallLapackItself() {
    double[] real = new double[3];
    assertEquals(
        1, schur((re, im) -> LAPACK.dlange("F", 40, 1, filled(40, re), 40, null) > 15, real));
    assertEquals(3, real[0], 1e-14);
  }

  @Test
  void callbackExceptionReachesTheCaller() {
    BiPredicate<Double, Double> failing =
        (re, im) -> {
          throw new ArithmeticException();
        };
    assertThrows(ArithmeticException.class, () -> schur(failing, new double[3]));
    assertEquals(2, schur((re, im) -> re < 2.5, new double[3]));
  }

  /** How many of the eigenvalues 1, 2 and 3 are selected. */
  private static int schur(BiPredicate<Double, Double> select, double[] real) {
    double[] a = {1, 0, 0, 5, 2, 0, 6, 7, 3};
    intW selected = new intW(0);
    LAPACK.dgees(
        "N",
        "S",
        select,
        3,
        a,
        3,
        selected,
        real,
        new double[3],
        null,
        1,
        new double[9],
        9,
        new boolean[3],
        new intW(0));
    return selected.val;
  }
}
