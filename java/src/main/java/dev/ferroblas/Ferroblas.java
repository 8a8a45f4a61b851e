package dev.ferroblas;

import dev.ferroblas.backend.Backends;
import dev.ferroblas.load.BuildInfo;
import dev.ferroblas.register.Registration;
import dev.ferroblas.stats.CallTotals;
import dev.ferroblas.stats.Statistics;
import java.util.List;

/** What a program can ask of ferroblas directly. Most programs need none of it. */
public final class Ferroblas {
  private Ferroblas() {}

  /**
   * Registers ferroblas with every netlib API on the classpath. Call it before netlib's first use.
   * Calling it again does nothing.
   */
  public static void install() {
    Registration.install();
  }

  /**
   * Names what serves large calls now, and loads it if no call has yet. A GPU backend is named only
   * while it has a working device.
   *
   * @return a value of {@code ferroblas.backend}, {@code accelerate}, or {@code generic} for an
   *     unknown library
   */
  public static String backend() {
    return Backends.name();
  }

  /** The version of this jar. */
  public static String version() {
    return BuildInfo.version();
  }

  /**
   * The calls so far, by routine, size class and tier.
   *
   * @return an empty list unless {@code ferroblas.stats} is {@code true}
   */
  public static List<CallTotals> statistics() {
    return Statistics.snapshot();
  }
}
