package dev.ferroblas.tests.lapack;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.ferroblas.stats.Tier;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** LAPACK's test programs pass on our API, and their calls reach every kernel that they can. */
@Execution(CONCURRENT)
class ProgramsTest {
  @TempDir Path folder;

  /** Both precisions come from one source, so each family gets one here. */
  @ParameterizedTest(name = "{0} in precision {1}")
  @CsvSource({"lapack, d", "blas, s"})
  void passAtSmallOrders(String family, char precision) throws IOException {
    pass(family, precision, "auto", Size.SMALL);
  }

  @Tag("long")
  @ParameterizedTest(name = "{0} in precision {1} on {2}, {3} orders")
  @MethodSource("everyCombination")
  void pass(String family, char precision, String backend, Size size) throws IOException {
    Tally tally = new Tally();
    List<Executable> checks = new ArrayList<>();
    List<Input> inputs = Input.of(family, precision, size);
    for (Run run : runs(inputs, precision, size, backend)) {
      Report report = run.report();
      tally.add(report.tally);
      checks.add(() -> assertTrue(report.faults.isEmpty(), report::toString));
    }
    System.out.printf("%s %s, %s, %s orders: %s%n", family, precision, backend, size, tally);

    Tier tier = backend.equals("java") ? Tier.JAVA : Tier.KERNEL;
    Set<String> missed = UnreachedKernels.of(inputs, precision, tally, tier);
    checks.add(() -> assertEquals(Collections.emptySet(), missed, "no call on the tier " + tier));
    assertAll(checks);
  }

  static Stream<Arguments> everyCombination() {
    List<Arguments> combinations = new ArrayList<>();
    for (String family : new String[] {"lapack", "blas"}) {
      for (String backend : new String[] {"auto", "builtin", "java"}) {
        for (Size size : new Size[] {Size.LARGE, Size.GIVEN}) {
          combinations.add(Arguments.of(family, 'd', backend, size));
          combinations.add(Arguments.of(family, 's', backend, size));
        }
      }
    }
    return combinations.stream();
  }

  private List<Run> runs(List<Input> inputs, char precision, Size size, String backend)
      throws IOException {
    List<Run> runs = new ArrayList<>();
    for (Input input : inputs) {
      Run run = new Run(input, precision, size, backend, folder);
      runs.add(run);
      if (input == Input.UNBLOCKED) {
        run.substitute("getrf", "getf2").substitute("potrf", "potf2");
      }
      if (input.hasDrivers() && backend.equals("auto")) {
        // The programs' arrays are too small for a long call, so the drivers take tiny blocks
        // instead.
        Run onDrivers = new Run(input, precision, size, backend, folder);
        onDrivers.jvm.property("ferroblas.test.long", true);
        runs.add(onDrivers);
      }
      if (input.family().equals("blas") && !backend.equals("java")) {
        // Tiny calls, and so all of level 1's, would otherwise stay in Java.
        Run onKernels = new Run(input, precision, size, backend, folder);
        onKernels.jvm.property("ferroblas.test.tier", "kernel");
        runs.add(onKernels);
      }
    }
    return runs;
  }
}
