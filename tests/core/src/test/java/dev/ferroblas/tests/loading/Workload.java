package dev.ferroblas.tests.loading;

import dev.ferroblas.Ferroblas;
import dev.ferroblas.routines.Blas;
import dev.ferroblas.routines.Lapack;
import dev.ferroblas.stats.CallTotals;
import java.util.Arrays;
import org.netlib.util.intW;

/** Run in a child: a few calls with known answers, then the backend and each call's tier. */
final class Workload {
  private Workload() {}

  public static void main(String[] args) {
    double[] y = {10, 20, 30};
    Blas.daxpy(3, 2, new double[] {1, 2, 3}, 0, 1, y, 0, 1);
    expect("daxpy", y, 12, 24, 36);

    float[] x = {1, 2, 3};
    expect("sdot", new double[] {Blas.sdot(3, x, 0, 1, x, 0, 1)}, 14);

    double[] a = {1, 2, 3, 4};
    double[] c = new double[4];
    Blas.dgemm("N", "N", 2, 2, 2, 1, a, 0, 2, a, 0, 2, 0, c, 0, 2);
    expect("dgemm", c, 7, 10, 15, 22);

    double[] b = {8, 12};
    Lapack.dgesv(2, 1, new double[] {2, 1, 2, 5}, 0, 2, new int[2], 0, b, 0, 2, new intW(0));
    expect("dgesv", b, 2, 2);

    double[] diagonal = {4, 5};
    Lapack.dpttrf(2, diagonal, 0, new double[] {2}, 0, new intW(0));
    expect("dpttrf", diagonal, 4, 4);
    expect("dlamch", new double[] {Lapack.dlamch("B")}, 2);

    System.out.println("backend=" + Ferroblas.backend());
    for (CallTotals totals : Ferroblas.statistics()) {
      System.out.println(totals.routine() + "=" + totals.tier());
    }
  }

  private static void expect(String routine, double[] actual, double... right) {
    if (!Arrays.equals(actual, right)) {
      throw new AssertionError(routine + " gave " + Arrays.toString(actual));
    }
  }
}
