package dev.ferroblas.examples;

import dev.ferroblas.examples.jobs.Job;
import dev.ferroblas.examples.jobs.Report;
import dev.ferroblas.examples.jobs.Size;
import dev.ferroblas.examples.launch.Provided;
import dev.ferroblas.examples.launch.SparkRun;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Runs the same MLlib application on Spark as it comes, then with the jar in its {@code jars/}. */
public final class Demo {
  private static final List<Job> JOBS = Arrays.asList(Job.PCA, Job.ALS100, Job.LINEAR);

  private Demo() {}

  /** Takes Spark's version. Exits with 1 if results disagree or ferroblas was not used. */
  public static void main(String[] args) throws IOException {
    String version = args[0];
    System.out.println("Spark " + version + " on local[2], as it comes:");
    Report stock = new SparkRun(version, "stock").jobs(Size.FULL, JOBS, false);
    System.out.println("  BLAS was " + stock.get("blas"));

    System.out.println("\nThe same, with ferroblas.jar copied into Spark's jars/:");
    SparkRun run = new SparkRun(version, "ferroblas");
    run.home().add(Provided.ferroblas());
    Report ours = run.jobs(Size.FULL, JOBS, false);
    if (!ours.has("backend")) {
      fail("ferroblas was not used: BLAS was " + ours.get("blas"));
    }
    System.out.println("  BLAS was " + ours.get("blas") + " on " + ours.get("backend"));

    if (!printComparison(stock, ours)) {
      fail("The results do not agree. The logs are in " + run.folder().getParent());
    }
    System.out.println("\nThe results agree.");
  }

  private static boolean printComparison(Report stock, Report ours) {
    boolean allAgree = true;
    System.out.printf(
        "%n%-30s %8s %10s %9s   %s%n", "Job", "Stock", "ferroblas", "Speed-up", "Results");
    for (Job job : JOBS) {
      double difference = ours.differenceFrom(stock, job);
      boolean agrees = difference <= job.tolerance;
      allAgree &= agrees;
      System.out.printf(
          "%-30s %6.1f s %8.1f s %8.1fx   %s: relative difference %.0e, limit %.0e%n",
          job.title,
          stock.seconds(job),
          ours.seconds(job),
          stock.seconds(job) / ours.seconds(job),
          agrees ? "agree" : "DISAGREE",
          difference,
          job.tolerance);
    }
    return allAgree;
  }

  private static void fail(String message) {
    System.err.println(message);
    System.exit(1);
  }
}
