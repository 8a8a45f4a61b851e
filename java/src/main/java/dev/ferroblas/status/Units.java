package dev.ferroblas.status;

import java.util.Locale;

/** Times and shares as a reader wants them. */
public final class Units {
  private Units() {}

  public static String ofNanos(long nanos) {
    return ofMillis(nanos / 1e6);
  }

  public static String ofMillis(double millis) {
    if (millis < 1000) {
      return String.format(Locale.ROOT, millis > 0 && millis < 10 ? "%.1f ms" : "%.0f ms", millis);
    }
    return String.format(Locale.ROOT, "%.1f s", millis / 1000);
  }

  public static String share(double fraction) {
    return String.format(Locale.ROOT, "%.0f%%", 100 * fraction);
  }
}
