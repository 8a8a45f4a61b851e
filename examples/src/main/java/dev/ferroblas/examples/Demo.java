package dev.ferroblas.examples;

import dev.ferroblas.examples.jobs.Job;
import dev.ferroblas.examples.jobs.JobSet;
import dev.ferroblas.examples.jobs.Report;
import dev.ferroblas.examples.jobs.Size;
import dev.ferroblas.examples.launch.Provided;
import dev.ferroblas.examples.launch.SparkRun;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs a whole pipeline and some single fits on public data, on Spark as it comes and then with the
 * jar in its {@code jars/}.
 */
public final class Demo {
  private static final List<Job> JOBS =
      Stream.concat(Stream.of(Job.EMBEDDINGS), JobSet.DEMO.jobs().stream())
          .collect(Collectors.toList());

  private Demo() {}

  /** Takes Spark's version. Exits with 1 if results disagree or ferroblas was not used. */
  public static void main(String[] args) throws IOException {
    String version = args[0];
    System.out.println("Spark " + version + " on local[2], as it comes:");
    Report stock = new SparkRun(version, "stock").withPublicData().jobs(Size.FULL, JOBS, false);
    System.out.println("  BLAS was " + stock.get("blas"));

    System.out.println("\nThe same, with ferroblas.jar copied into Spark's jars/:");
    SparkRun run =
        new SparkRun(version, "ferroblas").withPublicData().javaOption("-Dferroblas.stats=true");
    run.home().add(Provided.ferroblas());
    Report ours = run.jobs(Size.FULL, JOBS, false);
    if (!ours.has("backend")) {
      fail("ferroblas was not used: BLAS was " + ours.get("blas"));
    }
    System.out.println("  BLAS was " + ours.get("blas") + " on " + ours.get("backend"));

    if (!printComparison(stock, ours)) {
      fail("The results do not agree. The logs are in " + run.folder().getParent());
    }
    if (JOBS.stream().anyMatch(job -> ours.replacedLoops(job).isEmpty())) {
      fail("A job ran on none of our loops. The log in " + run.folder() + " says why.");
    }
    System.out.println("\nThe results agree.");
  }

  private static boolean printComparison(Report stock, Report ours) {
    boolean allAgree = true;
    System.out.printf(
        "%n%-44s %8s %10s %9s   %-22s %s%n",
        "Job", "Stock", "ferroblas", "Speed-up", "Difference (limit)", "Replaced loops");
    for (Job job : JOBS) {
      double difference = ours.differenceFrom(stock, job);
      boolean agrees = difference <= job.tolerance;
      allAgree &= agrees;
      List<String> loops = ours.replacedLoops(job);
      System.out.printf(
          "%-44s %6.1f s %8.1f s %8.1fx   %.0e (%.0e) %-8s %s%n",
          job.title,
          stock.seconds(job),
          ours.seconds(job),
          stock.seconds(job) / ours.seconds(job),
          difference,
          job.tolerance,
          agrees ? "agree" : "DISAGREE",
          loops.isEmpty() ? "none" : String.join(", ", loops));
    }
    return allAgree;
  }

  private static void fail(String message) {
    System.err.println(message);
    System.exit(1);
  }
}
