package dev.ferroblas.log;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOPLogger;

/** The host's SLF4J, 1.x or 2.x. */
final class Slf4jSink implements Sink {
  private final Logger logger = LoggerFactory.getLogger(Log.LOGGER_NAME);

  private Slf4jSink() {}

  /** Null if SLF4J is absent or would discard our messages. */
  static Sink ifBound(ClassLoader loader) {
    // Without a binding SLF4J complains at its first use, so look for one beforehand.
    boolean bound =
        has(loader, "org/slf4j/impl/StaticLoggerBinder.class")
            || has(loader, "META-INF/services/org.slf4j.spi.SLF4JServiceProvider")
            || System.getProperty("slf4j.provider") != null;
    if (!bound) {
      return null;
    }
    try {
      Slf4jSink sink = new Slf4jSink();
      return sink.logger instanceof NOPLogger ? null : sink;
    } catch (LinkageError | IllegalStateException unusable) {
      return null;
    }
  }

  @Override
  public void info(String message) {
    logger.info(message);
  }

  @Override
  public void warn(String message) {
    logger.warn(message);
  }

  private static boolean has(ClassLoader loader, String resource) {
    return loader != null && loader.getResource(resource) != null;
  }
}
