package dev.ferroblas.bench;

import dev.ferroblas.Ferroblas;
import dev.ferroblas.stats.CallTotals;
import dev.ludovic.netlib.blas.BLAS;
import java.io.IOException;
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
  /** The cost at which a tier never takes over. */
  static final long NEVER = Long.MAX_VALUE;

  private static final long MOST_COST = 20_000_000;
  private static final long MOST_LAPACK_COST = 2_000_000_000;
  private static final long MOST_JAVA_COST = 200_000;
  private static final int MOST_ELEMENTS = 1_000_000;

  private final TimingJvm scalar = tier(Provider.SCALAR, "backend=java");
  private final TimingJvm vector = tier(Provider.FERROBLAS, "backend=java");
  private final TimingJvm kernel = tier(Provider.SCALAR, "test.tier=kernel");
  private final TimingJvm library = tier(Provider.SCALAR, "test.tier=library");

  private Crossovers() throws IOException {}

  private static TimingJvm tier(Provider ours, String setting) throws IOException {
    return new TimingJvm(ours, 1, "-Dferroblas.strict=true", "-Dferroblas." + setting);
  }

  public static void main(String[] args) throws IOException {
    if (Double.parseDouble(System.getProperty("java.specification.version")) >= 22) {
      throw new IllegalStateException(
          "the table holds JNI's crossovers, so measure it on Java 17 to 21");
    }
    // This JVM only counts: the statistics give each call's cost as the routing computes it.
    System.setProperty("ferroblas.stats", "true");
    String only = System.getProperty("bench.routines");
    Crossovers crossovers = new Crossovers();
    for (String line : Files.readAllLines(Paths.get(args[0]))) {
      String[] row = line.split("\t");
      if (line.startsWith("#") || row[0].matches("routine|blas|lapack")) {
        System.out.println(line);
      } else if (only == null || Arrays.asList(only.split(", *")).contains(row[0])) {
        if (row[0].contains("@")) {
          System.out.println("# Not measured: compare the routine's plain row on such a machine.");
        } else if (CallShape.hasWorkload(row[0])) {
          crossovers.measure(row);
        } else {
          System.out.println("# Not measured, for want of a workload:");
        }
        System.out.println(String.join("\t", row));
      }
    }
  }

  /** Overwrites the row's costs. */
  private void measure(String[] row) throws IOException {
    String routine = row[0];
    boolean hasKernel = !row[3].equals("-");
    long mostCost =
        Provider.declares(BLAS.class, routine) || !hasKernel ? MOST_COST : MOST_LAPACK_COST;
    List<String> calls = new ArrayList<>();
    List<Long> costs = new ArrayList<>();
    boolean level1 = routine.matches("i?.(dot|axpy|scal|nrm2|copy|asum|swap|rot|amax)");
    for (int n = 2; (level1 ? n : n * n) <= MOST_ELEMENTS; n += Math.max(1, n / (level1 ? 2 : 4))) {
      long cost = cost(routine, n);
      if (cost > mostCost) {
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
    row[1] = text(crossover(costs, scalar.time(small), nativeTimes));
    row[2] = text(crossover(costs, vector.time(small), nativeTimes));
    row[3] = hasKernel ? text(crossover(costs, kernelTimes, libraryTimes)) : "-";
  }

  private static String text(long cost) {
    return cost == NEVER ? "never" : Long.toString(cost);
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
    new CallShape(routine + " " + n).on(Netlib.ours()).call.run();
    return totalCost(routine) - before;
  }

  private static long totalCost(String routine) {
    return (long)
        Ferroblas.statistics().stream()
            .filter(totals -> totals.routine().equals(routine))
            .mapToDouble(CallTotals::flops)
            .sum();
  }
}
