package dev.ferroblas.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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
 * run one after another, so that a drift in the machine's speed cancels in their ratio. The
 * arguments are JMH's own.
 */
public final class Bench {
  private static final String USUAL_PROVIDERS = "ferroblas,f2j,java,vector,openblas,mkl";

  private Bench() {}

  public static void main(String[] args) throws IOException, CommandLineOptionException {
    Options given = new CommandLineOptions(args);
    List<String> calls = calls();
    List<Provider> providers = availableProviders();
    List<RunResult> results = new ArrayList<>();
    int failures = 0;
    for (String call : calls) {
      StringBuilder progress = new StringBuilder(String.format("%-24s", call));
      for (Provider provider : providers) {
        try {
          RunResult result = new Runner(options(given, call, provider)).runSingle();
          results.add(result);
          progress.append(
              String.format(
                  "  %s %,.1f", provider.id(), result.getPrimaryResult().getStatistics().getMin()));
        } catch (RunnerException e) {
          System.err.println("FAILED: " + call + " on " + provider.title);
          e.printStackTrace();
          failures++;
        }
      }
      System.out.println(progress);
    }
    Path folder = Files.createDirectories(Paths.get(System.getProperty("bench.results")));
    ResultFormatFactory.getInstance(ResultFormatType.JSON, folder.resolve(Report.INPUT).toString())
        .writeOut(results);
    Report.write(folder);
    if (failures > 0) {
      throw new IllegalStateException(failures + " benchmarks failed; see above");
    }
  }

  private static List<String> calls() throws IOException {
    String asked = System.getProperty("bench.calls");
    List<String> lines =
        asked == null
            ? Files.readAllLines(Paths.get("tests/bench/calls.txt"))
            : Arrays.asList(asked.split(","));
    List<String> calls =
        lines.stream()
            .map(String::trim)
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .collect(Collectors.toList());
    // Refuses a misspelt call now rather than minutes into the run.
    calls.forEach(call -> new Call(call).on(null, null));
    return calls;
  }

  private static List<Provider> availableProviders() {
    List<Provider> providers = new ArrayList<>();
    for (String name : System.getProperty("bench.providers", USUAL_PROVIDERS).split(",")) {
      Provider provider = Provider.named(name);
      if (provider.whyMissing() == null) {
        providers.add(provider);
      } else {
        System.err.println("MISSING: " + provider.title + ": " + provider.whyMissing());
      }
    }
    return providers;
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
