package dev.ferroblas.doctor;

import dev.ferroblas.load.BuildInfo;
import java.util.Arrays;
import java.util.List;

/** The jar's command line: {@code java -jar ferroblas.jar doctor}. */
public final class Doctor {
  private static final int UNHEALTHY = 1;
  private static final int BAD_USAGE = 2;

  private static final String USAGE =
      String.join(
          System.lineSeparator(),
          "Usage: java [-Dferroblas.backend=NAME] -jar ferroblas.jar COMMAND",
          "",
          "  doctor          show what loads, what does not and why; check and time it",
          "  doctor --json   the same as one JSON object",
          "  --version       print the version",
          "  --help          print this text",
          "",
          "The exit status is 1 if the backend asked for cannot be had or computes wrongly,",
          "and 2 for a mistake on the command line.");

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
    System.out.println(args.contains("--json") ? JsonReport.of(findings) : TextReport.of(findings));
    return findings.isHealthy() ? 0 : UNHEALTHY;
  }

  private static int badUsage(String mistake) {
    System.err.println("ferroblas: " + mistake);
    System.err.println(USAGE);
    return BAD_USAGE;
  }
}
