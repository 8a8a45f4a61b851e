package dev.ferroblas.log;

import dev.ferroblas.environment.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import java.util.logging.Level;

/** Sends our few messages to the host's SLF4J if it has one, else to java.util.logging. */
public final class Log {
  static final String LOGGER_NAME = "dev.ferroblas";

  private static final Set<String> WARNED =
      Collections.newSetFromMap(new ConcurrentHashMap<String, Boolean>());

  private static final Queue<String> POSTPONED = new ConcurrentLinkedQueue<>();

  private static final int MOST_KEPT = 50;
  private static final List<String> WARNINGS = new ArrayList<>();
  private static volatile BiConsumer<Level, String> sink;
  private static volatile boolean begun;

  private Log() {}

  /**
   * Written only under {@code ferroblas.log=debug}, and then at the host's INFO level: whoever asks
   * for it should not have to configure the host's logging too.
   */
  public static void debug(String message) {
    if (enabled(LogLevel.DEBUG)) {
      sink().accept(Level.INFO, message);
    }
  }

  public static void info(String message) {
    if (enabled(LogLevel.INFO)) {
      sink().accept(Level.INFO, message);
    }
  }

  public static void warn(String message) {
    synchronized (WARNINGS) {
      if (WARNINGS.size() < MOST_KEPT) {
        WARNINGS.add(message);
      }
    }
    if (enabled(LogLevel.WARN)) {
      sink().accept(Level.WARNING, message);
    }
  }

  /** The first warnings, also those that the log's level hid or that wait for {@link #begin}. */
  public static List<String> warnings() {
    synchronized (WARNINGS) {
      List<String> all = new ArrayList<>(WARNINGS);
      all.addAll(POSTPONED);
      return all;
    }
  }

  /** Warns unless there has been a warning with this key. */
  public static void warnOnce(String key, String message) {
    if (WARNED.add(key)) {
      warn(message);
    }
  }

  /** For start-up, when the host's logging must not be touched: waits for {@link #begin}. */
  public static void warnWhenLogging(String message) {
    POSTPONED.add(message);
    if (begun) {
      begin();
    }
  }

  /** Says that the program is under way, and writes the warnings that have waited for that. */
  public static void begin() {
    begun = true;
    for (String message = POSTPONED.poll(); message != null; message = POSTPONED.poll()) {
      warn(message);
    }
  }

  /** Read each time: registration may warn before Spark's plugin has delivered the settings. */
  public static LogLevel level() {
    LogLevel level = LogLevel.from(Source.system());
    return level == null ? LogLevel.INFO : level;
  }

  private static boolean enabled(LogLevel level) {
    return level.compareTo(level()) <= 0;
  }

  /** Takes no lock, as the host's logging has its own; two threads would make equal choices. */
  private static BiConsumer<Level, String> sink() {
    if (sink == null) {
      BiConsumer<Level, String> host = HostSlf4j.sink();
      sink = host != null ? host : new JulSink();
    }
    return sink;
  }
}
