package dev.ferroblas.doctor;

import dev.ferroblas.load.BuildInfo;
import dev.ferroblas.status.Json;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The jar's command line: {@code java -jar ferroblas.jar doctor}, and {@code report}. */
public final class Doctor {
  private static final int UNHEALTHY = 1;
  private static final int BAD_USAGE = 2;

  private static final String USAGE =
      String.join(
          System.lineSeparator(),
          "Usage: java [-Dferroblas.backend=NAME] -jar ferroblas.jar COMMAND",
          "",
          "  doctor                show what loads, what does not and why; check and time it",
          "  doctor --json         the same as one JSON object",
          "  doctor --spark HOME   show which of MLlib's loops are replaced in that Spark",
          "  report LOG            say what the job in a Spark event log would gain, or what",
          "                        ferroblas did in it. It takes --json, and --spark HOME",
          "                        in place of SPARK_HOME",
          "  --version             print the version",
          "  --help                print this text",
          "",
          "The exit status is 1 if the backend asked for cannot be had or computes wrongly,",
          "or if the log cannot be read; and 2 for a mistake on the command line.");

  private Doctor() {}

  public static void main(String[] args) {
    int status = run(Arrays.asList(args));
    if (status != 0) {
      System.exit(status);
    }
  }

  private static int run(List<String> args) {
    if (args.contains("--help") || args.contains("-h")) {
      System.out.println(USAGE);
      return 0;
    }
    if (args.contains("--version")) {
      System.out.println("ferroblas " + BuildInfo.version());
      return 0;
    }
    if (args.indexOf("report") == 0) {
      return report(args.subList(1, args.size()));
    }
    List<String> words = new ArrayList<>(args);
    boolean json = words.remove("--json");
    if (words.size() == 3 && words.subList(0, 2).equals(Arrays.asList("doctor", "--spark"))) {
      return examineSpark(new File(words.get(2)), json);
    }
    for (String arg : args) {
      if (!arg.equals("doctor") && !arg.equals("--json")) {
        String hint = arg.startsWith("-D") ? " (properties go before -jar)" : "";
        return badUsage("unknown argument " + arg + hint);
      }
    }
    if (!args.contains("doctor")) {
      return badUsage("no command given");
    }
    Findings findings = new Findings();
    System.out.println(json ? JsonReport.of(findings) : TextReport.of(findings));
    return findings.isHealthy() ? 0 : UNHEALTHY;
  }

  private static int report(List<String> args) {
    try {
      System.out.println(new ReportCommand(args).run());
      return 0;
    } catch (IllegalArgumentException mistake) {
      return badUsage(mistake.getMessage());
    } catch (IOException unreadable) {
      System.err.println("ferroblas: " + unreadable.getMessage());
      return UNHEALTHY;
    }
  }

  private static int examineSpark(File home, boolean json) {
    try {
      Map<String, String> states = SparkReport.of(home);
      if (json) {
        System.out.println(Json.encode(states));
      } else {
        states.forEach((name, state) -> System.out.printf("%-17s %s%n", name, state));
      }
      return 0;
    } catch (IOException e) {
      return badUsage(e.getMessage());
    }
  }

  private static int badUsage(String mistake) {
    System.err.println("ferroblas: " + mistake);
    System.err.println(USAGE);
    return BAD_USAGE;
  }
}
