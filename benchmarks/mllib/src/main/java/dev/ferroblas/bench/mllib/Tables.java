package dev.ferroblas.bench.mllib;

import dev.ferroblas.examples.jobs.Job;
import dev.ferroblas.examples.jobs.JobSet;
import dev.ferroblas.examples.jobs.PeakMemory;
import dev.ferroblas.examples.jobs.Report;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Sums up one set's results on one Spark version. What was not measured is shown as "-". */
final class Tables {
  static final String LEGEND =
      "Seconds are geometric means (least-most, runs). Ratios above 1 favour ferroblas, and have"
          + " their 95% intervals from two rounds on. scikit-learn ran once, without Spark.";

  private static final double MEBIBYTE = 1 << 20;

  private final Results results;
  private final Results scikitLearn;
  private final Markdown text;
  private final List<Job> jobs;
  private boolean allAgree = true;

  /** Adds the tables to the text, unless no job of the set was timed. */
  Tables(JobSet set, Results results, Results scikitLearn, Markdown text) {
    this.results = results;
    this.scikitLearn = scikitLearn;
    this.text = text;
    jobs =
        set.jobs().stream().filter(job -> !timedRuns(job).isEmpty()).collect(Collectors.toList());
    if (!jobs.isEmpty()) {
      String name = set.name().toLowerCase(Locale.ROOT) + " jobs";
      text.paragraph("### Spark " + results.name + ", " + name);
      timesTable();
      memoryTable();
      profileTable();
    }
  }

  boolean allAgree() {
    return allAgree;
  }

  private void timesTable() {
    text.header(
        "Job",
        "Stock",
        "Tuned OpenBLAS",
        "ferroblas",
        "vs stock",
        "vs tuned",
        "scikit-learn",
        "Difference");
    List<Ratio.Samples> stock = samplesByJob(Configuration.STOCK);
    List<Ratio.Samples> tuned = samplesByJob(Configuration.TUNED);
    for (int i = 0; i < jobs.size(); i++) {
      Job job = jobs.get(i);
      Report floor = scikitLearn.latest(ScikitLearn.SERIES, job);
      Ratio overStock = Ratio.ofJob(stock.get(i), stock);
      Ratio overTuned = Ratio.ofJob(tuned.get(i), tuned);
      text.row(
          job.title,
          seconds(Configuration.STOCK, job),
          seconds(Configuration.TUNED, job),
          seconds(Configuration.FERROBLAS, job),
          overStock.toString(),
          overTuned.toString(),
          floor == null ? "-" : format("%.2f", floor.seconds(job)),
          agreement(job));
    }
    Ratio overStock = Ratio.ofSet(stock, samples(Configuration.STOCK, jobs));
    Ratio overTuned = Ratio.ofSet(tuned, samples(Configuration.TUNED, jobs));
    text.row(
        "Geometric mean", "", "", "", "**" + overStock + "**", "**" + overTuned + "**", "", "");
  }

  private List<Ratio.Samples> samplesByJob(Configuration peer) {
    return jobs.stream()
        .map(job -> samples(peer, Collections.singletonList(job)))
        .collect(Collectors.toList());
  }

  private Ratio.Samples samples(Configuration peer, List<Job> some) {
    return new Ratio.Samples(logTimes(peer, some), logTimes(Configuration.FERROBLAS, some));
  }

  /** For each run that had all these jobs, the mean of their log times. */
  private double[] logTimes(Configuration configuration, List<Job> some) {
    return results.runs(configuration, some).stream()
        .map(run -> some.stream().mapToDouble(run::seconds).map(Math::log).toArray())
        .mapToDouble(Ratio::mean)
        .toArray();
  }

  private String seconds(Configuration configuration, Job job) {
    double[] logs = logTimes(configuration, Collections.singletonList(job));
    Arrays.sort(logs);
    return logs.length == 0
        ? "-"
        : format(
            "%.2f (%.2f-%.2f, %d)",
            Math.exp(Ratio.mean(logs)),
            Math.exp(logs[0]),
            Math.exp(logs[logs.length - 1]),
            logs.length);
  }

  /** The worst difference of any run from the first, which is stock's if stock was run. */
  private String agreement(Job job) {
    List<Report> runs = timedRuns(job);
    double worst = 0;
    for (Report run : runs) {
      worst = Math.max(worst, run.differenceFrom(runs.get(0), job));
    }
    boolean agrees = worst <= job.tolerance;
    allAgree &= agrees;
    return runs.size() < 2 ? "-" : format("%.0e", worst) + (agrees ? "" : " DISAGREES");
  }

  private List<Report> timedRuns(Job job) {
    List<Report> runs = new ArrayList<>();
    for (Configuration configuration : Configuration.values()) {
      runs.addAll(results.runs(configuration, Collections.singletonList(job)));
    }
    return runs;
  }

  private void memoryTable() {
    text.header(
        "Peak of a whole run, MiB: mean (least-most)", "Stock", "Tuned OpenBLAS", "ferroblas");
    memoryRow("Resident", PeakMemory.RESIDENT);
    memoryRow("Heap after a collection", PeakMemory.HEAP);
  }

  private void memoryRow(String title, String key) {
    text.row(
        title,
        memory(Configuration.STOCK, key),
        memory(Configuration.TUNED, key),
        memory(Configuration.FERROBLAS, key));
  }

  private String memory(Configuration configuration, String key) {
    double[] peaks =
        results.runs(configuration, jobs).stream()
            .filter(run -> run.has(key))
            .mapToDouble(run -> Long.parseLong(run.get(key)) / MEBIBYTE)
            .sorted()
            .toArray();
    return peaks.length == 0
        ? "-"
        : format("%.0f (%.0f-%.0f)", Ratio.mean(peaks), peaks[0], peaks[peaks.length - 1]);
  }

  private void profileTable() {
    boolean started = false;
    for (Job job : jobs) {
      Report run = results.latest(Results.PROFILE, job);
      if (run == null) {
        continue;
      }
      if (!started) {
        started = true;
        text.paragraph(
            "With ferroblas: shares of the running threads' samples, and of the wall time for"
                + " garbage collection.");
        text.header("Job", "In BLAS and LAPACK", "Most of the rest", "Garbage collection");
      }
      text.row(
          job.title,
          run.get(job + ".inBlas"),
          run.get(job + ".elsewhere"),
          run.get(job + ".collecting"));
    }
  }

  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
