package dev.ferroblas.register;

import org.apache.logging.log4j.util.BiConsumer;
import org.apache.logging.log4j.util.PropertySource;

/**
 * Registers ferroblas when Log4j 2 starts, which every JVM of Spark 3.3 and later does before any
 * linear algebra. It supplies no properties.
 */
public final class Log4jTrigger implements PropertySource {
  /** Log4j keeps only one source of each priority, so this must be nobody else's. */
  private static final int UNUSED_PRIORITY = 0xFE_B1A5;

  static {
    Registration.installSilently();
  }

  @Override
  public int getPriority() {
    return UNUSED_PRIORITY;
  }

  /** Abstract in Log4j's older versions. */
  @Override
  public void forEach(BiConsumer<String, String> action) {}
}
