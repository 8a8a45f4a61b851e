package dev.ferroblas.spark;

import dev.ferroblas.backend.Backends;
import dev.ferroblas.config.Requested;
import dev.ferroblas.environment.Source;
import dev.ferroblas.log.Log;
import org.apache.spark.SparkConf;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.resource.ResourceInformation;

/** Keeps a GPU backend to the devices that Spark assigned to this JVM. */
final class SparkGpus {
  private SparkGpus() {}

  /** Sets properties, not fields: a JVM can hold two copies of ferroblas, and both must obey. */
  static void apply(PluginContext context) {
    if (!Requested.gpu()) {
      return;
    }
    ResourceInformation gpus = context.resources().get("gpu");
    if (gpus != null && gpus.addresses().length > 0) {
      String addresses = String.join(",", gpus.addresses());
      System.setProperty("ferroblas.gpu.assigned", addresses);
      if (Backends.started()) {
        Log.warn(
            "this JVM chose its devices at its first BLAS call, before the plugin started, and so"
                + " is not kept to the GPUs that Spark assigned: "
                + addresses);
      }
    } else if (schedulesGpus(context.conf())
        && Source.system().setting("gpu.devices") == null
        && !Backends.started()) {
      // A driver without an assignment uses no GPU, since any device on this host may belong to an
      // executor.
      System.setProperty("ferroblas.backend", "auto");
      Log.info(
          "Spark assigned this JVM no GPU, so its backend is auto."
              + " spark.driver.resource.gpu.amount gives the driver one.");
    }
  }

  /** Local mode accepts the settings for resources, but assigns none. */
  private static boolean schedulesGpus(SparkConf conf) {
    return !conf.get("spark.executor.resource.gpu.amount", "0").trim().equals("0")
        && !conf.get("spark.master", "").matches("local(\\[.*)?");
  }
}
