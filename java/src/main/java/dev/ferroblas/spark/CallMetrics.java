package dev.ferroblas.spark;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.MetricRegistry;
import dev.ferroblas.Ferroblas;
import dev.ferroblas.backend.Backends;
import dev.ferroblas.stats.CallTotals;
import dev.ferroblas.stats.Tier;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * Publishes call statistics as gauges: {@code calls}, {@code nanos} and {@code flops}, under {@code
 * total.<tier>} and under {@code <routine>.<tier>.<size class>}.
 */
final class CallMetrics {
  private final MetricRegistry registry;
  private final Set<String> published = ConcurrentHashMap.newKeySet();

  CallMetrics(MetricRegistry registry) {
    this.registry = registry;
  }

  /** Must run while the plugin starts: Spark ignores a registry that is empty then. */
  void publishTotals() {
    for (Tier tier : Tier.values()) {
      publish("total." + word(tier), row -> row.tier() == tier);
    }
    // The driver gets no event when a new row appears, so each poll by a sink looks for new rows.
    registry.register("rows", (Gauge<Integer>) this::publishNewRows);
  }

  /** Adds gauges for the rows that have appeared since the last time, and counts all rows. */
  int publishNewRows() {
    List<CallTotals> rows = rows();
    for (CallTotals row : rows) {
      String name = nameOf(row);
      publish(name, other -> other.routine().equals(row.routine()) && nameOf(other).equals(name));
    }
    return rows.size();
  }

  private void publish(String name, Predicate<CallTotals> covers) {
    if (published.add(name)) {
      registry.register(name + ".calls", sum(covers, CallTotals::calls));
      registry.register(name + ".nanos", sum(covers, CallTotals::nanos));
      registry.register(name + ".flops", sum(covers, CallTotals::flops));
    }
  }

  private static Gauge<Long> sum(Predicate<CallTotals> rows, ToLongFunction<CallTotals> value) {
    return () -> rows().stream().filter(rows).mapToLong(value).sum();
  }

  /** Asks nothing before the first call, so that a poll cannot fix the settings early. */
  private static List<CallTotals> rows() {
    return Backends.started() ? Ferroblas.statistics() : Collections.emptyList();
  }

  private static String nameOf(CallTotals row) {
    return row.routine() + "." + word(row.tier()) + "." + word(row.sizeClass());
  }

  private static String word(Enum<?> label) {
    return label.name().toLowerCase(Locale.ROOT);
  }
}
