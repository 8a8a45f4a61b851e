package dev.ferroblas.tests.lapack;

import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.ferroblas.stats.Tier;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checks of {@link ProgramsTest} can fail, although each program here exits with status 0. */
@Execution(CONCURRENT)
class FaultsAreCaughtTest {
  @TempDir Path folder;

  @ParameterizedTest(name = "{0} with {2} for {1}")
  @CsvSource({
    "BLAS1, asum, nrm2, FAIL",
    "BLAS3, trsm, trmm, DTRSM  FAILED",
    "UNBLOCKED, potrs, posv, DPO: ",
    "GENERALIZED_QR, orgqr, orgql, GQR: "
  })
  void aWrongResult(Input input, String called, String serving, String fault) throws IOException {
    Report report = run(input).substitute(called, serving).report();
    assertTrue(report.faults.toString().contains(fault), report::toString);
  }

  @Test
  void aMissingPreload() throws IOException {
    Run run = run(Input.BLAS1);
    run.jvm.env("LD_PRELOAD", "");
    Report report = run.report();
    assertEquals(singletonList("no call reached ferroblas"), report.faults);
  }

  @Test
  void aKernelThatGetsNoCall() throws IOException {
    Run run = run(Input.BLAS1);
    run.jvm.property("ferroblas.test.tier", "kernel");
    Tally tally = run.substitute("asum", "nrm2").report().tally;
    Set<String> missed = UnreachedKernels.of(singletonList(Input.BLAS1), 'd', tally, Tier.KERNEL);
    assertEquals("[dasum]", missed.toString());
  }

  @Test
  void aPathWithoutASummary() {
    String output = geevOutput(5, 17, 5, 1);
    Report report = new Report(output, 0, asList("DEV", "DES"), "auto");
    assertEquals(singletonList("there is no summary for DES"), report.faults);
  }

  @Test
  void aFailureBesideAKnownOne() {
    assertEquals(emptyList(), faults("auto", geevOutput(5, 17, 5, 1)));
    assertFalse(faults("auto", geevOutput(5, 18, 5, 1)).isEmpty(), "another type");
    assertFalse(faults("auto", geevOutput(5, 17, 1, 1)).isEmpty(), "another test");
    assertFalse(faults("auto", geevOutput(5, 17, 5, 2)).isEmpty(), "one more in the summary");
    String ofGgev = geevOutput(20, 12, 5, 1).replace("DDRVEV", "DDRGEV");
    assertEquals(emptyList(), faults("builtin", ofGgev));
    assertFalse(faults("auto", ofGgev).isEmpty(), "another backend");
  }

  @Test
  void aKnownFailureWithTooLargeARatio() {
    String failure = "N = 17, NRHS= 2, type 8, test( 1) = %s\nDSGESV: 1 out of 9 tests failed\n";
    String output = failure + Shim.SERVED + " dsgesv JAVA 9";
    List<String> paths = singletonList("DSGESV");
    assertEquals(emptyList(), new Report(String.format(output, "4.4"), 0, paths, "java").faults);
    for (String ratio : new String[] {"31.0", "0.44D+02", "NaN"}) {
      assertFalse(
          new Report(String.format(output, ratio), 0, paths, "java").faults.isEmpty(), ratio);
    }
  }

  private Run run(Input input) throws IOException {
    return new Run(input, 'd', Size.SMALL, "auto", folder);
  }

  private static List<String> faults(String backend, String output) {
    return new Report(output, 0, singletonList("DEV"), backend).faults;
  }

  private static String geevOutput(int order, int type, int test, int failed) {
    return String.join(
        "\n",
        "(see DDRVEV for details)",
        "N= " + order + ", IWK= 1, seed=1,2,3,5, type " + type + ", test( " + test + ")= 0.45E+16",
        "DEV: " + failed + " out of 100 tests failed",
        Shim.SERVED + " dgeev KERNEL 50");
  }
}
