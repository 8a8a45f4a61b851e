package dev.ferroblas.spark;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the driver says, and when, as executors report. */
class BackendCensusTest {
  private final List<String> summaries = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final BackendCensus census = new BackendCensus(summaries::add, warnings::add);

  @Test
  void summarisesOnceWhenAllHaveABackend() {
    census.record("10", BackendCensus.NO_CALL);
    census.record("2", "mkl");
    assertEquals(emptyList(), summaries);
    census.record("10", "mkl");
    census.record("11", "mkl");
    census.summariseOnce();
    assertEquals(singletonList("backends by executor: mkl on 2, 10"), summaries);
    assertEquals(emptyList(), warnings);
  }

  @Test
  void anIdleExecutorIsListedAtTheEndAndIsNoCauseForWarning() {
    census.record("0", BackendCensus.NO_CALL);
    census.record("1", "java");
    census.summariseOnce();
    assertEquals(singletonList("backends by executor: java on 1; no call yet on 0"), summaries);
    assertEquals(emptyList(), warnings);
  }

  @Test
  void warnsOnceOfALateExecutorThatDiffers() {
    for (int id = 0; id < 12; id++) {
      census.record(String.valueOf(id), "openblas");
    }
    census.record("12", "builtin");
    census.record("13", "builtin");
    assertEquals(1, warnings.size());
    String expected = "builtin on 12; openblas on 0, 1, 2, 3, 4, 5, 6, 7, 8, 9 and 2 more";
    assertTrue(warnings.get(0).contains(expected), warnings.get(0));
  }

  @Test
  void anExecutorWithOnlySmallCallsDiffersFromJavaButNotFromALibrary() {
    census.record("0", BackendCensus.NO_LARGE_CALL);
    census.record("1", "openblas");
    assertEquals(emptyList(), warnings);
    census.record("1", "java");
    assertEquals(1, warnings.size());
  }
}
