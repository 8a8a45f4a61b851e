package dev.ferroblas.register;

import dev.ferroblas.config.Requested;
import java.io.IOException;
import java.util.logging.LogManager;

/**
 * Registers with netlib-java ({@code com.github.fommil.netlib}), which takes the first class that
 * it can construct from a list in a system property.
 */
public final class NetlibJava {
  private NetlibJava() {}

  /**
   * Called by our adapters' constructors, so that netlib-java moves on to the next class.
   *
   * @throws IllegalStateException if the backend is {@code off}, or must be for want of a class
   */
  public static void refuseIfOff() {
    if (Requested.off()) {
      throw new IllegalStateException("ferroblas.backend is off");
    }
    if (!JarContents.confirmPresent()) {
      throw new IllegalStateException("a part of ferroblas is missing");
    }
  }

  /** Puts us at the head of the list, unless the user has named something else. */
  static void register(Api api, Class<?> type) throws IOException, ReflectiveOperationException {
    String listed = System.getProperty(api.typeName(), api.adapterName() + "," + stockList(api));
    if (!namesUs(api, listed)) {
      return;
    }
    if (!seesAdapter(type.getClassLoader())) {
      ClassInjector.injectLink(api, type);
      ClassInjector.inject(bridgeName(api), type);
      listed = listed.replace(api.adapterName(), bridgeName(api));
    }
    System.setProperty(api.typeName(), listed);
  }

  /** Whether netlib-java read its list before we were on it. Starts {@code java.util.logging}. */
  static boolean choseBeforeUs(Api api, Class<?> type) throws ReflectiveOperationException {
    // Java cannot ask whether a class is initialised, and getInstance() would initialise it. But
    // the first thing that its initialiser does is to create a logger of the same name.
    if (LogManager.getLogManager().getLogger(api.typeName()) == null
        || !namesUs(api, System.getProperty(api.typeName(), ""))) {
      return false;
    }
    return !namesUs(api, type.getMethod("getInstance").invoke(null).getClass().getName());
  }

  /** Whether the list starts with a class of ours that this copy of netlib-java can use. */
  static boolean listsUsFirst(Api api, Class<?> type) {
    String listed = System.getProperty(api.typeName(), "");
    try {
      Class<?> first =
          namesUs(api, listed)
              ? Loaders.find(listed.split(",")[0].trim(), type.getClassLoader())
              : null;
      return first != null && type.isAssignableFrom(first);
    } catch (LinkageError forAnotherCopy) {
      return false;
    }
  }

  static boolean namesUs(Api api, String list) {
    return list.startsWith(api.adapterName()) || list.startsWith(bridgeName(api));
  }

  /** Whether netlib-java's own {@code Class.forName} finds an adapter that fits it. */
  private static boolean seesAdapter(ClassLoader netlib) {
    Class<?> seen = Loaders.find(Loaders.class.getName(), netlib);
    return seen != null && seen.getClassLoader() == Loaders.serving(netlib);
  }

  /** A generated subclass in netlib-java's own package that forwards every call to our adapter. */
  private static String bridgeName(Api api) {
    return api.packageName() + ".Ferroblas" + api.library;
  }

  /** What netlib-java tries when the property is unset. */
  private static String stockList(Api api) {
    return String.format(
        "%1$s.NativeSystem%2$s,%1$s.NativeRef%2$s,%1$s.F2j%2$s", api.packageName(), api.library);
  }
}
