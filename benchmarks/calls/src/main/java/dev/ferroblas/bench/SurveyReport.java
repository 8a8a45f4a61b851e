package dev.ferroblas.bench;

import static dev.ferroblas.bench.Report.format;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The survey as a few lines and {@code survey.csv}. */
final class SurveyReport {
  private static final double LEAST_OF_BEST_PEER = 0.85;
  private static final double LEAST_OF_JAVA = 0.95;

  private final Timings timings;
  private final long seed;
  private final Map<String, Double> overBest;
  private final Map<String, Double> overJava;

  SurveyReport(Timings timings, long seed) {
    this.timings = timings;
    this.seed = seed;
    overBest = timings.ratios(Provider.FERROBLAS);
    overJava = timings.ratios(Provider.FERROBLAS, peer -> !peer.isNativePeer());
  }

  void write(Path folder) throws IOException {
    Files.write(folder.resolve("survey.csv"), csv().getBytes(UTF_8));
    System.out.println("\n" + summary() + "\nsurvey.csv and survey.svg are in " + folder);
  }

  /** The calls that are below either target. */
  Set<String> misses() {
    return overBest.keySet().stream()
        .filter(
            call ->
                overBest.get(call) < LEAST_OF_BEST_PEER
                    || overJava.getOrDefault(call, 1.0) < LEAST_OF_JAVA)
        .collect(Collectors.toSet());
  }

  String csv() {
    StringBuilder text =
        new StringBuilder("jdk,seed," + timings.csvHeader() + ",over_best_peer,over_java\n");
    for (String call : timings.byCall.keySet()) {
      text.append(format("%s,%d,%s", timings.jdk, seed, timings.csvRow(call)))
          .append(cell(",%.2f", overBest.get(call)))
          .append(cell(",%.2f", overJava.get(call)))
          .append('\n');
    }
    return text.toString();
  }

  String summary() {
    return title()
        + "\n"
        + against("the best peer", overBest, LEAST_OF_BEST_PEER)
        + against("stock netlib's best Java", overJava, LEAST_OF_JAVA);
  }

  private String title() {
    return format(
        "Speed of ferroblas on the calls of seed %d (one thread, JDK %s)", seed, timings.jdk);
  }

  static String against(String peer, Map<String, Double> ratios, double least) {
    if (ratios.isEmpty()) {
      return format("- Over %s: not measured.\n", peer);
    }
    String below =
        ratios.entrySet().stream()
            .filter(row -> row.getValue() < least)
            .sorted(Map.Entry.comparingByValue())
            .map(row -> format("    %.2f  %s\n", row.getValue(), row.getKey()))
            .collect(Collectors.joining());
    long count = ratios.values().stream().filter(ratio -> ratio < least).count();
    return format(
        "- Over %s: geometric mean %.2f of %d calls; %d below %.2f\n%s",
        peer, Report.geometricMean(ratios), ratios.size(), count, least, below);
  }

  private static String cell(String pattern, Double value) {
    return value == null ? "," : format(pattern, value);
  }
}
