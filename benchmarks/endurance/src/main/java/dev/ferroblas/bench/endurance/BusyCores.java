package dev.ferroblas.bench.endurance;

import dev.ferroblas.routines.Blas;
import dev.ferroblas.routines.Ml;
import dev.ferroblas.tests.Fixtures;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Benchmark: our kernel beside the library on middling products while every core is busy, as on an
 * executor. The two take turns of about a millisecond and all turns count, since a best time would
 * be that of a quiet moment.
 */
public final class BusyCores {
  private static final int[] ORDERS = {50, 75, 100, 128, 150, 192, 250};
  private static final int TURNS = 200;
  private static final int WARM_UP_TURNS = 40;
  private static final int PRODUCTS_PER_TURN = 15_000_000;

  private BusyCores() {}

  public static void main(String[] args) {
    // Every dgemm then goes to the library, while our own matmul stays with the kernel.
    System.setProperty("ferroblas.test.tier", "library");
    int cores = Runtime.getRuntime().availableProcessors();
    Figures.head("Order of dgemm on " + cores + " busy cores", "NN", "TN", "NT");
    for (int n : ORDERS) {
      Figures.row(
          "%d | %.2f | %.2f | %.2f",
          n, ratio(cores, "N", "N", n), ratio(cores, "T", "N", n), ratio(cores, "N", "T", n));
    }
  }

  /** The library's time over the kernel's. */
  private static double ratio(int callers, String transa, String transb, int n) {
    AtomicLongArray nanos = new AtomicLongArray(2);
    Fixtures.together(
        callers,
        caller -> {
          double[] a = Fixtures.random(n * n, 1);
          double[] b = Fixtures.random(n * n, 2);
          double[] c = new double[n * n];
          for (int turn = -WARM_UP_TURNS; turn < TURNS; turn++) {
            long start = System.nanoTime();
            for (int done = 0; done < PRODUCTS_PER_TURN; done += n * n * n) {
              if (turn % 2 == 0) {
                Ml.dmatmul(transa, transb, n, n, n, 1, a, 0, n, b, 0, n, 0, c, 0, n);
              } else {
                Blas.dgemm(transa, transb, n, n, n, 1, a, 0, n, b, 0, n, 0, c, 0, n);
              }
            }
            nanos.addAndGet(turn & 1, turn < 0 ? 0 : System.nanoTime() - start);
          }
        });
    return (double) nanos.get(1) / nanos.get(0);
  }
}
