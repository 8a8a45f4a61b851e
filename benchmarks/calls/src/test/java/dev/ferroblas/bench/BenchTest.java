package dev.ferroblas.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.StringReader;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The workloads, and the arithmetic between the timings and the published figures. */
class BenchTest {
  private static Timings timings() {
    List<String> results =
        Arrays.asList(
            result("ddot 10", "ferroblas", 5),
            result("ddot 10", "f2j", 60),
            result("ddot 10", "java", 40),
            result("dgesv 4", "ferroblas", 400),
            result("dgesv 4", "f2j", 200),
            result("dgesv 4", "builtin", 100));
    return new Timings(new StringReader(results.toString()));
  }

  private static String result(String call, String provider, int time) {
    return Report.format(
        "{jdkVersion: '17', params: {call: '%s', provider: '%s'}, primaryMetric: {scorePercentiles:"
            + " {'0.0': %d}}}",
        call, provider, time);
  }

  @Test
  void ratiosAreToTheBestPeerAndGapsAreNamed() {
    String table = Report.markdown(timings());
    assertTrue(table.contains("| dgesv 4 | 400 | 100 | 200 | failed | F2J | 0.50 |"), table);
    assertTrue(
        table.contains("ferroblas: geometric mean 2.00 over 2 calls; worst 0.50, on dgesv 4"),
        table);
    assertTrue(table.contains("Not measured: MKL"), table);
  }

  @Test
  void theCsvHasTheColumnsThatTheChartReads() throws Exception {
    String csv = String.join("\n", Report.csv(timings()));
    assertTrue(csv.contains(",best_peer,over_best_peer\n") && csv.contains(",F2J,0.50"), csv);
  }

  @Test
  void crossoverSurvivesANoisySample() {
    List<Long> costs = Arrays.asList(10L, 20L, 40L, 80L, 160L);
    double[] upper = {50, 50, 50, 50, 50};
    assertEquals(80, Crossovers.crossover(costs, new double[] {10, 55, 30, 80, 160}, upper));
    assertEquals(0, Crossovers.crossover(costs, new double[] {60, 70, 80}, upper));
    assertEquals(Crossovers.NEVER, Crossovers.crossover(costs, new double[] {1, 2, 3}, upper));
  }

  @ParameterizedTest
  @ValueSource(strings = {"asum", "swap", "rot", "trsv", "tpsv", "trsm L", "potri", "trtri"})
  void workloadsOutsideTheSurveyCanBeRepeated(String routine) {
    SurveyTest.repeat("s" + routine + " 9x5");
    SurveyTest.repeat("d" + routine + " 9x5");
  }

  @Test
  void misspeltCallsAreRefused() {
    assertThrows(IllegalArgumentException.class, () -> new CallShape("dgemm NN 4x"));
    assertThrows(IllegalArgumentException.class, () -> new CallShape("dgemn 4").on(Netlib.ours()));
  }
}
