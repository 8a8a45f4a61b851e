package dev.ferroblas.bench.endurance;

import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Fixtures;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Benchmark: a lone call should use idle cores, and callers that fill them should lose nothing. */
public final class Cores {
  private static final String CALL = "dgemm:2048";
  private static final int ROUNDS = 4;

  private Cores() {}

  public static void main(String[] args) {
    int cores = Runtime.getRuntime().availableProcessors();
    Figures.head(
        "Callers of dgemm 2048 on " + cores + " cores",
        "No setting",
        "The library on one thread, untiled",
        "Ratio");
    for (int callers : new int[] {1, cores}) {
      double ours = Double.POSITIVE_INFINITY;
      double plain = Double.POSITIVE_INFINITY;
      for (int round = 0; round < ROUNDS; round++) {
        ours = Math.min(ours, Figures.of(ChildJvm.of(Callers.class, "" + callers))[0]);
        ChildJvm untiled =
            ChildJvm.of(Callers.class, "" + callers).property("ferroblas.test.short", true);
        plain = Math.min(plain, Figures.of(untiled)[0]);
      }
      Figures.row("%d | %.0f ms | %.0f ms | %.2f", callers, ours * 1e3, plain * 1e3, plain / ours);
    }
  }

  /** The best time until all callers, started together, have finished. */
  static final class Callers {
    public static void main(String[] args) {
      RepeatableCall[] calls =
          IntStream.range(0, Integer.parseInt(args[0]))
              .mapToObj(caller -> RepeatableCall.of(CALL))
              .toArray(RepeatableCall[]::new);
      double best = Double.POSITIVE_INFINITY;
      for (int repeat = 0; repeat < 6; repeat++) {
        double[] seconds = new double[calls.length];
        Fixtures.together(calls.length, caller -> seconds[caller] = calls[caller].seconds());
        best = Math.min(best, Arrays.stream(seconds).max().getAsDouble());
      }
      Figures.send(best);
    }
  }
}
