package dev.ferroblas.spark;

import dev.ferroblas.backend.Backends;
import dev.ferroblas.config.Requested;
import dev.ferroblas.load.BuildInfo;
import dev.ferroblas.mllib.patch.ServedLoops;
import org.apache.spark.SparkConf;

/** What a JVM tells the driver about itself. Finding it out loads no library. */
final class JvmState {
  private JvmState() {}

  /** Its name, backend, replacements in use, and version. */
  static String[] of(String name) {
    return new String[] {
      name, backend(), String.join(", ", ServedLoops.inUse()), BuildInfo.version()
    };
  }

  /** Whether the application has a UI or an event log, in which our work would show. */
  static boolean isWatched(SparkConf conf) {
    return conf.getBoolean("spark.ui.enabled", true)
        || conf.getBoolean("spark.eventLog.enabled", false);
  }

  private static String backend() {
    if (!Backends.started()) {
      return Requested.off() ? "off" : ExecutorBackends.NO_CALL;
    }
    String name = Backends.nameIfKnown();
    return name != null ? name : ExecutorBackends.NO_LARGE_CALL;
  }
}
