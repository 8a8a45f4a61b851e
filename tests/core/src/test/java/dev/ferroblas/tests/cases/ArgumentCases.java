package dev.ferroblas.tests.cases;

import static dev.ferroblas.tests.Fixtures.BLAS;
import static dev.ferroblas.tests.Fixtures.LAPACK;
import static dev.ferroblas.tests.Fixtures.filled;
import static dev.ferroblas.tests.Fixtures.random;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.netlib.util.intW;

/** Arguments that other JVM BLAS layers wrongly accept, or wrongly refuse. */
final class ArgumentCases {
  @Test
  void extentThatOverflowsAnInt() {
    double[] x = {1};
    refused(
        IndexOutOfBoundsException.class,
        "ddot: x needs length 4294967297, but has length 1",
        x,
        () -> BLAS.ddot(65537, x, 65536, x, 65536));
  }

  @Test
  void extentThatOverflowsALong() {
    int n = Integer.MAX_VALUE;
    double[] x = {1};
    refused(
        IndexOutOfBoundsException.class,
        "dspmv: ap needs more elements than any array has",
        x,
        () -> BLAS.dspmv("U", n, 1, x, x, 1, 0, x, 1));
  }

  @Test
  void negativeOffset() {
    double[] x = filled(4000, 1);
    refused(
        IndexOutOfBoundsException.class,
        "the offset is negative",
        x,
        () -> BLAS.dscal(5000, 2, x, -1000, 1));
  }

  @Test
  void outputThatNoReflectorTouches() {
    double[] a = filled(4, 7);
    refused(
        IndexOutOfBoundsException.class,
        "dorgqr: a needs length 4000000, but has length 4",
        a,
        () ->
            LAPACK.dorgqr(
                2000, 2000, 0, a, 2000, new double[1], new double[2000], 2000, new intW(0)));
  }

  @Test
  void leadingDimensionBeyondTheArray() {
    double[] a = filled(10000, 1);
    double[] c = filled(10000, 7);
    refused(
        IndexOutOfBoundsException.class,
        "dgemm: c needs length 4950100",
        c,
        () -> BLAS.dgemm("N", "N", 100, 100, 100, 1, a, 100, a, 100, 0, c, 50000));
  }

  @Test
  void rightHandSideTooShortForTheSolution() {
    double[] a = random(6, 1);
    intW info = new intW(0);
    refused(
        IllegalArgumentException.class,
        "dgels: argument 8 (ldb) is 2",
        a,
        () -> LAPACK.dgels("N", 2, 3, 1, a, 2, new double[3], 2, new double[64], 64, info));
    assertEquals(-8, info.val);
  }

  @Test
  void illegalSizeThatWouldEndTheProcess() {
    double[] a = {4, 1, 1, 4};
    intW info = new intW(0);
    refused(
        IllegalArgumentException.class,
        "dpotrf: argument 4 (lda) is 1, but must be at least max(1, n) = 2",
        a,
        () -> LAPACK.dpotrf("U", 2, a, 1, info));
    assertEquals(-4, info.val);
  }

  @Test
  void pivotOutsideTheMatrix() {
    double[] b = {1, 2};
    refused(
        IllegalArgumentException.class,
        "dgetrs: argument 6 (ipiv)",
        b,
        () ->
            LAPACK.dgetrs(
                "N",
                2,
                1,
                new double[] {1, 0, 0, 1},
                2,
                new int[] {1, 1 << 30},
                b,
                2,
                new intW(0)));
  }

  @Test
  void workspaceAsBreezeSizesIt() {
    double[] a = random(300, 2);
    double squares = Arrays.stream(a).map(x -> x * x).sum();
    double[] s = new double[3];
    intW info = new intW(-99);
    LAPACK.dgesdd(
        "A",
        100,
        3,
        a,
        100,
        s,
        new double[10000],
        100,
        new double[9],
        3,
        new double[127],
        127,
        new int[24],
        info);
    assertEquals(0, info.val);
    assertEquals(squares, Arrays.stream(s).map(x -> x * x).sum(), 1e-11);
  }

  @Test
  void nullWhereUnreferenced() {
    double[] a = {1, 2, 2, 4};
    assertEquals(5, LAPACK.dlange("F", 2, 2, a, 2, null), 1e-15);
    refused(
        NullPointerException.class,
        "dlange: work needs length 2, but is null",
        a,
        () -> LAPACK.dlange("I", 2, 2, a, 2, null));
  }

  @Test
  void lastColumnNeedsNoPadding() {
    double[] a = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    double[] b = filled(3, 1);
    double[] c = new double[2];
    BLAS.dgemm("N", "N", 2, 1, 3, 1, a, 1, 3, b, 0, 3, 0, c, 0, 2);
    assertArrayEquals(new double[] {15, 18}, c);
    refused(
        IndexOutOfBoundsException.class,
        "dgemm: a needs length 10",
        c,
        () -> BLAS.dgemm("N", "N", 2, 1, 3, 2, a, 2, 3, b, 0, 3, 0, c, 0, 2));
  }

  @Test
  void dummiesForUnwantedVectors() {
    double[] real = new double[2];
    intW info = new intW(-99);
    LAPACK.dgeev(
        "N",
        "N",
        2,
        new double[] {2, 1, 1, 2},
        2,
        real,
        new double[2],
        new double[1],
        1,
        new double[1],
        1,
        new double[6],
        6,
        info);
    assertEquals(0, info.val);
    assertArrayEquals(new double[] {3, 1}, real, 1e-14);
  }

  @Test
  void queryForAnEmptyMatrix() {
    double[] work = new double[1];
    intW info = new intW(-99);
    LAPACK.dgeqrf(10, 0, new double[0], 10, new double[0], work, -1, info);
    assertEquals(0, info.val);
    assertTrue(work[0] >= 1);
  }

  @Test
  void emptyArrays() {
    BLAS.dgemv("N", 0, 2, 1, new double[0], 1, new double[0], 1, 0, new double[0], 1);
    double[] y = {7};
    BLAS.dgemv("T", 0, 1, 1, null, 1, null, 1, 0, y, 1);
    assertEquals(7, y[0]);
  }

  @Test
  void emptyInnerDimensionStillScales() {
    double[] c = filled(4, Double.NaN);
    BLAS.dgemm("N", "N", 2, 2, 0, 1, new double[0], 2, new double[0], 1, 0, c, 2);
    assertArrayEquals(new double[4], c);
  }

  @Test
  void onlyTheFirstLetterOfAFlagCounts() {
    double[] a = {1, 2, 3, 4};
    for (String trans : new String[] {"n", "T", "Transpose", "conjugate"}) {
      double[] x = {1, 1};
      BLAS.dtrmv("upper", trans, "non-unit", 2, a, 2, x, 1);
      assertArrayEquals(trans.equals("n") ? new double[] {4, 4} : new double[] {1, 7}, x);
    }
    for (String trans : new String[] {"X", "", null, "\u014e"}) {
      refused(
          IllegalArgumentException.class,
          "but must begin with one of N, T, C",
          a,
          () -> BLAS.dtrmv("U", trans, "N", 2, a, 2, a, 1));
    }
  }

  private static void refused(
      Class<? extends Throwable> kind, String words, double[] output, Executable call) {
    double[] before = output.clone();
    String message = assertThrows(kind, call).getMessage();
    assertTrue(message.contains(words), message);
    assertArrayEquals(before, output);
  }
}
