package dev.ferroblas.spark;

import dev.ferroblas.Ferroblas;
import dev.ferroblas.config.LateSettings;
import dev.ferroblas.config.Requested;
import dev.ferroblas.config.Settings;
import dev.ferroblas.stats.CallTotals;
import dev.ferroblas.stats.Statistics;
import dev.ferroblas.status.Json;
import dev.ferroblas.status.Part;
import dev.ferroblas.status.Status;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.internal.SQLConf;

/**
 * What the Python package asks of a JVM, as JSON. It calls these through SQL's {@code reflect},
 * which reaches driver and executors under Spark Connect too.
 */
public final class Reports {
  private Reports() {}

  /** {@link Ferroblas#status}. */
  public static String status() {
    if (isDriver()) {
      // Without the plugin, nothing may have taken Spark's settings yet, and all would seem late.
      Settings.current();
      LateSettings.check(SQLConf.get().getAllConfs());
    }
    Status status = Ferroblas.status();
    Map<String, Object> report = aboutThisJvm();
    report.put("version", status.version());
    report.put("backend", status.backend());
    report.put("apis", describe(status.apis()));
    report.put("replacements", describe(status.replacements()));
    report.put("warnings", status.warnings());
    return Json.encode(report);
  }

  /** The calls so far, whether counted or sampled. */
  public static String statistics() {
    Map<String, Object> report = aboutThisJvm();
    report.put("exact", Requested.stats());
    report.put(
        "calls",
        Statistics.snapshot().stream().map(Reports::describe).collect(Collectors.toList()));
    return Json.encode(report);
  }

  static int executors(SparkContext context) {
    // The driver is among them.
    return Math.max(0, context.statusTracker().getExecutorInfos().length - 1);
  }

  private static boolean isDriver() {
    return SparkEnv.get().executorId().equals("driver") && TaskContext.get() == null;
  }

  private static Map<String, Object> aboutThisJvm() {
    Map<String, Object> report = new LinkedHashMap<>();
    report.put("jvm", SparkEnv.get().executorId());
    if (isDriver()) {
      SparkContext context = SparkContext$.MODULE$.getActive().get();
      report.put("executors", executors(context));
      report.put("local", context.isLocal());
    }
    return report;
  }

  private static List<Object> describe(List<Part> parts) {
    return parts.stream().map(Reports::describe).collect(Collectors.toList());
  }

  private static Object describe(Part part) {
    Map<String, Object> entry = new LinkedHashMap<>();
    entry.put("name", part.name());
    entry.put("served", part.isServed());
    entry.put("state", part.state());
    entry.put("remedy", part.remedy());
    return entry;
  }

  private static Object describe(CallTotals totals) {
    Map<String, Object> entry = new LinkedHashMap<>();
    entry.put("routine", totals.routine());
    entry.put("tier", totals.tier().name().toLowerCase(Locale.ROOT));
    entry.put("calls", totals.calls());
    entry.put("nanos", totals.nanos());
    entry.put("flops", totals.flops());
    return entry;
  }
}
