package dev.ferroblas.tests.gpu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Outcome;
import dev.ferroblas.tests.Provided;
import dev.ferroblas.tests.sweep.Supervisor;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The program by which the GPU bundle runs one sweep on one backend, on whatever devices the
 * machine has. Each sweep runs under {@code strict}, and fails unless the GPU served its routines.
 */
final class Sweeps {
  /** Above the sizes that NVBLAS keeps on the CPU. */
  private static final int LARGE_ORDER = 700;

  private final String backend;
  private final String routines;

  private Sweeps(String backend) {
    this.backend = backend;
    routines = backend.equals("cuda") ? Routines.ALL : Routines.LEVEL_3;
  }

  /** Takes the backend and the sweep. */
  public static void main(String[] args) {
    System.out.println(new Sweeps(args[0]).run(args[1]) + " calls on gpu");
  }

  private long run(String sweep) {
    switch (sweep) {
      case "large":
        return large();
      case "agreement":
        return Routines.sweep(routines, this::onGpu).total("gpu");
      case "tiles":
        return Routines.sweep(
                Routines.LEVEL_3, child -> onGpu(child).property("ferroblas.test.gpuTile", 16))
            .total("gpu");
      case "threads":
        return gpuCalls(
            Outcome.of(onGpu(ChildJvm.of(Crowd.class, "small"))), Routines.named(routines));
      case "edges":
        return gpuCalls(
            Outcome.of(onGpu(ChildJvm.of(Edges.class))),
            Stream.of("dgemm", "dsyr2k", "dtrmm", "dtrsm"));
      case "differential":
        return differential();
      case "fuzz":
        Supervisor fuzz = Supervisor.run("fuzz", routines, this::onGpu).assertPassed();
        assertEquals(fuzz.having("legal"), fuzz.having("gpu"));
        return fuzz.total("gpu");
      default:
        throw new IllegalArgumentException("no sweep is called " + sweep);
    }
  }

  /** Several threads stage these calls, while the collector moves the arrays. */
  private long large() {
    // Right eigenvectors of this order differ by more than Problem allows. gpu-check has them.
    String stems = routines.replace("|" + Routines.SPECTRA, "");
    String[] problems = Routines.atOrder(stems, LARGE_ORDER);
    ChildJvm child =
        onGpu(ChildJvm.of(Workload.class, problems))
            .options("-XX:TieredStopAtLevel=4")
            .property("workload.collects", true);
    Outcome outcome = Outcome.of(child).hasLines(problems.length, "right on gpu");
    return gpuCalls(outcome.printed("7/0 throws").usedBackend(backend), Routines.named(stems));
  }

  /** Graded, singular and nearly overflowing matrices, up to order 60. */
  private long differential() {
    ChildJvm child =
        onGpu(ChildJvm.of("dev.ferroblas.tests.differential.Differential", routines))
            .options("-XX:-DontCompileHugeMethods")
            .property("ferroblas.test.model", Provided.path("model"))
            .property("ferroblas.test.oracle", System.getProperty("ferroblas.test.oracle"))
            .property("differential.cost", 4e6);
    // The differential test has only what Spark, Breeze and MTJ call.
    Stream<String> names = Routines.named(routines).filter(name -> !name.matches(".(syevd|gesvd)"));
    return gpuCalls(Outcome.of(child).hasLines(0, "FAULT "), names);
  }

  private ChildJvm onGpu(ChildJvm child) {
    return Workload.offloadingAll(child).backend(backend).property("ferroblas.strict", true);
  }

  /** By the statistics that the child printed at exit, in which each of these must have some. */
  private static long gpuCalls(Outcome outcome, Stream<String> names) {
    Map<String, Long> calls = new TreeMap<>();
    for (String row : outcome.didNotWarn().linesWith(" gpu  ")) {
      String[] cells = row.split(" +");
      calls.merge(cells[0], Long.valueOf(cells[3].replace(",", "")), Long::sum);
    }
    names.forEach(name -> assertTrue(calls.containsKey(name), name + " never ran on the GPU"));
    return calls.values().stream().mapToLong(Long::longValue).sum();
  }
}
