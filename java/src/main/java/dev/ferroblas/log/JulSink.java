package dev.ferroblas.log;

import java.util.function.BiConsumer;
import java.util.logging.ConsoleHandler;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** The JDK's own logging. */
final class JulSink implements BiConsumer<Level, String> {
  private static final String FORMAT = "java.util.logging.SimpleFormatter.format";

  private final Logger logger = Logger.getLogger(Log.LOGGER_NAME);

  @Override
  public void accept(Level level, String message) {
    if (!isUnconfigured()) {
      // Naming the source spares the logger a stack walk, which would only find this class.
      logger.logp(level, Log.LOGGER_NAME, null, message);
    } else if (logger.isLoggable(level)) {
      // The stock format adds a line with the date, whose locale data would take a third of the
      // time of the first call.
      System.err.println(level.getName() + " " + Log.LOGGER_NAME + ": " + message);
    }
  }

  /** Whether records would go just to the JDK's default console handler, in its default format. */
  private boolean isUnconfigured() {
    Logger root = Logger.getLogger("");
    Handler[] handlers = root.getHandlers();
    return logger.getParent() == root
        && logger.getUseParentHandlers()
        && logger.getHandlers().length == 0
        && logger.getFilter() == null
        && handlers.length == 1
        && handlers[0].getClass() == ConsoleHandler.class
        && handlers[0].getLevel() == Level.INFO
        && handlers[0].getFilter() == null
        && handlers[0].getFormatter().getClass() == SimpleFormatter.class
        && System.getProperty(FORMAT) == null
        && LogManager.getLogManager().getProperty(FORMAT) == null;
  }
}
