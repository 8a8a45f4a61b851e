package dev.ferroblas.log;

import dev.ferroblas.environment.SparkLoader;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.function.BiConsumer;
import java.util.logging.Level;

/** Finds the SLF4J through which the host logs: Spark's, or else the one that ferroblas sees. */
final class HostSlf4j {
  private static final ClassLoader OURS = HostSlf4j.class.getClassLoader();

  private HostSlf4j() {}

  /** Null if SLF4J is absent or would discard our messages. */
  @SuppressWarnings("unchecked")
  static BiConsumer<Level, String> sink() {
    try {
      ClassLoader spark = SparkLoader.find();
      ClassLoader loader = spark == null || spark == OURS ? OURS : childOf(spark);
      if (!isBound(loader)) {
        return null;
      }
      return (BiConsumer<Level, String>)
          Class.forName(Slf4jSink.class.getName(), true, loader)
              .getMethod("named", String.class)
              .invoke(null, Log.LOGGER_NAME);
    } catch (ReflectiveOperationException | LinkageError unusable) {
      return null;
    }
  }

  /**
   * Log4j 2 gives a class the configuration of its loader or of the nearest ancestor. Under {@code
   * userClassPathFirst} our loader names no parent, so it would get Log4j's default, which drops
   * warnings. It may also hold an SLF4J of the application's own, which nobody has configured.
   */
  private static ClassLoader childOf(ClassLoader spark) {
    URL jar = HostSlf4j.class.getProtectionDomain().getCodeSource().getLocation();
    return new URLClassLoader(new URL[] {jar}, spark);
  }

  /** Without a binding SLF4J complains at its first use, so look for one beforehand. */
  private static boolean isBound(ClassLoader loader) {
    return has(loader, "org/slf4j/impl/StaticLoggerBinder.class")
        || has(loader, "META-INF/services/org.slf4j.spi.SLF4JServiceProvider")
        || System.getProperty("slf4j.provider") != null;
  }

  private static boolean has(ClassLoader loader, String resource) {
    return loader != null && loader.getResource(resource) != null;
  }
}
