package dev.ferroblas.bench.mllib;

import dev.ferroblas.examples.jobs.Job;
import dev.ferroblas.examples.jobs.JobSet;
import dev.ferroblas.examples.jobs.Size;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The benchmark's command line. */
final class Options {
  static final List<JobSet> SETS =
      Arrays.asList(JobSet.PIPELINE, JobSet.LARGE, JobSet.PART, JobSet.SMALL);

  private static final String OFFERED_VERSIONS = System.getProperty("examples.versions");

  static final String USAGE =
      String.join(
          "\n",
          "make bench-spark ARGS='name=value ...', where the defaults are:",
          "  rounds=3                                runs of each configuration, alternated",
          "  spark=" + OFFERED_VERSIONS,
          "  configurations=stock,tuned,ferroblas",
          "  set=all                                 or pipeline, large, part or small",
          "  jobs=...                                instead of a set, some of",
          SETS.stream().map(set -> "    " + names(set)).collect(Collectors.joining("\n")),
          "  cluster=false                           true runs two executors as JVMs of their own",
          "  copies=1                                of each pipeline's data",
          "  logs=false                              true keeps each run's event log",
          "  sklearn=true                            one run of scikit-learn, at full size only",
          "  profile=true                            one more, untimed run of ferroblas",
          "  size=full                               or tiny, to try the benchmark itself",
          "  keep=false                              true adds to the earlier runs' results");

  int rounds = 3;
  List<String> versions = Arrays.asList(OFFERED_VERSIONS.split(","));
  List<Configuration> configurations = Arrays.asList(Configuration.values());
  List<Job> jobs = jobsOf("ALL");
  boolean scikitLearn = true;
  boolean profile = true;
  Size size = Size.FULL;
  boolean keep;
  boolean onCluster;
  boolean keepsLogs;
  int copies = 1;

  /** Throws {@link IllegalArgumentException} for anything that it does not understand. */
  Options(String... arguments) {
    for (String argument : arguments) {
      String[] parts = argument.split("=", 2);
      if (parts.length < 2) {
        throw new IllegalArgumentException("'" + argument + "' is not name=value");
      }
      set(parts[0], parts[1].toUpperCase(Locale.ROOT));
    }
  }

  /** The chosen jobs, in a list for each set that has any. */
  List<List<Job>> jobsBySet() {
    return SETS.stream()
        .map(set -> jobs.stream().filter(job -> job.set == set).collect(Collectors.toList()))
        .filter(chosen -> !chosen.isEmpty())
        .collect(Collectors.toList());
  }

  private void set(String name, String value) {
    switch (name) {
      case "rounds":
        rounds = Integer.parseUnsignedInt(value);
        break;
      case "spark":
        versions = Arrays.asList(value.split(","));
        break;
      case "configurations":
        configurations =
            Arrays.stream(value.split(","))
                .map(Configuration::valueOf)
                .collect(Collectors.toList());
        break;
      case "set":
        jobs = jobsOf(value);
        break;
      case "jobs":
        jobs = Job.parseList(value);
        if (!jobsOf("ALL").containsAll(jobs)) {
          throw new IllegalArgumentException("the demo's jobs are not part of the benchmark");
        }
        break;
      case "sklearn":
        scikitLearn = truth(name, value);
        break;
      case "profile":
        profile = truth(name, value);
        break;
      case "size":
        size = Size.valueOf(value);
        break;
      case "cluster":
        onCluster = truth(name, value);
        break;
      case "logs":
        keepsLogs = truth(name, value);
        break;
      case "copies":
        copies = Integer.parseUnsignedInt(value);
        break;
      case "keep":
        keep = truth(name, value);
        break;
      default:
        throw new IllegalArgumentException("there is no option '" + name + "'");
    }
  }

  private static List<Job> jobsOf(String name) {
    List<Job> jobs =
        SETS.stream()
            .filter(set -> name.equals("ALL") || name.equals(set.name()))
            .flatMap(set -> set.jobs().stream())
            .collect(Collectors.toList());
    if (jobs.isEmpty()) {
      throw new IllegalArgumentException("set must be pipeline, large, part, small or all");
    }
    return jobs;
  }

  private static String names(JobSet set) {
    return set.jobs().stream()
        .map(Job::name)
        .collect(Collectors.joining(","))
        .toLowerCase(Locale.ROOT);
  }

  private static boolean truth(String name, String value) {
    if (!value.matches("TRUE|FALSE")) {
      throw new IllegalArgumentException(name + " must be true or false");
    }
    return value.equals("TRUE");
  }
}
