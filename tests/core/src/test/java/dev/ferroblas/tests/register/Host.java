package dev.ferroblas.tests.register;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/**
 * A program that starts Log4j or Hadoop in a class loader of its own, and prints what that makes of
 * its settings. Its arguments are a {@link Layout}, the loader's class path and, for Hadoop, the
 * addresses of credential providers.
 */
final class Host {
  static final String PREFIX = "host: ";

  /** How the host's loader is arranged. */
  enum Layout {
    CHILD,
    /** The thread's context loader is still the parent. */
    CHILD_OUT_OF_CONTEXT,
    /** As in an assembled jar that kept only the first service file of each name. */
    FIRST_SERVICE_FILE
  }

  private Host() {}

  public static void main(String[] args) throws Exception {
    Layout layout = Layout.valueOf(args[0]);
    ClassLoader loader =
        new URLClassLoader(Choices.urls(args[1])) {
          @Override
          public Enumeration<URL> findResources(String name) throws IOException {
            List<URL> found = Collections.list(super.findResources(name));
            boolean merged = layout == Layout.FIRST_SERVICE_FILE && name.contains("/services/");
            return Collections.enumeration(
                merged && !found.isEmpty() ? found.subList(0, 1) : found);
          }
        };
    if (layout != Layout.CHILD_OUT_OF_CONTEXT) {
      Thread.currentThread().setContextClassLoader(loader);
    }
    if (args.length == 2) {
      startLog4j(loader);
    }
    for (int i = 2; i < args.length; i++) {
      System.out.println(PREFIX + password(loader, args[i]));
    }
    if (loader.getResource("dev/ludovic/netlib/blas/BLAS.class") != null) {
      Class<?> blas = loader.loadClass("dev.ludovic.netlib.blas.BLAS");
      System.out.println(PREFIX + blas.getMethod("getInstance").invoke(null).getClass().getName());
    }
  }

  private static void startLog4j(ClassLoader loader) throws ReflectiveOperationException {
    Object root =
        loader
            .loadClass("org.apache.logging.log4j.LogManager")
            .getMethod("getRootLogger")
            .invoke(null);
    System.out.println(PREFIX + root.getClass().getMethod("getLevel").invoke(root));
    Class<?> constants = loader.loadClass("org.apache.logging.log4j.core.util.Constants");
    System.out.println(PREFIX + constants.getField("MAX_REUSABLE_MESSAGE_SIZE").get(null));
  }

  private static String password(ClassLoader loader, String provider)
      throws ReflectiveOperationException {
    Class<?> type = loader.loadClass("org.apache.hadoop.conf.Configuration");
    Object configuration = type.getConstructor(boolean.class).newInstance(false);
    type.getMethod("set", String.class, String.class)
        .invoke(configuration, "hadoop.security.credential.provider.path", provider);
    try {
      Object password = type.getMethod("getPassword", String.class).invoke(configuration, "key");
      return password == null ? "none" : new String((char[]) password);
    } catch (InvocationTargetException e) {
      return String.valueOf(e.getCause().getCause());
    }
  }
}
