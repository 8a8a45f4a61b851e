package dev.ferroblas.bench.endurance;

import static dev.ferroblas.tests.Fixtures.BLAS;
import static dev.ferroblas.tests.Fixtures.LAPACK;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.ferroblas.tests.Fixtures;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.netlib.util.intW;

/** Mixed calls on many threads for some minutes. Every result is checked, and memory is logged. */
public final class Soak {
  private static final int THREADS = 64;
  private static final int REPORTS = 10;

  private Soak() {}

  public static void main(String[] args) {
    long millis = (long) (Double.parseDouble(args[0]) * TimeUnit.MINUTES.toMillis(1));
    long start = System.currentTimeMillis();
    LongAdder checked = new LongAdder();
    Figures.head("Seconds", "Results checked", "Resident MB");
    Fixtures.together(
        THREADS,
        thread -> {
          Random random = new Random(thread);
          for (int report = 1; report <= REPORTS; report++) {
            while (System.currentTimeMillis() - start < millis * report / REPORTS) {
              checkOne(random);
              checked.increment();
            }
            if (thread == 0) {
              long seconds = (System.currentTimeMillis() - start) / 1000;
              Figures.row("%d | %,d | %.0f", seconds, checked.sum(), Figures.megabytes("VmRSS"));
            }
          }
        });
  }

  /** Mostly small calls; one in a hundred is long enough for tiles or scratch. */
  private static void checkOne(Random random) {
    boolean isLong = random.nextInt(100) == 0;
    int n = isLong ? 250 + random.nextInt(200) : 1 + random.nextInt(60);
    long seed = random.nextLong();
    switch (random.nextInt(5)) {
      case 0:
        Fixtures.multiply(n, seed);
        break;
      case 1:
        Fixtures.solve(isLong ? n + 300 : n, seed);
        break;
      case 2:
        Fixtures.diagonalise(n, seed);
        break;
      case 3:
        normalEquations(n, seed);
        break;
      default:
        assertThrows(IndexOutOfBoundsException.class, () -> BLAS.dscal(n, 2, new double[n - 1], 1));
    }
  }

  /** Solves (I + x·xᵀ) y = x as ALS would; then y is x / (1 + xᵀ·x). */
  private static void normalEquations(int n, long seed) {
    double[] x = Fixtures.random(n, seed);
    double[] packed = new double[n * (n + 1) / 2];
    for (int j = 1; j <= n; j++) {
      packed[j * (j + 1) / 2 - 1] = 1;
    }
    BLAS.dspr("U", n, 1, x, 1, packed);
    double[] y = new double[n];
    BLAS.daxpy(n, 1, x, 1, y, 1);
    LAPACK.dppsv("U", n, 1, packed, y, n, new intW(0));
    double scale = 1 + BLAS.ddot(n, x, 1, x, 1);
    for (int i = 0; i < n; i++) {
      assertEquals(x[i] / scale, y[i], 1e-12);
    }
  }
}
