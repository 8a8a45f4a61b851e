package dev.ferroblas.tests.sweep;

import java.util.List;
import java.util.Locale;

/** Adds to a check's tally the calls that each tier served, by ferroblas's own statistics. */
final class Tiers {
  private Tiers() {}

  static void count(Check check) {
    try {
      Object binding =
          check.routine.neverNative
              ? 0L
              : Class.forName("dev.ferroblas.backend.Backends")
                  .getMethod("library", String.class, int.class)
                  .invoke(null, check.routine.name, check.routine.since);
      if (!binding.equals(0L)) {
        check.count("bound");
      }
      Class<?> totals = Class.forName("dev.ferroblas.stats.CallTotals");
      Object rows = Class.forName("dev.ferroblas.Ferroblas").getMethod("statistics").invoke(null);
      for (Object row : (List<?>) rows) {
        if (totals.getMethod("routine").invoke(row).equals(check.routine.name)) {
          String tier = totals.getMethod("tier").invoke(row).toString().toLowerCase(Locale.ROOT);
          int calls = ((Number) totals.getMethod("calls").invoke(row)).intValue();
          check.tally.merge(tier, calls, Integer::sum);
        }
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
