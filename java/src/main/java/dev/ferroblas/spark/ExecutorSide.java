package dev.ferroblas.spark;

import dev.ferroblas.backend.Backends;
import dev.ferroblas.config.Settings;
import dev.ferroblas.log.Log;
import java.io.IOException;
import java.util.Map;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;

/** The plugin's part on an executor. It only watches: loading waits for the first BLAS call. */
public final class ExecutorSide implements ExecutorPlugin {
  private final Runnable register;
  private final Runnable awaitMllib;
  private PluginContext context;
  private CallMetrics metrics;
  private String reported;

  /**
   * Takes the step that registers ferroblas once the settings are in place, and one that ends it.
   */
  public ExecutorSide(Runnable register, Runnable awaitMllib) {
    this.register = register;
    this.awaitMllib = awaitMllib;
  }

  @Override
  public synchronized void init(PluginContext context, Map<String, String> fromDriver) {
    this.context = context;
    SparkSettings.apply(context.conf());
    SparkGpus.apply(context);
    register.run();
    if (Settings.wantsStats()) {
      metrics = new CallMetrics(context.metricRegistry());
      metrics.publishTotals();
    }
    report();
  }

  @Override
  public void onTaskStart() {
    awaitMllib.run();
  }

  @Override
  public void onTaskSucceeded() {
    report();
  }

  @Override
  public void onTaskFailed(TaskFailedReason reason) {
    report();
  }

  private synchronized void report() {
    if (metrics != null) {
      metrics.publishNewRows();
    }
    String backend = backendSoFar();
    if (backend.equals(reported)) {
      return;
    }
    try {
      context.send(new String[] {context.executorID(), backend});
      reported = backend;
    } catch (IOException | RuntimeException e) {
      Log.warnOnce("report to driver", "cannot tell the driver this executor's backend: " + e);
    }
  }

  private static String backendSoFar() {
    if (!Backends.started()) {
      return Settings.isOff() ? "off" : BackendCensus.NO_CALL;
    }
    String name = Backends.nameIfKnown();
    return name != null ? name : BackendCensus.NO_LARGE_CALL;
  }
}
