package dev.ferroblas.tests.lapack;

import dev.ferroblas.stats.Tier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Judges a program by its output. The exit status is not enough: it is 0 after failed tests, and
 * when no call has reached us.
 */
final class Report {
  private static final Pattern PASSED =
      Pattern.compile("All tests for (\\w+) .*passed the threshold(?: \\( *(\\d+) tests run)?");
  private static final Pattern FAILED =
      Pattern.compile("(\\w+)(?: drivers)?: *(\\d+) out of *(\\d+) tests failed");
  private static final Pattern BLAS_PASSED =
      Pattern.compile("(\\w+) +PASSED THE COMPUTATIONAL TESTS \\( *(\\d+) CALLS");
  private static final Pattern LEVEL1_BEGUN =
      Pattern.compile("Test of subprogram number +\\d+ +(\\w+)");
  private static final Pattern SERVED = Pattern.compile(Shim.SERVED + " (\\w+) (\\w+) (\\d+)");

  /** Comes before a path's first failure, and names the subroutine that holds its tests. */
  private static final Pattern CHECKER = Pattern.compile("see \\w(\\w+) for details");

  /** A failed test's order, type of matrix, number and ratio. */
  private static final Pattern RATIO =
      Pattern.compile(
          "(?:N|order) *= *(\\d+),.*type[ =]*(\\d+),.*(?:test\\(|result) *(\\d+)"
              + "[) =is]+(\\d*\\.\\d*(?:[DE]\\+\\d+)?) *$");

  /** What the programs print about a fault that no summary counts, and ferroblas's warnings. */
  private static final Pattern COMPLAINT =
      Pattern.compile(
          "^ *\\*\\*\\*|\\bINFO *=|FAIL|incorrectly|do not match|not in Schur form"
              + "|not tested|Unrecognized|Invalid input|WARN");

  final Tally tally = new Tally();

  /** Why the run does not pass; empty if it does. */
  final List<String> faults = new ArrayList<>();

  private final String output;
  private final String backend;
  private final Set<String> summarised = new TreeSet<>();

  private String level1Routine;
  private String checker;

  /** The known failures since the last summary. */
  private int known;

  Report(String output, int status, List<String> paths, String backend) {
    this.output = output;
    this.backend = backend;
    // The program for mixed precision names no subroutine, so its one path stands in.
    checker = paths.get(0);
    for (String line : output.split("\\R")) {
      read(line);
    }
    if (status != 0) {
      faults.add("the exit status is " + status);
    }
    if (tally.calls() == 0) {
      faults.add("no call reached ferroblas");
    }
    for (String path : paths) {
      if (!summarised.contains(path)) {
        faults.add("there is no summary for " + path);
      }
    }
  }

  private void read(String line) {
    Matcher match;
    if ((match = SERVED.matcher(line)).find()) {
      tally.addCalls(match.group(1), Tier.valueOf(match.group(2)), Long.parseLong(match.group(3)));
    } else if ((match = PASSED.matcher(line)).find()
        || (match = BLAS_PASSED.matcher(line)).find()) {
      summarise(match.group(1), 0, match.group(2) == null ? 1 : Integer.parseInt(match.group(2)));
    } else if ((match = FAILED.matcher(line)).find()) {
      summarise(match.group(1), Integer.parseInt(match.group(2)), Integer.parseInt(match.group(3)));
    } else if ((match = LEVEL1_BEGUN.matcher(line)).find()) {
      level1Routine = match.group(1);
    } else if (line.contains("- PASS -")) {
      summarise(level1Routine, 0, 1);
    } else if (COMPLAINT.matcher(line).find()) {
      faults.add(line);
    } else if ((match = CHECKER.matcher(line)).find()) {
      checker = match.group(1);
    } else if ((match = RATIO.matcher(line)).find()) {
      fail(line, match);
    }
  }

  private void fail(String line, Matcher test) {
    double ratio = Double.parseDouble(test.group(4).replace('D', 'E'));
    KnownFailure failure =
        KnownFailure.of(ratio, backend, checker, test.group(1), test.group(2), test.group(3));
    if (failure == null) {
      faults.add(line);
    } else {
      tally.tolerated.merge(failure, 1, Integer::sum);
      known++;
    }
  }

  /** A summary passes only if a known failure accounts for each one that it counts. */
  private void summarise(String path, int failed, int run) {
    summarised.add(path);
    tally.tests += run;
    if (failed > known) {
      faults.add(path + ": " + (failed - known) + " tests failed");
    }
    known = 0;
    checker = null;
  }

  @Override
  public String toString() {
    return String.join("\n", faults) + "\nThe output was:\n" + output;
  }
}
