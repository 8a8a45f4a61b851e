package dev.ferroblas.register;

import org.apache.logging.log4j.util.BiConsumer;
import org.apache.logging.log4j.util.EnvironmentPropertySource;
import org.apache.logging.log4j.util.PropertySource;

/**
 * Registers ferroblas when Log4j 2 starts, which every JVM of Spark 3.3 and later does before any
 * linear algebra. It supplies no properties.
 */
public final class Log4jTrigger implements PropertySource {
  private static final int PRIORITY = new EnvironmentPropertySource().getPriority();

  static {
    Registration.installSilently();
  }

  /**
   * Equals the priority of a source that our service file lists earlier. Older Log4j keeps only the
   * first source of each priority, so it drops this object, which would otherwise keep a stopped
   * application's loader alive.
   */
  @Override
  public int getPriority() {
    return PRIORITY;
  }

  /** Abstract in Log4j's older versions. */
  @Override
  public void forEach(BiConsumer<String, String> action) {}
}
