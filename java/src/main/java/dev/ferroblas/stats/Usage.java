package dev.ferroblas.stats;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a stage or a fit has done with us, as nanoseconds by key. The keys are stored in event logs,
 * so their form is fixed: see docs/record.md.
 */
public final class Usage {
  private static final String LOOP = "loop ";
  private static final String ROUTINE = "routine ";
  private static final String DECLINED = "declined ";

  private final Map<String, Long> sums = new TreeMap<>();

  public static String loopKey(String replacement) {
    return LOOP + replacement;
  }

  public static String declinedKey(String replacement, String reason) {
    return DECLINED + replacement + ": " + reason;
  }

  static String routineKey(String routine, Tier tier) {
    return ROUTINE + routine + " (" + tier.name().toLowerCase(Locale.ROOT) + ")";
  }

  public static boolean isKey(String text) {
    return text.startsWith(LOOP) || text.startsWith(ROUTINE) || text.startsWith(DECLINED);
  }

  public void add(String key, long nanos) {
    sums.merge(key, nanos, Long::sum);
  }

  public Map<String, Long> byKey() {
    return Collections.unmodifiableMap(sums);
  }

  public long nanos() {
    return sums.values().stream().mapToLong(Long::longValue).sum();
  }

  /** The replacements that ran, with the time in their own code. */
  public Map<String, Long> loops() {
    return mostTimeFirst(LOOP);
  }

  /** Each is named with its tier, as in "dgemm (kernel)". */
  public Map<String, Long> routines() {
    return mostTimeFirst(ROUTINE);
  }

  /** Each replacement that left some work to Spark, and why. */
  public List<String> declined() {
    return new ArrayList<>(mostTimeFirst(DECLINED).keySet());
  }

  private Map<String, Long> mostTimeFirst(String kind) {
    Map<String, Long> found = new LinkedHashMap<>();
    sums.entrySet().stream()
        .filter(sum -> sum.getKey().startsWith(kind))
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .forEachOrdered(sum -> found.put(sum.getKey().substring(kind.length()), sum.getValue()));
    return found;
  }
}
