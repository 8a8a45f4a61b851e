package dev.ferroblas;

import dev.ferroblas.backend.Backends;
import dev.ferroblas.config.Requested;
import dev.ferroblas.load.BuildInfo;
import dev.ferroblas.log.Log;
import dev.ferroblas.mllib.patch.ServedLoops;
import dev.ferroblas.register.Registration;
import dev.ferroblas.register.ServedApis;
import dev.ferroblas.stats.CallTotals;
import dev.ferroblas.stats.Statistics;
import dev.ferroblas.status.Part;
import dev.ferroblas.status.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** What a program can ask of ferroblas directly. Most programs need none of it. */
public final class Ferroblas {
  private Ferroblas() {}

  /**
   * Registers ferroblas with every netlib API on the classpath. Call it before netlib's first use.
   * Calling it again does nothing.
   *
   * @throws IllegalStateException under {@code ferroblas.strict}, if an API cannot be served
   */
  public static void install() {
    Registration.install();
  }

  /**
   * Names what serves large calls now, and loads it if no call has yet. A GPU backend is named only
   * while it has a working device.
   *
   * @return a value of {@code ferroblas.backend}, {@code accelerate}, or {@code generic} for an
   *     unknown library; {@code off} if there is a netlib BLAS and ferroblas serves none
   * @throws IllegalStateException under {@code ferroblas.strict}, in place of an {@code off} that
   *     was not asked for
   */
  public static String backend() {
    List<Part> apis = ServedApis.inSight();
    if (!servesNoBlas(apis)) {
      return Backends.name();
    }
    if (Requested.strict() && !Requested.off()) {
      throw new IllegalStateException(apis.get(0) + ". ferroblas.strict forbids a fallback.");
    }
    return "off";
  }

  /**
   * Says for each netlib API and each of MLlib's loops whether ferroblas serves it, and if not, why
   * and what to do. Like {@link #backend}, it loads the backend; but it never throws.
   */
  public static Status status() {
    List<Part> apis = ServedApis.inSight();
    String backend = "off";
    List<String> warnings = new ArrayList<>();
    if (!servesNoBlas(apis)) {
      try {
        backend = Backends.name();
      } catch (IllegalStateException refused) {
        backend = "none";
        warnings.add(refused.getMessage());
      }
    }
    List<Part> replacements = ServedLoops.all();
    warnings.addAll(Log.warnings());
    return new Status(version(), backend, apis, replacements, warnings);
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
    return Requested.stats() ? Statistics.snapshot() : new ArrayList<>();
  }

  private static boolean servesNoBlas(List<Part> apis) {
    Predicate<Part> isBlas = api -> api.name().endsWith(".BLAS");
    return apis.stream().anyMatch(isBlas) && apis.stream().noneMatch(isBlas.and(Part::isServed));
  }
}
