package dev.ferroblas.spark;

import dev.ferroblas.config.LateSettings;
import dev.ferroblas.config.Requested;
import dev.ferroblas.log.Log;
import dev.ferroblas.spark.activity.Recorder;
import dev.ferroblas.spark.activity.UiTab;
import java.util.Collections;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.PluginContext;

/** The plugin's part on the driver. */
public final class DriverSide implements DriverPlugin {
  private final Runnable register;
  private final Runnable awaitMllib;
  private final ExecutorBackends executorBackends = new ExecutorBackends(Log::info, Log::warn);
  private SparkContext spark;

  /** Null without a UI or an event log. */
  private volatile Recorder recorder;

  /**
   * Takes the step that registers ferroblas once the settings are in place, and one that ends it.
   */
  public DriverSide(Runnable register, Runnable awaitMllib) {
    this.register = register;
    this.awaitMllib = awaitMllib;
  }

  @Override
  public Map<String, String> init(SparkContext spark, PluginContext context) {
    this.spark = spark;
    SparkSettings.apply(context.conf());
    SparkGpus.apply(context);
    register.run();
    try {
      if (JvmState.isWatched(context.conf())) {
        recorder = new Recorder(spark, () -> note(JvmState.of("driver")));
        recorder.start();
      }
    } catch (LinkageError | RuntimeException unknownSpark) {
      recorder = null;
      Log.warn("this Spark's UI and event log will not show ferroblas: " + unknownSpark);
    }
    return Collections.emptyMap();
  }

  @Override
  public void registerMetrics(String appId, PluginContext context) {
    awaitMllib.run();
    if (Requested.stats()) {
      new CallMetrics(context.metricRegistry()).publishTotals();
    }
    try {
      LateSettings.watch(spark);
      if (spark.ui().isDefined() && recorder != null) {
        UiTab.attach(spark.ui().get(), recorder::page);
      }
    } catch (LinkageError | RuntimeException unknownSpark) {
      Log.warn("this Spark's UI gets no ferroblas tab: " + unknownSpark);
    }
  }

  private void note(String[] state) {
    if (recorder != null) {
      // The bundled OpenBLAS is the only backend whose loading is put off.
      boolean isPending = state[1].equals(ExecutorBackends.NO_LARGE_CALL);
      String backend = isPending ? "openblas (no call was large enough to load it)" : state[1];
      recorder.noteJvm(state[0], state[3], backend, state[2]);
    }
  }

  /** Takes what {@link ExecutorSide} sends: Java's own types, as Spark may not see our classes. */
  @Override
  @SuppressWarnings("unchecked")
  public Object receive(Object message) {
    if (message instanceof String[]) {
      String[] state = (String[]) message;
      executorBackends.record(state[0], state[1]);
      note(state);
    } else if (recorder != null) {
      Object[] task = (Object[]) message;
      recorder.noteTask((Integer) task[0], (Map<String, Long>) task[1]);
    }
    return null;
  }

  @Override
  public void shutdown() {
    executorBackends.summariseOnce();
  }
}
