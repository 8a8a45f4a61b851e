package dev.ferroblas.tests.spark.bench;

import dev.ferroblas.examples.jobs.Job;
import dev.ferroblas.examples.jobs.Report;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Sums up one Spark version's results as Markdown. What was not measured is NaN, shown as "-". */
final class Tables {
  private final Results results;
  private final StringBuilder text = new StringBuilder();
  private final List<Double> overTuned = new ArrayList<>();
  private final List<Double> overStock = new ArrayList<>();
  private final List<Double> overBetter = new ArrayList<>();
  private boolean allAgree = true;

  Tables(Results results) throws IOException {
    this.results = results;
    text.append("### Spark ").append(results.version).append("\n\n");
    text.append("Median seconds (least-most, runs). Ratios above 1 favour ferroblas.\n\n");
    header(
        "Job",
        "Stock",
        "Tuned OpenBLAS",
        "ferroblas",
        "vs stock",
        "vs tuned",
        "vs better",
        "Difference");
    for (Job job : Job.values()) {
      timesRow(job);
    }
    row("Geometric mean", "", "", "", mean(overStock), mean(overTuned), mean(overBetter), "");
    profileTable();
  }

  String markdown() {
    return text.toString();
  }

  boolean allAgree() {
    return allAgree;
  }

  private void timesRow(Job job) throws IOException {
    List<Report> all = new ArrayList<>();
    List<double[]> times = new ArrayList<>();
    for (Configuration configuration : Configuration.values()) {
      List<Report> runs = results.runs(configuration, job);
      all.addAll(runs);
      times.add(runs.stream().mapToDouble(run -> run.seconds(job)).sorted().toArray());
    }
    if (all.isEmpty()) {
      return;
    }
    double[] stock = times.get(Configuration.STOCK.ordinal());
    double[] tuned = times.get(Configuration.TUNED.ordinal());
    double[] ours = times.get(Configuration.FERROBLAS.ordinal());
    row(
        job.title,
        spread(stock),
        spread(tuned),
        spread(ours),
        ratio(median(stock) / median(ours), overStock),
        ratio(median(tuned) / median(ours), overTuned),
        ratio(Math.min(median(stock), median(tuned)) / median(ours), overBetter),
        agreement(job, all));
  }

  /** The worst difference of any run from the first, which is stock's if stock was run. */
  private String agreement(Job job, List<Report> runs) {
    double worst = 0;
    for (Report run : runs) {
      worst = Math.max(worst, run.differenceFrom(runs.get(0), job));
    }
    boolean agrees = worst <= job.tolerance;
    allAgree &= agrees;
    return runs.size() < 2 ? "-" : format("%.0e", worst) + (agrees ? "" : " DISAGREES");
  }

  private void profileTable() throws IOException {
    boolean started = false;
    for (Job job : Job.values()) {
      List<Report> runs = results.runs(Results.PROFILE, job);
      if (runs.isEmpty()) {
        continue;
      }
      if (!started) {
        started = true;
        text.append("\nWith ferroblas: shares of the running threads' samples, and of the wall")
            .append(" time for garbage collection.\n\n");
        header("Job", "In BLAS and LAPACK", "Most of the rest", "Garbage collection");
      }
      Report run = runs.get(runs.size() - 1);
      row(
          job.title,
          run.get(job + ".inBlas"),
          run.get(job + ".elsewhere"),
          run.get(job + ".collecting"));
    }
  }

  private void header(String... titles) {
    row(titles);
    text.append('|')
        .append(String.join("", Collections.nCopies(titles.length, "---|")))
        .append('\n');
  }

  private void row(String... cells) {
    text.append("| ").append(String.join(" | ", cells)).append(" |\n");
  }

  private static String spread(double[] sorted) {
    return sorted.length == 0
        ? "-"
        : String.format(
            Locale.ROOT,
            "%.2f (%.2f-%.2f, %d)",
            median(sorted),
            sorted[0],
            sorted[sorted.length - 1],
            sorted.length);
  }

  private static double median(double[] sorted) {
    int count = sorted.length;
    return count == 0 ? Double.NaN : (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
  }

  private static String ratio(double ratio, List<Double> column) {
    column.add(ratio);
    return Double.isNaN(ratio) ? "-" : format("%.2f", ratio);
  }

  private static String mean(List<Double> ratios) {
    double mean = Math.exp(ratios.stream().mapToDouble(Math::log).average().orElse(Double.NaN));
    return Double.isNaN(mean) ? "-" : format("**%.2f**", mean);
  }

  private static String format(String pattern, double value) {
    return String.format(Locale.ROOT, pattern, value);
  }
}
