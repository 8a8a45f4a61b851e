package dev.ferroblas.tests.gpu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.sweep.Supervisor;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The routines that GPU backends serve, named without their precision and joined by bars. */
final class Routines {
  static final String LEVEL_3 = "gemm|symm|syrk|syr2k|trmm|trsm";
  static final String SPECTRA = "syev|syevd|gesvd";
  static final String SOLVERS = "getrf|gesv|potrf|geqrf|" + SPECTRA;
  static final String ALL = LEVEL_3 + "|" + SOLVERS;

  private Routines() {}

  /** The arguments for {@link Workload} that call each of these in both precisions. */
  static String[] atOrder(String routines, int order) {
    return named(routines).map(name -> name + ":" + order).toArray(String[]::new);
  }

  static Stream<String> named(String routines) {
    return Arrays.stream(routines.split("\\|")).flatMap(stem -> Stream.of("s" + stem, "d" + stem));
  }

  /**
   * Compares the routines that match with F2J over all flags, offsets, padding and empty sizes, and
   * insists that the GPU served each of them, with no warning.
   */
  static Supervisor sweep(String pattern, UnaryOperator<ChildJvm> backend) {
    Supervisor sweep =
        Supervisor.run(
            "agreement",
            pattern,
            child ->
                backend.apply(Workload.offloadingAll(child).property("ferroblas.strict", true)));
    assertEquals(sweep.assertPassed().having("calls"), sweep.having("gpu"));
    sweep.remarks.forEach(line -> assertFalse(line.matches("(?i).*(warning|fatal).*"), line));
    return sweep;
  }
}
