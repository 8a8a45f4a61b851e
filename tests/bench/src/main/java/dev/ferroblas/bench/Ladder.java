package dev.ferroblas.bench;

import dev.ferroblas.netlib3.FerroBLAS;
import dev.ferroblas.netlib3.FerroLAPACK;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;

/**
 * The child JVM of {@link Crossovers}, tied to one tier by its properties. It answers each line of
 * comma-separated calls with a line of their times. Hundreds of JMH forks would take half an hour.
 */
public final class Ladder {
  private static final long WARM_UP_NANOS = 300_000_000;
  private static final long BATCH_NANOS = 700_000;
  private static final int ROUNDS = 5;

  /** The smallest sizes warm the code up, as they make the most calls in the time. */
  private static final int WARMED = 12;

  private static volatile double sink;

  private Ladder() {}

  public static void main(String[] args) throws IOException {
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      List<Workload> ladder =
          Arrays.stream(line.split(","))
              .map(call -> new Call(call).on(new FerroBLAS(), new FerroLAPACK()))
              .collect(Collectors.toList());
      System.out.println(
          Arrays.stream(measure(ladder))
              .mapToObj(Double::toString)
              .collect(Collectors.joining(",")));
    }
  }

  private static double[] measure(List<Workload> ladder) {
    ladder.forEach(workload -> time(workload.call, 1));
    for (long start = System.nanoTime(); System.nanoTime() - start < WARM_UP_NANOS; ) {
      ladder.stream().limit(WARMED).forEach(workload -> time(workload.call, 20));
    }
    double[] best = ladder.stream().mapToDouble(workload -> time(workload.call, 1)).toArray();
    for (int round = 0; round < ROUNDS; round++) {
      for (int i = 0; i < best.length; i++) {
        int repeats = (int) Math.max(1, BATCH_NANOS / Math.max(5, best[i]));
        best[i] = Math.min(best[i], time(ladder.get(i).call, repeats));
      }
    }
    ladder.forEach(workload -> workload.check.run());
    return best;
  }

  private static double time(DoubleSupplier call, int repeats) {
    double sum = 0;
    long start = System.nanoTime();
    for (int i = 0; i < repeats; i++) {
      sum += call.getAsDouble();
    }
    long elapsed = System.nanoTime() - start;
    sink = sum;
    return (double) elapsed / repeats;
  }
}
