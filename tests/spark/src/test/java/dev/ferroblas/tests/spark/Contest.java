package dev.ferroblas.tests.spark;

import dev.ferroblas.examples.jobs.Report;
import dev.ferroblas.examples.launch.SparkRun;
import dev.ferroblas.tests.spark.draws.Draw;
import dev.ferroblas.tests.spark.replacements.ReplacementProbe;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/**
 * Runs written cases and draws on stock Spark and with our jar, and compares the draws' results.
 *
 * <p>Most agree to rounding at once. For the others, stock fits slightly nudged inputs, to show how
 * far rounding moves its own results. We may differ by a multiple of that. Where stock's own
 * results move visibly, the problem is ill-posed, and they are not compared.
 */
final class Contest {
  /** Shares of an output's largest element. */
  private static final double ROUNDING = 1e-9;

  private static final double COARSE_ROUNDING = 1e-5;
  private static final double ILL_POSED_FROM = 1e-3;
  private static final double TIMES_OWN_ERROR = 100;

  /** A tie that falls the other way only now and then takes many nudges to show. */
  private static final int[] NUDGES = {2, 14};

  final Report stock;
  final Report ours;
  final SparkRun served;
  final List<String> faults = new ArrayList<>();

  /** The replacements that have run in a draw whose results were all compared. */
  final Set<String> exercised = new TreeSet<>();

  private final String version;
  private final Path model;
  private final int drawn;
  private int refused;
  private int illPosed;

  /** Takes a pattern for the written cases, and options for the JVM that has our jar. */
  Contest(String version, String cases, List<Draw> draws, Path folder, String... options)
      throws IOException {
    this.version = version;
    model = folder.resolve("model");
    drawn = draws.size();
    served = Sparks.withJarCopied(version, "replaced");
    Arrays.stream(options).forEach(served::javaOption);
    SparkRun plain = Sparks.stock(version, "unreplaced").javaOption("-Dprobe.awaitsModel=true");
    CompletableFuture<Report> pending =
        CompletableFuture.supplyAsync(() -> probe(plain, cases, draws));
    ours = probe(served, cases, draws);
    stock = pending.join();

    List<Judged> open = draws.stream().map(Judged::new).collect(Collectors.toList());
    open.removeIf(Judged::isSettled);
    int last = 0;
    for (int count : NUDGES) {
      nudge(open, last + 1, last + count);
      last += count;
      open.removeIf(Judged::isSettled);
    }
    open.forEach(each -> faults.add(each.draw + " " + each.fault + ": " + each.description()));
  }

  private Report probe(SparkRun run, String cases, List<Draw> draws) {
    // Left to itself, KMeans would find most of these cases too small to repay a table.
    run.javaOption("-Dferroblas.test.rank=true");
    List<String> arguments = new ArrayList<>(Arrays.asList(cases, model.toString()));
    draws.forEach(draw -> arguments.add(draw.toString()));
    try {
      return run.main(ReplacementProbe.class.getName(), arguments.toArray(new String[0]));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public String toString() {
    return String.format(
        "Spark %s: of %d draws, %d agree, %d were refused by both, %d are ill-posed and %d differ",
        version,
        drawn,
        drawn - refused - illPosed - faults.size(),
        refused,
        illPosed,
        faults.size());
  }

  private void nudge(List<Judged> open, int first, int last) throws IOException {
    List<Draw> nudged = new ArrayList<>();
    for (int nudge = first; nudge <= last; nudge++) {
      for (Judged each : open) {
        nudged.add(each.draw.nudged(nudge));
      }
    }
    if (!nudged.isEmpty()) {
      Report report = probe(Sparks.stock(version, "nudged"), "", nudged);
      for (int i = 0; i < nudged.size(); i++) {
        open.get(i % open.size()).others.add(new Outcome(report, nudged.get(i)));
      }
    }
  }

  /** What one run made of a draw. */
  private static final class Outcome {
    final Report report;
    final Draw draw;

    /** The kind of failure, or else the names of the outputs. */
    final String shape;

    final boolean hasFailed;

    Outcome(Report report, Draw draw) {
      this.report = report;
      this.draw = draw;
      hasFailed = report.has(draw + ".failure");
      shape = report.get(draw + (hasFailed ? ".failure" : ".outputs"));
    }

    List<String> outputs() {
      return hasFailed ? Collections.emptyList() : Arrays.asList(shape.split(";"));
    }

    /** The largest difference of any element, as a share of this one's largest finite element. */
    double distance(Outcome other, String output) {
      double[] expected = report.numbers(draw + "." + output);
      double[] found = other.report.numbers(other.draw + "." + output);
      if (expected.length != found.length) {
        return Double.POSITIVE_INFINITY;
      }
      double largest = Double.MIN_NORMAL;
      double worst = 0;
      for (int i = 0; i < expected.length; i++) {
        if (Double.isFinite(expected[i]) && Double.isFinite(found[i])) {
          largest = Math.max(largest, Math.abs(expected[i]));
          worst = Math.max(worst, Math.abs(expected[i] - found[i]));
        } else if (Double.compare(expected[i], found[i]) != 0) {
          return Double.POSITIVE_INFINITY;
        }
      }
      return worst / largest;
    }
  }

  /** One draw, with stock's outcomes on nudged inputs so far. */
  private final class Judged {
    final Draw draw;
    final List<Outcome> others = new ArrayList<>();
    String fault;

    Judged(Draw draw) {
      this.draw = draw;
    }

    /** Counts it, unless it still looks like a disagreement. */
    boolean isSettled() {
      Outcome expected = new Outcome(stock, draw);
      Outcome found = new Outcome(ours, draw);
      boolean isWellPosed = others.stream().allMatch(other -> other.shape.equals(expected.shape));
      if (isWellPosed && !found.shape.equals(expected.shape)) {
        fault = "gives " + found.shape + ", not " + expected.shape;
        return false;
      }
      boolean isCoarse = draw.is(Draw.Trait.SINGLE) || draw.is(Draw.Trait.COARSE);
      double rounding = isCoarse ? COARSE_ROUNDING : ROUNDING;
      for (String output : isWellPosed ? expected.outputs() : Collections.<String>emptyList()) {
        double own =
            others.stream().mapToDouble(other -> expected.distance(other, output)).max().orElse(0);
        double distance = expected.distance(found, output);
        if (distance > rounding && own >= ILL_POSED_FROM) {
          isWellPosed = false;
        } else if (distance > rounding + TIMES_OWN_ERROR * own) {
          fault = String.format("differs in %s by %.1e, and stock by %.1e", output, distance, own);
          return false;
        }
      }
      if (!isWellPosed) {
        illPosed++;
      } else if (expected.hasFailed) {
        refused++;
      } else {
        ours.replacedLoops(draw).forEach(name -> exercised.add(name.replace("mllib-", "")));
      }
      return true;
    }

    String description() {
      return stock.get(draw + ".description");
    }
  }
}
