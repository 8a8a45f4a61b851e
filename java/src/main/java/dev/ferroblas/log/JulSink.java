package dev.ferroblas.log;

import java.util.logging.Level;
import java.util.logging.Logger;

/** The JDK's own logging. */
final class JulSink implements Sink {
  private final Logger logger = Logger.getLogger(Log.LOGGER_NAME);

  @Override
  public void info(String message) {
    write(Level.INFO, message);
  }

  @Override
  public void warn(String message) {
    write(Level.WARNING, message);
  }

  /** Naming the source spares the logger a stack walk, which would only find this class. */
  private void write(Level level, String message) {
    logger.logp(level, Log.LOGGER_NAME, null, message);
  }
}
