package dev.ferroblas.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferroblas.Ferroblas;
import dev.ferroblas.netlib3.FerroBLAS;
import dev.ferroblas.netlib3.FerroLAPACK;
import dev.ferroblas.stats.CallTotals;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Prints {@code spec/crossovers.tsv} as this machine would have it: times each routine on each tier
 * over a ladder of square sizes, and finds where the next tier takes over.
 */
public final class Crossovers {
  /** The cost that the table gives when a tier never takes over. */
  static final long NEVER = 100_000_000_000_000L;

  /** The routine that is measured for the row of all other BLAS routines. */
  private static final String OTHER_BLAS = "dsbmv";

  private static final long MOST_COST = 20_000_000;
  private static final long MOST_JAVA_COST = 200_000;
  private static final int MOST_ELEMENTS = 1_000_000;

  private final Tier scalar = new Tier("-Dferroblas.backend=java");
  private final Tier vector = new Tier("-Dferroblas.backend=java", Provider.VECTOR_MODULE);
  private final Tier kernel = new Tier("-Dferroblas.test.tier=kernel");
  private final Tier library = new Tier("-Dferroblas.test.tier=library");

  private Crossovers() throws IOException {}

  public static void main(String[] args) throws IOException {
    // This JVM only counts: the statistics give each call's cost as the routing computes it.
    System.setProperty("ferroblas.stats", "true");
    String only = System.getProperty("bench.routines");
    Crossovers crossovers = new Crossovers();
    for (String line : Files.readAllLines(Paths.get(args[0]))) {
      String[] row = line.split("\t");
      if (line.startsWith("#") || row[0].matches("routine|lapack|own")) {
        System.out.println(line);
      } else if (only == null || Arrays.asList(only.split(", *")).contains(row[0])) {
        String routine = row[0].equals("blas") ? OTHER_BLAS : row[0];
        System.out.println(
            row[0] + "\t" + row[1] + "\t" + crossovers.measure(routine, !row[4].equals("-")));
      }
    }
  }

  private String measure(String routine, boolean hasKernel) throws IOException {
    List<String> calls = new ArrayList<>();
    List<Long> costs = new ArrayList<>();
    boolean level1 = routine.matches("i?.(dot|axpy|scal|nrm2|copy|asum|swap|rot|amax)");
    for (int n = 2; (level1 ? n : n * n) <= MOST_ELEMENTS; n += Math.max(1, n / (level1 ? 2 : 4))) {
      long cost = cost(routine, n);
      if (cost > MOST_COST) {
        break;
      }
      calls.add(routine + " " + n);
      costs.add(cost);
    }
    double[] libraryTimes = library.time(calls);
    double[] kernelTimes = hasKernel ? kernel.time(calls) : libraryTimes;
    double[] nativeTimes = new double[calls.size()];
    Arrays.setAll(nativeTimes, i -> Math.min(kernelTimes[i], libraryTimes[i]));
    List<String> small =
        calls.subList(0, (int) costs.stream().filter(cost -> cost <= MOST_JAVA_COST).count());
    return crossover(costs, scalar.time(small), nativeTimes)
        + "\t"
        + crossover(costs, vector.time(small), nativeTimes)
        + "\t"
        + (hasKernel ? crossover(costs, kernelTimes, libraryTimes) : "-");
  }

  /**
   * The cost from which to use {@code upper}, chosen for the least product of times over the sizes
   * in {@code lower}; unlike the first size at which it wins, that survives a noisy sample.
   */
  static long crossover(List<Long> costs, double[] lower, double[] upper) {
    int best = lower.length;
    double bestGain = 0;
    double gain = 0;
    for (int i = lower.length - 1; i >= 0; i--) {
      gain += Math.log(lower[i] / upper[i]);
      if (gain > bestGain) {
        bestGain = gain;
        best = i;
      }
    }
    return best == 0 ? 0 : best == lower.length ? NEVER : costs.get(best);
  }

  private static long cost(String routine, int n) {
    long before = totalCost(routine);
    new Call(routine + " " + n).on(new FerroBLAS(), new FerroLAPACK()).call.getAsDouble();
    return totalCost(routine) - before;
  }

  private static long totalCost(String routine) {
    return (long)
        Ferroblas.statistics().stream()
            .filter(totals -> totals.routine().equals(routine))
            .mapToDouble(CallTotals::flops)
            .sum();
  }

  /** A {@link Ladder} JVM. It waits idle between questions, and ends when this JVM does. */
  private static final class Tier {
    private final Process process;
    private final BufferedReader answers;

    Tier(String... options) throws IOException {
      List<String> command = new ArrayList<>();
      command.add(Paths.get(System.getProperty("java.home"), "bin", "java").toString());
      command.addAll(Arrays.asList(options));
      command.addAll(
          Arrays.asList(
              "-Dferroblas.threads=1",
              "-Dferroblas.strict=true",
              "-Dferroblas.log=warn",
              "-cp",
              System.getProperty("java.class.path"),
              Ladder.class.getName()));
      process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
      answers = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8));
    }

    double[] time(List<String> calls) throws IOException {
      process.getOutputStream().write((String.join(",", calls) + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
      String answer = answers.readLine();
      if (answer == null) {
        throw new IOException("the JVM that times " + calls.get(0) + " ended; see above");
      }
      return Arrays.stream(answer.split(",")).mapToDouble(Double::parseDouble).toArray();
    }
  }
}
