package dev.ferroblas.bench.endurance;

import dev.ferroblas.netlib3.FerroBLAS;
import dev.ferroblas.tests.ChildJvm;
import java.util.Arrays;

/** Benchmark: what loading adds to a JVM's first small call and to its first large one. */
public final class Startup {
  private static final int JVMS = 9;

  private Startup() {}

  public static void main(String[] args) {
    double[][] millis = new double[2][JVMS];
    for (int jvm = 0; jvm < JVMS; jvm++) {
      double[] figures = Figures.of(ChildJvm.of(FirstCalls.class));
      millis[0][jvm] = figures[0];
      millis[1][jvm] = figures[1];
    }
    Figures.head("First call", "Median of " + JVMS + " JVMs", "Slowest");
    for (int call = 0; call < 2; call++) {
      Arrays.sort(millis[call]);
      String name = call == 0 ? "ddot 10" : "then dgemm 600";
      Figures.row("%s | %.0f ms | %.0f ms", name, millis[call][JVMS / 2], millis[call][JVMS - 1]);
    }
  }

  /** Uses no lambda or helper before the calls, which would warm the JVM for us. */
  static final class FirstCalls {
    public static void main(String[] args) {
      int n = 600;
      double[] a = new double[n * n];
      double[] c = new double[n * n];
      long start = System.nanoTime();
      FerroBLAS blas = new FerroBLAS();
      blas.ddot(10, a, 1, a, 1);
      long afterSmall = System.nanoTime();
      blas.dgemm("N", "N", n, n, n, 1, a, n, a, n, 0, c, n);
      long afterLarge = System.nanoTime();
      Figures.send((afterSmall - start) / 1e6, (afterLarge - afterSmall) / 1e6);
    }
  }
}
