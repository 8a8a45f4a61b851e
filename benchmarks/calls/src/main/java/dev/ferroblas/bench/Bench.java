package dev.ferroblas.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs {@link CallBenchmark} for each call and provider, then the report. All providers of a call
 * run one after another, so that a drift in the machine's speed cancels in their ratio, and a
 * second round some minutes later gives each another chance of a quiet moment. The arguments are
 * JMH's own.
 */
public final class Bench {
  private final Options given;
  private final List<RunResult> results = new ArrayList<>();
  private int failures;

  private Bench(Options given) {
    this.given = given;
  }

  public static void main(String[] args) throws IOException, CommandLineOptionException {
    Options given = new CommandLineOptions(args);
    List<String> calls = calls();
    List<Provider> providers = Provider.available();
    Bench bench = new Bench(given);
    Map<String, List<Provider>> contenders = new HashMap<>();
    for (int round = 0; round < Integer.getInteger("bench.rounds", 2); round++) {
      for (String call : calls) {
        contenders.put(call, bench.time(call, contenders.getOrDefault(call, providers)));
      }
    }
    Path folder = Files.createDirectories(Paths.get(System.getProperty("bench.results")));
    ResultFormatFactory.getInstance(ResultFormatType.JSON, folder.resolve(Report.INPUT).toString())
        .writeOut(bench.results);
    Report.write(folder);
    if (bench.failures > 0) {
      throw new IllegalStateException(bench.failures + " benchmarks failed; see above");
    }
  }

  /** Returns ours, and the peers that might yet prove the best. */
  private List<Provider> time(String call, List<Provider> providers) {
    Map<Provider, Double> times = new EnumMap<>(Provider.class);
    StringBuilder progress = new StringBuilder(String.format("%-24s", call));
    for (Provider provider : providers) {
      try {
        RunResult result = new Runner(options(given, call, provider)).runSingle();
        results.add(result);
        times.put(provider, result.getPrimaryResult().getStatistics().getMin());
        progress.append(String.format("  %s %,.1f", provider.id(), times.get(provider)));
      } catch (RunnerException e) {
        System.err.println("FAILED: " + call + " on " + provider.title);
        e.printStackTrace();
        failures++;
      }
    }
    System.out.println(progress);
    double best =
        times.keySet().stream().filter(Provider::isPeer).mapToDouble(times::get).min().orElse(0);
    times
        .entrySet()
        .removeIf(
            each -> each.getKey().isPeer() && each.getValue() > Provider.OUT_OF_THE_RACE * best);
    return new ArrayList<>(times.keySet());
  }

  private static List<String> calls() throws IOException {
    String asked = System.getProperty("bench.calls");
    List<String> lines =
        asked == null
            ? Files.readAllLines(Paths.get("benchmarks/calls/calls.txt"))
            : Arrays.asList(asked.split(","));
    List<String> calls =
        lines.stream()
            .map(String::trim)
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .collect(Collectors.toList());
    // Refuses a misspelt call now rather than minutes into the run.
    calls.forEach(call -> new CallShape(call.replaceAll("\\d+(?=x|$)", "2")).on(Netlib.ours()));
    return calls;
  }

  private static Options options(Options given, String call, Provider provider) {
    return new OptionsBuilder()
        .parent(given)
        .include(CallBenchmark.class.getName())
        .param("call", call)
        .param("provider", provider.id())
        .jvmArgs(provider.jvmOptions().toArray(new String[0]))
        .verbosity(given.verbosity().orElse(VerboseMode.SILENT))
        .shouldFailOnError(true)
        .build();
  }
}
