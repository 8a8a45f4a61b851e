package dev.ferroblas.tests.cases;

import static dev.ferroblas.tests.Fixtures.LAPACK;
import static dev.ferroblas.tests.Fixtures.random;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ferroblas.tests.Fixtures;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.netlib.util.intW;

/** Long calls beside other threads, with so little scratch that two of them do not fit at once. */
final class NeighbourCases {
  @Test
  void eigenvectorsHaveTheSameBits() {
    int n = 560;
    assertSameBesideItself(
        () -> {
          double[] a = Fixtures.symmetric(n, 1);
          LAPACK.dsyev("V", "U", n, a, n, new double[n], new double[3 * n], 3 * n, new intW(0));
          return a;
        });
  }

  @Test
  void eigenvaluesHaveTheSameOrder() {
    int n = 470;
    assertSameBesideItself(
        () -> {
          double[] real = new double[n];
          double[] none = new double[1];
          LAPACK.dgeev(
              "N",
              "N",
              n,
              random(n * n, 2),
              n,
              real,
              new double[n],
              none,
              1,
              none,
              1,
              new double[4 * n],
              4 * n,
              new intW(0));
          return real;
        });
  }

  @Test
  void packedCholeskyHasTheSameBits() {
    int n = 700;
    assertSameBesideItself(
        () -> {
          double[] a = random(n * (n + 1) / 2, 3);
          for (int i = 0; i < n; i++) {
            a[i * (i + 3) / 2] = n;
          }
          LAPACK.dpptrf("U", n, a, new intW(0));
          return a;
        });
  }

  @Test
  void aUnitDiagonalIsNotWritten() {
    int n = 900;
    double[] a = Fixtures.filled(n * n, 1e-3);
    assertLeftAlone(a, 5 + 5 * n, () -> LAPACK.dtrtri("L", "U", n, a, n, new intW(0)));
    assertLeftAlone(a, 5 + 5 * n, () -> LAPACK.dtrti2("U", "U", n, a, n, new intW(0)));
    assertLeftAlone(a, 2, () -> LAPACK.dtptri("U", "U", n, a, new intW(0)));
  }

  @Test
  void eigenvectorsThatAreNotFoundAreNotWritten() {
    int n = 300;
    double[] z = new double[n * n];
    Runnable fewEigenvectors =
        () ->
            LAPACK.dsyevx(
                "V",
                "V",
                "U",
                n,
                Fixtures.symmetric(n, 4),
                n,
                0,
                1,
                0,
                0,
                0,
                new intW(0),
                new double[n],
                z,
                n,
                new double[8 * n],
                8 * n,
                new int[5 * n],
                new int[n],
                new intW(0));
    assertLeftAlone(z, z.length - 1, fewEigenvectors);
  }

  private static void assertSameBesideItself(Supplier<double[]> call) {
    double[] alone = call.get();
    Fixtures.together(5, index -> assertArrayEquals(alone, call.get()));
  }

  /** Another thread counts in that element during the call, and no step may be lost. */
  private static void assertLeftAlone(double[] array, int element, Runnable call) {
    AtomicBoolean running = new AtomicBoolean(true);
    array[element] = 0;
    Fixtures.together(
        2,
        index -> {
          if (index == 0) {
            try {
              call.run();
            } finally {
              running.set(false);
            }
            return;
          }
          int steps = 0;
          for (; running.get(); steps++) {
            array[element]++;
            LockSupport.parkNanos(100_000);
          }
          assertEquals(steps, array[element]);
        });
  }
}
