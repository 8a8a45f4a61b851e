package dev.ferroblas.spark;

import dev.ferroblas.mllib.patch.Mllib;
import dev.ferroblas.register.Loaders;
import dev.ferroblas.register.Registration;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.SparkPlugin;

/**
 * Registers ferroblas on the driver and on every executor: {@code --conf
 * spark.plugins=dev.ferroblas.spark.FerroblasPlugin}.
 *
 * <p>It also turns {@code spark.ferroblas.*} into {@code ferroblas.*} settings, tells the driver
 * which backend each executor has, adds a tab to Spark's UI, and publishes call statistics as
 * metrics.
 */
public final class FerroblasPlugin implements SparkPlugin {
  @Override
  public DriverPlugin driverPlugin() {
    return (DriverPlugin) besideSparksNetlib(DriverSide.class);
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return (ExecutorPlugin) besideSparksNetlib(ExecutorSide.class);
  }

  /**
   * An application with its own netlib and {@code userClassPathFirst} has two copies of ferroblas.
   * Each side must belong to the one that serves Spark, or it would report on the other.
   */
  private static Object besideSparksNetlib(Class<?> side) {
    ClassLoader spark = SparkPlugin.class.getClassLoader();
    try {
      return Class.forName(side.getName(), true, Loaders.serving(spark))
          .getConstructor(Runnable.class, Runnable.class)
          .newInstance(
              (Runnable) () -> Registration.install(spark), (Runnable) Mllib::awaitInstalled);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot create " + side.getName(), e);
    }
  }
}
