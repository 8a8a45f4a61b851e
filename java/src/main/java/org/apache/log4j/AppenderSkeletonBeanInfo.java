package org.apache.log4j;

import dev.ferroblas.environment.SparkLoader;
import dev.ferroblas.register.Registration;
import java.beans.SimpleBeanInfo;

/**
 * Registers ferroblas in Spark 3.1 and 3.2, which log through Log4j 1.2. That sets an appender's
 * options by JavaBeans introspection, which looks for a class of this name. Log4j has none.
 *
 * <p>Unlike a provider of one of the host's services, it needs only the JDK's types, so it loads
 * whichever class loader the host is in. It describes nothing, so introspection goes on as before.
 */
public class AppenderSkeletonBeanInfo extends SimpleBeanInfo {
  static {
    try {
      if (SparkLoader.find() != null) {
        Registration.installSilently();
      }
    } catch (LinkageError dropped) {
      // Log4j must start in an assembled jar that has lost our classes. FerroblasLink reports that.
    }
  }
}
