package dev.ferroblas.tests.release;

import dev.ferroblas.Ferroblas;
import dev.ferroblas.load.Platform;
import dev.ferroblas.routines.Blas;
import dev.ferroblas.routines.Lapack;
import dev.ferroblas.stats.CallTotals;
import java.util.Arrays;
import java.util.Random;

/**
 * Run in a child: checks two products and a call that only a library has, then says who served
 * them.
 */
final class Products {
  private Products() {}

  public static void main(String[] args) {
    check(13, 11, 17);
    check(301, 299, 303);
    checkNorm();
    System.out.println("platform=" + Platform.current().name());
    System.out.println("backend=" + Ferroblas.backend());
    for (CallTotals totals : Ferroblas.statistics()) {
      System.out.println(totals.routine() + "=" + totals.tier());
    }
  }

  /** We have no kernel for {@code dlange}, so it loads the library, if there is one. */
  private static void checkNorm() {
    int n = 200;
    double[] ones = new double[n * n];
    Arrays.fill(ones, 1);
    double norm = Lapack.dlange("F", n, n, ones, 0, n, new double[n], 0);
    if (Math.abs(norm - n) > 1e-10) {
      throw new AssertionError("the norm is " + norm + ", not " + n);
    }
  }

  private static void check(int m, int n, int k) {
    // Small integers add up exactly in any order.
    double[] a = new Random(1).ints(m * k, -8, 9).asDoubleStream().toArray();
    double[] b = new Random(2).ints(k * n, -8, 9).asDoubleStream().toArray();
    double[] right = new double[m * n];
    for (int column = 0; column < n; column++) {
      for (int inner = 0; inner < k; inner++) {
        for (int row = 0; row < m; row++) {
          right[row + column * m] += a[row + inner * m] * b[inner + column * k];
        }
      }
    }
    double[] c = new double[m * n];
    Arrays.fill(c, Double.NaN);
    Blas.dgemm("N", "N", m, n, k, 1, a, 0, m, b, 0, k, 0, c, 0, m);
    for (int i = 0; i < c.length; i++) {
      if (c[i] != right[i]) {
        throw new AssertionError(m + " rows: element " + i + " is " + c[i] + ", not " + right[i]);
      }
    }
  }
}
