package dev.ferroblas.tests.sweep;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.ferroblas.tests.spec.Spec;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs the fuzzer: briefly in {@code make test}, and for ten million calls in the suite {@code
 * fuzz}.
 */
class FuzzTest {
  private static final long TOTAL = Long.getLong("fuzz.calls", 100_000);
  private static final long SEED = Long.getLong("fuzz.seed", 1);

  @Execution(CONCURRENT)
  @ParameterizedTest(name = "{0}, tier {1}")
  @CsvSource({
    "openblas, library, 50",
    "reference, library, 15",
    "builtin, kernel, 15",
    "java, library, 20"
  })
  void noCallCrashesHangsOrIsMisjudged(String backend, String tier, int percent) {
    long share = TOTAL * percent / 100;
    long routines = Spec.routines().stream().filter(Fuzz::hasCalls).count();
    Supervisor sweep =
        Supervisor.run(
            "fuzz",
            ".*",
            child ->
                Supervisor.guarded(child, "fuzz", backend)
                    .property("ferroblas.test.tier", tier)
                    .property("ferroblas.strict", true)
                    .property("sweep.seed", SEED * 1000 + backend.length() + percent)
                    .property("sweep.calls", (share + routines - 1) / routines));
    long legal = sweep.total("legal");
    long illegal = sweep.total("illegal");
    System.out.println(
        "Fuzzed " + backend + ": " + legal + " legal calls, " + illegal + " refused");
    sweep.assertPassed();
    assertTrue(legal + illegal >= share && Math.min(legal, illegal) > share / 10);
  }
}
