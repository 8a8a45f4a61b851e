package dev.ferroblas.tests.cases;

import static dev.ferroblas.tests.Fixtures.BLAS;
import static dev.ferroblas.tests.Fixtures.LAPACK;
import static dev.ferroblas.tests.Fixtures.random;
import static dev.ferroblas.tests.Fixtures.together;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.tests.Fixtures;
import org.junit.jupiter.api.Test;
import org.netlib.util.intW;

/** Calls from small stacks and from many threads. */
final class ThreadCases {
  /** Named to sort first, since only a JVM's first calls race. */
  @Test
  void aFreshJvmsFirstCallsTogether() {
    together(
        8,
        thread -> {
          double[] s = new double[3];
          LAPACK.dgesdd(
              "N",
              3,
              3,
              new double[] {3, 0, 0, 0, 2, 0, 0, 0, 1},
              3,
              s,
              null,
              1,
              null,
              1,
              new double[200],
              200,
              new int[24],
              new intW(0));
          assertArrayEquals(new double[] {3, 2, 1}, s, 1e-14);
        });
  }

  @Test
  void smallStack() {
    together(
        1,
        task -> new Thread(null, task, "small", 200 << 10),
        thread -> {
          for (int n : new int[] {40, 120, 600}) {
            Fixtures.solve(n, n);
            Fixtures.multiply(n / 2, n);
            Fixtures.diagonalise(n / 4, n);
          }
        });
  }

  @Test
  void hundredsOfThreads() {
    int order = Integer.getInteger("crowd.order", 300);
    together(300, thread -> Fixtures.multiply(order, thread));
  }

  @Test
  void concurrentEigenvectorsEqualThoseOfOneThread() {
    double[][] alone = new double[8][];
    for (int seed = 0; seed < alone.length; seed++) {
      alone[seed] = eigenvectors(seed);
    }
    together(
        alone.length,
        seed -> {
          for (int round = 0; round < 250; round++) {
            assertArrayEquals(alone[seed], eigenvectors(seed), 1e-10);
          }
        });
  }

  /** Each thread owns some rows, which are the gaps between the others' columns. */
  @Test
  void threadsWriteDisjointPartsOfOneArray() {
    int threads = 4;
    int n = 24;
    int ld = threads * n;
    double[] shared = new double[ld * n];
    together(
        threads,
        thread -> {
          double[] scaledIdentity = new double[n * n];
          for (int round = 1; round <= 200; round++) {
            for (int i = 0; i < n; i++) {
              scaledIdentity[i * (n + 1)] = round + thread;
            }
            int offset = thread * n;
            BLAS.dgemm(
                "N",
                "N",
                n,
                n,
                n,
                1,
                scaledIdentity,
                0,
                n,
                scaledIdentity,
                0,
                n,
                0,
                shared,
                offset,
                ld);
            LAPACK.dpotrf("L", n, shared, offset, ld, new intW(0));
            for (int i = 0; i < n; i++) {
              assertEquals(round + thread, shared[offset + i * (ld + 1)], 1e-12);
            }
          }
        });
  }

  @Test
  void interruptIsKeptAndSpoilsNothing() {
    together(
        1,
        thread -> {
          Thread.currentThread().interrupt();
          Fixtures.multiply(450, 1);
          assertTrue(Thread.interrupted());
        });
  }

  private static double[] eigenvectors(int seed) {
    int n = 8;
    double[] vectors = new double[n * n];
    intW info = new intW(-99);
    LAPACK.dgeev(
        "N",
        "V",
        n,
        random(n * n, seed),
        n,
        new double[n],
        new double[n],
        null,
        1,
        vectors,
        n,
        new double[4 * n],
        4 * n,
        info);
    assertEquals(0, info.val);
    return vectors;
  }
}
