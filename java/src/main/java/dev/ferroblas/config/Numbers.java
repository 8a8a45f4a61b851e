package dev.ferroblas.config;

import java.util.Locale;

/** Reads the numbers in settings. */
final class Numbers {
  private Numbers() {}

  /** Sizes as the JVM and Spark write them: 4096, 64k, 256mb. Negative if malformed. */
  static long bytes(String text) {
    String size = text.toLowerCase(Locale.ROOT);
    int end = size.length() - (size.endsWith("b") ? 1 : 0);
    int power = end == 0 ? 0 : "kmgt".indexOf(size.charAt(end - 1)) + 1;
    long count = whole(size.substring(0, power == 0 ? end : end - 1));
    return count < 0 || count > Long.MAX_VALUE >> 10 * power ? -1 : count << 10 * power;
  }

  /** Negative if malformed. */
  static long whole(String text) {
    try {
      return Long.parseLong(text.trim());
    } catch (NumberFormatException malformed) {
      return -1;
    }
  }
}
