package dev.ferroblas.tests.spark;

import dev.ferroblas.examples.jobs.Report;
import dev.ferroblas.examples.launch.Provided;
import dev.ferroblas.examples.launch.SparkRun;
import dev.ferroblas.tests.spark.draws.CostProbe;
import dev.ferroblas.tests.spark.draws.Draw;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Benchmark: looks among the generated fits for any that costs more with our jar. Stock first finds
 * for each draw the rows that take it a second. A draw that then looks worse is measured again.
 */
public final class DrawBenchmark {
  private static final int DRAWS = 48;
  private static final int LEAST_SECONDS = 1;
  private static final double WORSE_FROM = 1.1;

  /** Whether a collection comes during a fit decides this much of its heap. */
  private static final double NOISE_MEGABYTES = 100;

  private static final int SECONDS = 0;
  private static final int PROCESSOR = 1;
  private static final int ALLOCATED = 2;
  private static final int RETAINED = 3;

  private final String version;
  private final Map<String, double[]> stock = new HashMap<>();
  private final Map<String, double[]> ours = new HashMap<>();

  private DrawBenchmark(String version) {
    this.version = version;
  }

  /** Takes the Spark. */
  public static void main(String[] args) throws IOException {
    new DrawBenchmark(args[0]).run();
  }

  private void run() throws IOException {
    List<String> asked =
        Draws.asked(DRAWS, 0).stream().map(Draw::toString).collect(Collectors.toList());
    Report sized = measure(false, asked, LEAST_SECONDS);
    List<String> draws = new ArrayList<>(stock.keySet());
    draws.sort(Comparator.naturalOrder());
    measure(true, draws, 0);
    List<String> suspects = draws.stream().filter(this::isWorse).collect(Collectors.toList());
    if (!suspects.isEmpty()) {
      measure(false, suspects, 0);
      measure(true, suspects, 0);
    }
    draws.sort(Comparator.comparing(draw -> -ratio(draw, SECONDS)));
    System.out.println(
        "| Stock, s | Our share: time | processor | allocation | More heap, MB | Draw |");
    System.out.println("|--:|--:|--:|--:|--:|---|");
    for (String draw : draws) {
      System.out.printf(
          "| %.2f | %.2f | %.2f | %.2f | %.0f | %s%s |%n",
          stock.get(draw)[SECONDS],
          ratio(draw, SECONDS),
          ratio(draw, PROCESSOR),
          ratio(draw, ALLOCATED),
          ours.get(draw)[RETAINED] - stock.get(draw)[RETAINED],
          isWorse(draw) ? "**Worse:** " : "",
          sized.get(draw + ".description"));
    }
    System.out.printf(
        "%d of %d draws were fitted; %d cost more; the geometric mean of our time is %.2f of"
            + " stock's%n",
        draws.size(),
        asked.size(),
        draws.stream().filter(this::isWorse).count(),
        Math.exp(
            draws.stream()
                .mapToDouble(draw -> Math.log(ratio(draw, SECONDS)))
                .average()
                .orElse(Double.NaN)));
  }

  private boolean isWorse(String draw) {
    return ratio(draw, SECONDS) > WORSE_FROM
        || ratio(draw, PROCESSOR) > WORSE_FROM
        || ours.get(draw)[RETAINED] > WORSE_FROM * stock.get(draw)[RETAINED] + NOISE_MEGABYTES;
  }

  private double ratio(String draw, int cost) {
    return ours.get(draw)[cost] / stock.get(draw)[cost];
  }

  /** Keeps the least of each cost. */
  private Report measure(boolean withJar, List<String> draws, int leastSeconds) throws IOException {
    SparkRun run = new SparkRun(version, withJar ? "costs-served" : "costs");
    run.options("--driver-memory", "4g").javaOption("-Xms4g");
    if (withJar) {
      run.home().add(Provided.ferroblas());
    }
    Report report = run.main(CostProbe.class.getName(), String.join(",", draws), "" + leastSeconds);
    for (String draw : report.get("measured").split(",")) {
      double[] costs = report.numbers(draw + ".costs");
      double[] least = (withJar ? ours : stock).computeIfAbsent(draw, first -> costs);
      Arrays.setAll(least, cost -> Math.min(least[cost], costs[cost]));
    }
    return report;
  }
}
