package dev.ferroblas.spark;

import dev.ferroblas.config.Requested;
import dev.ferroblas.log.Log;
import dev.ferroblas.spark.activity.Activity;
import dev.ferroblas.stats.Ledger;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;

/** The plugin's part on an executor. It only watches: loading waits for the first BLAS call. */
public final class ExecutorSide implements ExecutorPlugin {
  private final Runnable register;
  private final Runnable awaitMllib;
  private PluginContext context;
  private CallMetrics metrics;
  private String[] reported;
  private boolean isWatched;
  private final ThreadLocal<Integer> stage = new ThreadLocal<>();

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
    isWatched = JvmState.isWatched(context.conf());
    // In local mode this is the driver's JVM, whose gauges the other side publishes.
    if (Requested.stats() && !context.executorID().equals("driver")) {
      metrics = new CallMetrics(context.metricRegistry());
      metrics.publishTotals();
    }
    report();
  }

  @Override
  public void onTaskStart() {
    awaitMllib.run();
    if (TaskContext.get().getLocalProperty(Activity.DISABLED) != null) {
      new DisabledJobs().call();
    }
    if (isWatched) {
      stage.set(TaskContext.get().stageId());
      Ledger.beginTask();
    }
  }

  @Override
  public void onTaskSucceeded() {
    endTask();
  }

  @Override
  public void onTaskFailed(TaskFailedReason reason) {
    endTask();
  }

  /** Spark calls each of these on the task's own thread. */
  private void endTask() {
    Map<String, Long> times = new HashMap<>();
    Ledger.endTask().forEach(entry -> times.put(entry.key, entry.nanos));
    if (!times.isEmpty()) {
      send(new Object[] {stage.get(), times});
    }
    report();
  }

  private synchronized void report() {
    if (metrics != null) {
      metrics.publishNewRows();
    }
    String[] state = JvmState.of(context.executorID());
    if (!Arrays.equals(state, reported) && send(state)) {
      reported = state;
    }
  }

  private boolean send(Object message) {
    try {
      context.send(message);
      return true;
    } catch (IOException | RuntimeException e) {
      Log.warnOnce("report to driver", "cannot tell the driver what this executor does: " + e);
      return false;
    }
  }
}
