package dev.ferroblas.spark;

import dev.ferroblas.backend.Backends;
import dev.ferroblas.config.Settings;
import dev.ferroblas.mllib.patch.ServedLoops;

/** What a JVM tells the driver about itself. Finding it out loads no library. */
final class JvmState {
  private JvmState() {}

  static String backend() {
    if (!Backends.started()) {
      return Settings.isOff() ? "off" : ExecutorBackends.NO_CALL;
    }
    String name = Backends.nameIfKnown();
    return name != null ? name : ExecutorBackends.NO_LARGE_CALL;
  }

  static String replacementsInUse() {
    return String.join(", ", ServedLoops.inUse());
  }
}
