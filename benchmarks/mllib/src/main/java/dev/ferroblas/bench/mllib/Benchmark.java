package dev.ferroblas.bench.mllib;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferroblas.examples.jobs.Job;
import dev.ferroblas.examples.jobs.JobSet;
import dev.ferroblas.examples.jobs.PipelineWorkloads;
import dev.ferroblas.examples.jobs.Report;
import dev.ferroblas.examples.jobs.Size;
import dev.ferroblas.examples.launch.Provided;
import dev.ferroblas.examples.launch.SparkRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/**
 * Times the MLlib jobs in each {@link Configuration}, a fresh JVM for each run of a set. A job runs
 * once in it: a repeat would find the code compiled, as a user's one fit does not.
 */
public final class Benchmark {
  private static final int EXECUTOR_MEGABYTES = 2048;

  private final Options options;
  private final Path folder;

  private Benchmark(Options options) {
    this.options = options;
    this.folder = Provided.path("work").resolve("results-" + lowerCase(options.size));
  }

  /** Takes {@link Options}. Exits with 1 if any results disagree, and with 2 for a bad option. */
  public static void main(String[] args) throws IOException, InterruptedException {
    Options options = new Options();
    CommandLine parser = new CommandLine(options).setCaseInsensitiveEnumValuesAllowed(true);
    try {
      if (parser.parseArgs(args).isUsageHelpRequested()) {
        parser.usage(System.out);
        return;
      }
      options.check();
    } catch (ParameterException | IllegalArgumentException e) {
      System.err.println(e.getMessage());
      parser.usage(System.err);
      System.exit(2);
    }
    System.exit(new Benchmark(options).run() ? 0 : 1);
  }

  private boolean run() throws IOException, InterruptedException {
    List<Results> versions = new ArrayList<>();
    for (String version : options.versions) {
      Provided.path("spark." + version); // a wrong version must fail before minutes of runs
      versions.add(new Results(folder, version, options.keep));
    }
    Results scikitLearn = new Results(folder, "scikit-learn", options.keep);
    if (options.scikitLearn && options.size == Size.FULL) {
      System.out.println("scikit-learn");
      scikitLearn.add(ScikitLearn.SERIES, ScikitLearn.measure(options.jobs()));
    }
    List<Configuration> order = new ArrayList<>(options.configurations);
    for (int round = 1; round <= options.rounds; round++) {
      for (Results results : versions) {
        for (List<Job> jobs : options.jobsBySet()) {
          for (Configuration configuration : order) {
            results.add(
                configuration, measure("round " + round, results.name, configuration, jobs, false));
          }
        }
      }
      Collections.reverse(order); // so that a drift in the machine's speed favours none
    }
    if (options.profile) {
      for (Results results : versions) {
        for (List<Job> jobs : options.jobsBySet()) {
          results.add(
              Results.PROFILE,
              measure("profile", results.name, Configuration.FERROBLAS, jobs, true));
        }
      }
    }
    return summarise(versions, scikitLearn);
  }

  private Report measure(
      String step, String version, Configuration configuration, List<Job> jobs, boolean profile)
      throws IOException {
    System.out.printf("Spark %s, %s, %s%n", version, lowerCase(configuration), step);
    SparkRun run = new SparkRun(version, lowerCase(configuration));
    run.withPublicData().javaOption("-D" + PipelineWorkloads.COPIES + "=" + options.copies);
    if (options.onCluster) {
      run.onTwoExecutors(EXECUTOR_MEGABYTES);
    }
    if (options.keepsLogs) {
      String name = String.join("-", version, configuration.name(), jobs.get(0).name());
      Path logs = folder.resolve("logs").resolve(name.toLowerCase(Locale.ROOT));
      run.conf("spark.eventLog.enabled", true)
          .conf("spark.eventLog.dir", Files.createDirectories(logs).toUri());
    }
    configuration.apply(run);
    Report report = run.jobs(options.size, jobs, profile);
    String served =
        report.get("blas") + ", " + report.get("lapack") + "; " + report.get("libraries");
    if (!configuration.tookEffect(report)) {
      throw new IOException(lowerCase(configuration) + " did not take effect: " + served);
    }
    System.out.println("  served by " + served);
    return report;
  }

  private boolean summarise(List<Results> versions, Results scikitLearn) throws IOException {
    Markdown markdown = new Markdown();
    markdown.paragraph(Tables.LEGEND);
    boolean allAgree = true;
    List<String> csv = new ArrayList<>(Collections.singleton(Results.CSV_HEADER));
    for (Results results : versions) {
      for (JobSet set : Options.SETS) {
        allAgree &= new Tables(set, results, scikitLearn, markdown).allAgree();
      }
      for (Configuration configuration : Configuration.values()) {
        csv.addAll(results.csv(configuration));
      }
    }
    csv.addAll(scikitLearn.csv(ScikitLearn.SERIES));
    Files.write(folder.resolve("jobs.csv"), csv);
    Path file = Files.write(folder.resolve("summary.md"), markdown.toString().getBytes(UTF_8));
    System.out.println(
        markdown + "\nWritten to " + file + ", with charts and every time beside it");
    return allAgree;
  }

  private static String lowerCase(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
