package dev.ferroblas.bench;

import static dev.ferroblas.bench.Report.format;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Times long calls beside the libraries, on one thread and on all. The libraries get their own
 * threads. The providers take turns at each call, so that a drift in the machine's speed cancels.
 */
public final class LargeCalls {
  private static final double LEAST_OF_BEST_PEER = 0.95;

  /** MKL's threads spin for this long after a call, which would slow the next provider. */
  private static final long SPINNING_MILLIS = 220;

  /** What the summary tells apart, and the calls of each. */
  private static final String[][] GROUPS = {
    {"products and factorisations", ".*\\d"},
    {"eigenproblems and SVDs", "(?!.syev .* graded).*[a-z]"},
    {"of those, symmetric values alone", ".syev N.*[a-z]"},
    {"of those, the SVD of a symmetric matrix", ".gesdd .* covariance"},
    {"graded eigenproblems", ".syev .* graded"}
  };

  private final Map<Provider, TimingJvm> jvms = new EnumMap<>(Provider.class);
  private final Timings timings = new Timings(System.getProperty("java.version"));
  private final int threads;

  private LargeCalls(List<Provider> providers, int threads) throws IOException {
    this.threads = threads;
    for (Provider provider : providers) {
      jvms.put(provider, new TimingJvm(provider, threads));
    }
  }

  /** The arguments are the folder with the tables, and that for the results. */
  public static void main(String[] args) throws IOException, InterruptedException {
    long seed = Draws.seed();
    List<String> calls = calls(Paths.get(args[0]), seed);
    List<Provider> providers = Provider.available();
    providers.removeIf(provider -> provider.isPeer() && !provider.isNativePeer());
    StringBuilder summary = new StringBuilder("Speed of ferroblas on large calls of seed " + seed);
    for (Provider provider : providers) {
      summary.append(format("%n- %s: %s.", provider.title, provider.cpuKernel()));
    }
    StringBuilder csv = new StringBuilder();
    for (int threads :
        new TreeSet<>(Arrays.asList(1, Runtime.getRuntime().availableProcessors()))) {
      LargeCalls run = new LargeCalls(providers, threads);
      run.measure(calls);
      Map<String, Double> ratios = run.timings.ratios(Provider.FERROBLAS);
      String peer = "the better library on " + threads + (threads == 1 ? " thread" : " threads");
      for (String[] group : GROUPS) {
        Map<String, Double> ofGroup = new LinkedHashMap<>(ratios);
        ofGroup.keySet().removeIf(call -> !call.matches(group[1]));
        if (!ofGroup.isEmpty()) {
          summary
              .append('\n')
              .append(
                  SurveyReport.against(peer + ", " + group[0], ofGroup, LEAST_OF_BEST_PEER).trim());
        }
      }
      if (csv.length() == 0) {
        csv.append("seed,threads,").append(run.timings.csvHeader()).append(",over_best_peer\n");
      }
      ratios.forEach(
          (call, ratio) ->
              csv.append(
                  format("%d,%d,%s,%.2f\n", seed, threads, run.timings.csvRow(call), ratio)));
    }
    Path file = Files.createDirectories(Paths.get(args[1])).resolve("large.csv");
    Files.write(file, csv.toString().getBytes(UTF_8));
    System.out.println("\n" + summary + "\nEvery time is in " + file);
  }

  static List<String> calls(Path folder, long seed) throws IOException {
    String given = System.getProperty("bench.calls");
    if (given != null) {
      return Arrays.asList(given.trim().split(" *, *"));
    }
    List<String> calls = new ArrayList<>();
    int draws = Integer.getInteger("bench.draws", 2);
    Draws.large(folder.resolve("large.txt"), seed, draws, 1000).values().forEach(calls::addAll);
    Draws.large(folder.resolve("spectra.txt"), seed, draws, 300).values().forEach(calls::addAll);
    String routines = System.getProperty("bench.routines", "\\w+").replaceAll(" *, *", "|");
    calls.removeIf(call -> !call.matches("(" + routines + ") .*"));
    return calls;
  }

  private void measure(List<String> calls) throws IOException, InterruptedException {
    int passes = Integer.getInteger("bench.rounds", 1);
    for (int pass = 0; pass < passes; pass++) {
      time(calls);
    }
    // One disturbed provider makes a miss as often as slow code does. All get the same further
    // pass.
    Map<String, Double> ratios = timings.ratios(Provider.FERROBLAS);
    time(
        calls.stream()
            .filter(call -> ratios.getOrDefault(call, 1.0) < LEAST_OF_BEST_PEER)
            .collect(Collectors.toList()));
    for (TimingJvm jvm : jvms.values()) {
      jvm.verify();
      jvm.close();
    }
  }

  private void time(List<String> calls) throws IOException, InterruptedException {
    for (String call : calls) {
      for (Map.Entry<Provider, TimingJvm> jvm : jvms.entrySet()) {
        timings.add(call, jvm.getKey(), jvm.getValue().timeLong(call));
        Thread.sleep(threads > 1 && jvm.getKey().isPeer() ? SPINNING_MILLIS : 0);
      }
      System.out.println(threads + "," + timings.csvRow(call));
    }
  }
}
