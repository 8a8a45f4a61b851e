package dev.ferroblas.bridge;

import dev.ferroblas.environment.JavaVersion;
import dev.ferroblas.log.Log;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

/**
 * Whether pinning an array stops this JVM's garbage collection. First asked when a call does not
 * fit in scratch.
 */
final class Collector {
  private static final int G1_PINS_REGIONS_FROM = 22;

  private static final boolean PINS_SINGLE_REGIONS = detect();

  private Collector() {}

  /** Whether collection goes on around a pinned array, so that a pin may last. */
  static boolean pinsSingleRegions() {
    return PINS_SINGLE_REGIONS;
  }

  private static boolean detect() {
    try {
      for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
        String name = collector.getName();
        if (name.startsWith("Shenandoah")
            || name.startsWith("G1") && JavaVersion.MAJOR >= G1_PINS_REGIONS_FROM) {
          return true;
        }
      }
    } catch (LinkageError | SecurityException unknown) {
      Log.debug("the garbage collector cannot be told, so no long call pins: " + unknown);
    }
    return false;
  }
}
