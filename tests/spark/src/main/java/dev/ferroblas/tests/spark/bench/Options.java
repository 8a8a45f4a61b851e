package dev.ferroblas.tests.spark.bench;

import dev.ferroblas.examples.jobs.Job;
import dev.ferroblas.examples.jobs.Size;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The benchmark's command line. */
final class Options {
  static final String USAGE =
      String.join(
          "\n",
          "make bench-spark ARGS='name=value ...', where the defaults are:",
          "  rounds=3                                runs of each configuration, alternated",
          "  spark=4.3.0,3.5.10",
          "  configurations=stock,tuned,ferroblas",
          "  jobs=als10,als100,logistic,mlp,pca,linear,gmm,kmeans,svd,product",
          "  profile=true                            one more, untimed run of ferroblas",
          "  size=full                               or tiny, to try the benchmark itself",
          "  keep=false                              true adds to the earlier runs' results");

  int rounds = 3;
  List<String> versions = Arrays.asList("4.3.0", "3.5.10");
  List<Configuration> configurations = Arrays.asList(Configuration.values());
  List<Job> jobs = Arrays.asList(Job.values());
  boolean profile = true;
  Size size = Size.FULL;
  boolean keep;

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
      case "jobs":
        jobs = Job.parseList(value);
        break;
      case "profile":
        profile = truth(name, value);
        break;
      case "size":
        size = Size.valueOf(value);
        break;
      case "keep":
        keep = truth(name, value);
        break;
      default:
        throw new IllegalArgumentException("there is no option '" + name + "'");
    }
  }

  private static boolean truth(String name, String value) {
    if (!value.matches("TRUE|FALSE")) {
      throw new IllegalArgumentException(name + " must be true or false");
    }
    return value.equals("TRUE");
  }
}
