package dev.ferroblas.register;

import dev.ferroblas.config.Requested;
import dev.ferroblas.log.Log;
import dev.ferroblas.mllib.patch.Mllib;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Registers ferroblas with every netlib API in sight. Doing so again is harmless. */
public final class Registration {
  static final String REGISTER_EARLIER =
      "register before the first linear algebra: in Spark, set"
          + " spark.plugins=dev.ferroblas.spark.FerroblasPlugin, or for Spark's own netlib copy the"
          + " jar into jars/; elsewhere, start Java with -javaagent:ferroblas.jar or call"
          + " Ferroblas.install() first; and write any AOT cache with ferroblas registered";

  private final Set<Class<?>> types = new LinkedHashSet<>();
  private final Set<String> tooLate = new LinkedHashSet<>();
  private final Map<Api, Throwable> failures = new LinkedHashMap<>();

  private Registration() {}

  /**
   * Registers with the netlib that ferroblas, the calling thread and each of {@code hosts} can see.
   * Where that fails it warns once, with the remedy, and netlib goes on as before.
   *
   * @throws IllegalStateException in place of going on, if the settings are strict
   */
  public static void install(ClassLoader... hosts) {
    Registration registration = register(hosts);
    registration.findEarlierChoices();
    registration.report();
    registration.insistIfStrict();
  }

  /**
   * The same for a netlib that the calling thread sees and {@code served} does not. Spark's
   * start-up registers us before it has an application, which may bring one.
   */
  static void installBeyond(ClassLoader served) {
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    if (context == null || context == served) {
      return;
    }
    Registration registration = new Registration();
    Set<Class<?>> known = Api.typesFrom(served);
    for (Class<?> type : Api.typesFrom(context)) {
      if (!known.contains(type)) {
        registration.tryToRegisterWith(type);
      }
    }
    registration.findEarlierChoices();
    registration.report();
    registration.insistIfStrict();
  }

  /** As {@link #install}, but before {@code main}, where starting a logging system does harm. */
  static void installAtStartup() {
    register().report();
  }

  /** As {@link #install}, but inside another library's start-up: never logs and never throws. */
  public static void installSilently() {
    try {
      register();
    } catch (Throwable ignored) {
      // Log4j must start whatever happens to us. install() meets and reports the fault.
    }
  }

  private static Registration register(ClassLoader... hosts) {
    Registration registration = new Registration();
    for (Class<?> type : Api.typesInSight(hosts)) {
      registration.tryToRegisterWith(type);
    }
    try {
      Mllib.startInstalling();
    } catch (LinkageError missing) {
      Log.warnWhenLogging(
          "MLlib keeps its own loops, as a part of ferroblas is missing: " + missing);
    }
    return registration;
  }

  private void tryToRegisterWith(Class<?> type) {
    types.add(type);
    try {
      registerWith(Api.of(type), type);
    } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
      failures.put(Api.of(type), e);
    }
  }

  private void registerWith(Api api, Class<?> type)
      throws IOException, ReflectiveOperationException {
    if (api.generation == Api.Generation.NETLIB_JAVA) {
      NetlibJava.register(api, type);
      return;
    }
    ClassInjector.injectLink(api, type);
    for (String builder : api.builderNames()) {
      if (!ClassInjector.isOurs(ClassInjector.inject(builder, type))) {
        tooLate.add(api.typeName());
        break;
      }
    }
    ClassInjector.inject(api.markName(), type);
  }

  private void findEarlierChoices() {
    for (Class<?> type : types) {
      Api api = Api.of(type);
      try {
        if (api.generation == Api.Generation.NETLIB_JAVA && NetlibJava.choseBeforeUs(api, type)) {
          tooLate.add(api.typeName());
        }
      } catch (ReflectiveOperationException | LinkageError e) {
        failures.put(api, e);
      }
    }
  }

  static void warnOfFailure(Api api, Throwable fault) {
    Throwable cause = fault instanceof InvocationTargetException ? fault.getCause() : fault;
    String message = "cannot register with " + api.typeName() + ": " + cause;
    Log.warnOnce(message, message);
  }

  private void report() {
    failures.forEach(Registration::warnOfFailure);
    if (!tooLate.isEmpty() && !Requested.off()) {
      Log.warnOnce(
          "registered too late",
          "netlib was initialised before ferroblas, so these keep their own implementation: "
              + String.join(", ", tooLate)
              + ". Remedy: "
              + REGISTER_EARLIER
              + ".");
    }
  }

  private void insistIfStrict() {
    Set<String> unserved = new LinkedHashSet<>(tooLate);
    failures.keySet().forEach(api -> unserved.add(api.typeName()));
    if (!unserved.isEmpty() && Requested.strict() && !Requested.off()) {
      throw new IllegalStateException(
          "ferroblas cannot serve "
              + String.join(", ", unserved)
              + ", and ferroblas.strict forbids a fallback. Remedy: "
              + REGISTER_EARLIER);
    }
  }
}
