package dev.ferroblas.bench.mllib;

import dev.ferroblas.examples.jobs.Job;
import dev.ferroblas.examples.jobs.JobSet;
import dev.ferroblas.examples.jobs.Size;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The benchmark's command line, whose words have the form {@code name=value}. */
@Command(
    name = "make bench-spark ARGS='name=value ...'",
    abbreviateSynopsis = true,
    showDefaultValues = true,
    sortOptions = false)
final class Options {
  static final List<JobSet> SETS =
      Arrays.asList(JobSet.PIPELINE, JobSet.LARGE, JobSet.PART, JobSet.SMALL);

  @Option(names = "rounds", description = "Runs of each configuration, which alternate.")
  int rounds = 3;

  @Option(names = "spark", split = ",", description = "The versions of Spark.")
  List<String> versions = Arrays.asList(System.getProperty("examples.versions").split(","));

  @Option(names = "configurations", split = ",", description = "The contenders.")
  List<Configuration> configurations = Arrays.asList(Configuration.values());

  @Option(names = "set", description = "pipeline, large, part, small or all.")
  private String set = "all";

  @Option(names = "jobs", split = ",", description = "Instead of a set: ${COMPLETION-CANDIDATES}.")
  private List<Job> named;

  @Option(names = "cluster", arity = "1", description = "Runs two executors as JVMs of their own.")
  boolean onCluster;

  @Option(names = "copies", description = "Copies of each pipeline's data.")
  int copies = 1;

  @Option(names = "logs", arity = "1", description = "Keeps each run's event log.")
  boolean keepsLogs;

  @Option(
      names = "sklearn",
      arity = "1",
      description = "Adds one run of scikit-learn, at full size.")
  boolean scikitLearn = true;

  @Option(
      names = "profile",
      arity = "1",
      description = "Adds an untimed, profiled run of ferroblas.")
  boolean profile = true;

  @Option(names = "size", description = "full, or tiny to try the benchmark itself.")
  Size size = Size.FULL;

  @Option(names = "keep", arity = "1", description = "Adds to the earlier runs' results.")
  boolean keep;

  @Option(names = "help", usageHelp = true, description = "Prints this.")
  private boolean help;

  /** Throws {@link IllegalArgumentException} unless the options choose some of its jobs. */
  void check() {
    if (jobs().isEmpty()) {
      throw new IllegalArgumentException("set must be pipeline, large, part, small or all");
    }
    if (!jobs().stream().allMatch(job -> SETS.contains(job.set))) {
      throw new IllegalArgumentException("the demo's jobs are not part of the benchmark");
    }
  }

  List<Job> jobs() {
    if (named != null) {
      return named;
    }
    return SETS.stream()
        .filter(each -> set.equalsIgnoreCase("all") || set.equalsIgnoreCase(each.name()))
        .flatMap(each -> each.jobs().stream())
        .collect(Collectors.toList());
  }

  /** The chosen jobs, in a list for each set that has any. */
  List<List<Job>> jobsBySet() {
    return SETS.stream()
        .map(each -> jobs().stream().filter(job -> job.set == each).collect(Collectors.toList()))
        .filter(chosen -> !chosen.isEmpty())
        .collect(Collectors.toList());
  }
}
