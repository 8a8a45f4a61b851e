package dev.ferroblas.spark;

import dev.ferroblas.config.Settings;
import dev.ferroblas.log.Log;
import java.util.Collections;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.PluginContext;

/** The plugin's part on the driver. */
public final class DriverSide implements DriverPlugin {
  private final Runnable register;
  private final Runnable awaitMllib;
  private final BackendCensus census = new BackendCensus(Log::info, Log::warn);

  /**
   * Takes the step that registers ferroblas once the settings are in place, and one that ends it.
   */
  public DriverSide(Runnable register, Runnable awaitMllib) {
    this.register = register;
    this.awaitMllib = awaitMllib;
  }

  @Override
  public Map<String, String> init(SparkContext spark, PluginContext context) {
    SparkSettings.apply(context.conf());
    SparkGpus.apply(context);
    register.run();
    return Collections.emptyMap();
  }

  @Override
  public void registerMetrics(String appId, PluginContext context) {
    awaitMllib.run();
    if (Settings.wantsStats()) {
      new CallMetrics(context.metricRegistry()).publishTotals();
    }
  }

  /** Takes an executor's id and backend. Strings, as Spark's loader may not see our classes. */
  @Override
  public Object receive(Object message) {
    String[] report = (String[]) message;
    census.record(report[0], report[1]);
    return null;
  }

  @Override
  public void shutdown() {
    census.summariseOnce();
  }
}
