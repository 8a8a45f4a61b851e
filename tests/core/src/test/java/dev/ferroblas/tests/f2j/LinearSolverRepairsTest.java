package dev.ferroblas.tests.f2j;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.f2j.F2j;
import org.junit.jupiter.api.Test;
import org.netlib.util.intW;

/** The linear solvers that stock F2J lets stray outside their arguments. */
final class LinearSolverRepairsTest {
  private final intW info = new intW(0);

  @Test
  void nanInTheLastPivotIsSingular() {
    for (String uplo : new String[] {"U", "L"}) {
      int[] ipiv = new int[1];
      F2j.lapack().dsptrf(uplo, 1, new double[] {Double.NaN}, 0, ipiv, 0, info);
      assertSingular(ipiv);
      F2j.lapack().ssptrf(uplo, 1, new float[] {Float.NaN}, 0, ipiv, 0, info);
      assertSingular(ipiv);
      intW kb = new intW(0);
      F2j.lapack()
          .dlasyf(
              uplo, 1, 1, kb, new double[] {Double.NaN}, 0, 1, ipiv, 0, new double[1], 0, 1, info);
      assertSingular(ipiv);
      F2j.lapack()
          .slasyf(uplo, 1, 1, kb, new float[] {Float.NaN}, 0, 1, ipiv, 0, new float[1], 0, 1, info);
      assertSingular(ipiv);
    }
  }

  @Test
  void refinementSparesTheGapBetweenColumns() {
    double[] a = {0.7, 0.1, 0.2, 0.9};
    double[] b = {0.9, 1.0, 1.1, 1.9};
    double[] x = {0, 0, -5, 0, 0};
    intW iter = new intW(0);
    F2j.lapack()
        .dsgesv(
            2,
            2,
            a,
            0,
            2,
            new int[2],
            0,
            b,
            0,
            2,
            x,
            0,
            3,
            new double[4],
            0,
            new float[8],
            0,
            iter,
            info);
    assertArrayEquals(new double[] {1, 1, -5, 1, 2}, x, 1e-14);
    assertTrue(iter.val > 0, "iter = " + iter.val);
  }

  private void assertSingular(int[] ipiv) {
    assertEquals(1, info.val);
    assertEquals(1, ipiv[0]);
  }
}
