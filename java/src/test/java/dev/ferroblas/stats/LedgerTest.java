package dev.ferroblas.stats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** No time is counted twice, and no task gets another's. */
class LedgerTest {
  private static final long HOUR = 3_600_000_000_000L;

  @Test
  void aLoopHasItsOwnTimeAndThatOfItsSampledCalls() throws InterruptedException {
    Ledger.beginTask();
    Ledger.enterLoop(Long.MAX_VALUE);
    Ledger.addCall("sampled", HOUR, false);
    Thread.sleep(5);
    Ledger.leaveLoop("loop");
    Ledger.addCall("outside", 7, false);
    Map<String, Long> times = end();
    assertEquals(
        "[loop, outside]",
        times.keySet().stream().sorted().collect(Collectors.toList()).toString());
    assertTrue(times.get("loop") >= 5_000_000, times.toString());
    assertEquals(7, times.get("outside"));
  }

  @Test
  void anExactCallIsTakenOutOfItsLoop() {
    Ledger.beginTask();
    Ledger.enterLoop(Long.MAX_VALUE);
    Ledger.addCall("exact", HOUR, true);
    Ledger.leaveLoop("loop");
    Map<String, Long> times = end();
    assertEquals(HOUR, times.get("exact"));
    assertEquals(0, times.get("loop"));
  }

  @Test
  void aTaskThatFailsInALoopLeavesNothingToTheNext() {
    Ledger.beginTask();
    Ledger.mark("first");
    Ledger.enterLoop(Long.MAX_VALUE);
    assertEquals("{first=0}", end().toString());
    Ledger.beginTask();
    Ledger.addCall("second", 3, false);
    assertEquals("{second=3}", end().toString());
  }

  private static Map<String, Long> end() {
    return Ledger.endTask().stream()
        .collect(Collectors.toMap(entry -> entry.key, entry -> entry.nanos));
  }
}
