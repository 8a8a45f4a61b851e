package dev.ferroblas.tests.sweep;

import dev.ferroblas.Ferroblas;
import dev.ferroblas.backend.Backends;
import dev.ferroblas.stats.CallTotals;
import dev.ferroblas.tests.spec.Routine;
import java.util.Locale;

/** Adds to a check's tally the calls that each tier served, by ferroblas's own statistics. */
final class Tiers {
  private Tiers() {}

  static void count(Check check) {
    Routine routine = check.routine;
    if (!routine.neverNative && Backends.library(routine.name, routine.since) != 0) {
      check.count("bound");
    }
    for (CallTotals totals : Ferroblas.statistics()) {
      if (totals.routine().equals(routine.name)) {
        String tier = totals.tier().name().toLowerCase(Locale.ROOT);
        check.tally.merge(tier, (int) totals.calls(), Integer::sum);
      }
    }
  }
}
