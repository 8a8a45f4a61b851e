package dev.ferroblas.log;

import java.util.function.BiConsumer;
import java.util.logging.Level;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOPLogger;

/**
 * The host's SLF4J, 1.x or 2.x. {@link HostSlf4j} may load this class in another loader than the
 * rest of ferroblas, so it is public and names no other class of ours.
 */
public final class Slf4jSink implements BiConsumer<Level, String> {
  private final Logger logger;

  private Slf4jSink(Logger logger) {
    this.logger = logger;
  }

  /** Null if SLF4J would discard our messages. */
  public static Slf4jSink named(String name) {
    Logger logger = LoggerFactory.getLogger(name);
    return logger instanceof NOPLogger ? null : new Slf4jSink(logger);
  }

  @Override
  public void accept(Level level, String message) {
    if (level == Level.WARNING) {
      logger.warn(message);
    } else {
      logger.info(message);
    }
  }
}
