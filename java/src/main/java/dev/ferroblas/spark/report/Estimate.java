package dev.ferroblas.spark.report;

import dev.ferroblas.spark.activity.Activity;
import dev.ferroblas.spark.activity.Fit;
import dev.ferroblas.status.TextTable;
import dev.ferroblas.status.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Adds up the MLlib work of a run without us, and estimates what the whole run would gain. */
final class Estimate {
  private static final String FUNCTIONS = "Transforms and other UDFs";

  /** A smaller gain is lost in the noise between two runs. */
  private static final double WORTHWHILE = 1.2;

  /** The share of a gain's logarithm by which it may be off. */
  private static final double NOISE = 0.35;

  /** A range whose ends are this far apart has room for that already. */
  private static final double WIDE = 1.9;

  /**
   * The work of one estimator, or of the whole run: as it was, and with us at worst and at best.
   */
  private static final class Work {
    final String name;
    int count;
    double millis;
    double longest;
    double shortest;

    Work(String name) {
      this.name = name;
    }

    double leastGain() {
      return longest > 0 ? millis / longest : 1;
    }

    double mostGain() {
      return shortest > 0 ? millis / shortest : 1;
    }

    /**
     * Two runs of one job differ, and a log does not show how much of a fit was the making of its
     * input. So a narrow range is widened, in the logarithms of its ends.
     */
    void allowForNoise() {
      double room = Math.max(0, Math.log(WIDE * leastGain() / mostGain())) / 2;
      longest *= Math.exp(Math.min(room, NOISE * Math.log(leastGain())));
      shortest /= Math.exp(Math.min(room, NOISE * Math.log(mostGain())));
    }

    String range() {
      String range = String.format(Locale.ROOT, "%.1f to %.1f", leastGain(), mostGain());
      return range.equals("1.0 to 1.0") ? "none" : range;
    }
  }

  private final Map<String, Work> byName = new HashMap<>();
  private Gain upstream;
  private double unknownFunctionMillis;

  void add(Fit fit) {
    Gain own = Gain.of(fit);
    Gain gain = own == null && fit.name != null ? upstream : own;
    Gain after = Gain.after(fit);
    upstream = after == null ? upstream : after;
    double millis = Gain.millisOf(fit);
    if (fit.name == null && gain == null) {
      unknownFunctionMillis += fit.hasFunction && fit.lastFitted == null ? millis : 0;
      return;
    }
    Work work = byName.computeIfAbsent(fit.name == null ? FUNCTIONS : fit.name, Work::new);
    work.count++;
    work.millis += millis;
    work.longest += gain == null ? millis : gain.longestMillis(fit, work.count == 1);
    work.shortest += gain == null ? millis : gain.shortestMillis(fit, work.count == 1);
  }

  Findings of(Activity activity, boolean mayBeServed) {
    List<Work> all = new ArrayList<>(byName.values());
    all.sort(Comparator.comparingDouble(work -> -work.millis));
    Work whole = new Work("");
    whole.millis = activity.millis();
    whole.longest = whole.millis - all.stream().mapToDouble(w -> w.millis - w.longest).sum();
    whole.shortest = whole.millis - all.stream().mapToDouble(w -> w.millis - w.shortest).sum();
    whole.allowForNoise();
    List<String> verdict = verdict(whole, activity.hidesStacks());
    if (mayBeServed) {
      verdict.add(
          "But this job had ferroblas's jar, which may have served it already. Only the plugin"
              + " leaves a record.");
    }
    return new Findings() {
      @Override
      public Map<String, Object> facts() {
        Map<String, Object> facts = gains(whole);
        facts.put(
            "work", all.stream().map(work -> factsOf(work, whole)).collect(Collectors.toList()));
        facts.put("notes", verdict);
        return facts;
      }

      @Override
      public String text() {
        String table = all.isEmpty() ? "The log shows no work of MLlib's." : table(all, whole);
        return table + "\n\n" + String.join("\n", verdict);
      }
    };
  }

  private List<String> verdict(Work whole, boolean hidesStacks) {
    List<String> lines = new ArrayList<>();
    if (whole.mostGain() >= WORTHWHILE) {
      lines.add("With ferroblas, the whole job would run " + whole.range() + " times as fast.");
      lines.add("This is an estimate, from our benchmark against a Spark with no native BLAS.");
      lines.add("ferroblas.compare measures the gain on your own estimator and data.");
    } else if (!hidesStacks) {
      lines.add(
          String.format(
              Locale.ROOT,
              "There is little to gain: by our estimate, %.0f%% at most.",
              100 * (whole.mostGain() - 1)));
      lines.add("ferroblas speeds up MLlib's linear algebra, and not trees, SQL or idle time.");
    }
    if (hidesStacks) {
      lines.add(
          "Spark Connect or setCallSite has hidden what started some jobs, so their gain is"
              + " unknown.");
    }
    if (unknownFunctionMillis > (WORTHWHILE - 1) * whole.millis) {
      lines.add(
          "Queries with UDFs took "
              + Units.ofMillis(unknownFunctionMillis)
              + ". They may gain if they apply saved models, which a log does not show.");
    }
    return lines;
  }

  private static String table(List<Work> all, Work whole) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(Arrays.asList("MLlib work", "Count", "Time", "Share of the run", "Estimated gain"));
    for (Work work : all) {
      rows.add(
          Arrays.asList(
              work.name,
              String.valueOf(work.count),
              Units.ofMillis(work.millis),
              Units.share(work.millis / whole.millis),
              work.range()));
    }
    return TextTable.of(rows);
  }

  private static Object factsOf(Work work, Work whole) {
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("name", work.name);
    facts.put("count", work.count);
    facts.put("seconds", work.millis / 1e3);
    facts.put("share", work.millis / Math.max(1, whole.millis));
    facts.putAll(gains(work));
    return facts;
  }

  private static Map<String, Object> gains(Work work) {
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("least_gain", work.leastGain());
    facts.put("most_gain", work.mostGain());
    return facts;
  }
}
