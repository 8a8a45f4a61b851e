package dev.ferroblas.register;

import dev.ferroblas.config.Settings;
import dev.ferroblas.log.Log;
import dev.ferroblas.mllib.Mllib;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Registers ferroblas with every netlib API in sight. Doing so again is harmless. */
public final class Registration {
  private final Set<Class<?>> types = new LinkedHashSet<>();
  private final Set<String> tooLate = new LinkedHashSet<>();
  private final Map<Api, Throwable> failures = new LinkedHashMap<>();

  private Registration() {}

  /**
   * Registers with the netlib that ferroblas, the calling thread and each of {@code hosts} can see.
   * Where that fails it warns once, with the remedy, and netlib goes on as before.
   */
  public static void install(ClassLoader... hosts) {
    Registration registration = register(hosts);
    registration.findEarlierChoices();
    registration.report();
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
      // Log4j and Hadoop must start whatever happens to us. install() meets and reports the fault.
    }
  }

  private static Registration register(ClassLoader... hosts) {
    Registration registration = new Registration();
    Set<ClassLoader> seen = new HashSet<>();
    for (ClassLoader host : hosts) {
      registration.registerFrom(host, seen);
    }
    registration.registerFrom(Loaders.ours(), seen);
    registration.registerFrom(Thread.currentThread().getContextClassLoader(), seen);
    try {
      Mllib.startInstalling();
    } catch (LinkageError missing) {
      Log.warnWhenLogging(
          "MLlib keeps its own loops, as a part of ferroblas is missing: " + missing);
    }
    return registration;
  }

  /** Visits the ancestors too: a loader that looks in its own jars first hides their netlib. */
  private void registerFrom(ClassLoader loader, Set<ClassLoader> seen) {
    if (loader == null || !seen.add(loader)) {
      return;
    }
    registerFrom(loader.getParent(), seen);
    for (Api api : Api.ALL) {
      try {
        Class<?> type = api.typeIn(loader);
        if (type != null && types.add(type)) {
          registerWith(api, type);
        }
      } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
        failures.put(api, e);
      }
    }
  }

  private void registerWith(Api api, Class<?> type)
      throws IOException, ReflectiveOperationException {
    if (api.generation == Api.Generation.NETLIB_JAVA) {
      NetlibJava.register(api, type);
      return;
    }
    Planter.plantLink(api, type);
    for (String builder : api.builderNames()) {
      if (!Planter.isOurs(Planter.plant(builder, type))) {
        tooLate.add(api.typeName());
        return;
      }
    }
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
    if (!tooLate.isEmpty() && !Settings.isOff()) {
      Log.warnOnce(
          "registered too late",
          "netlib was initialised before ferroblas, so these keep their own implementation: "
              + String.join(", ", tooLate)
              + ". Register before the first linear algebra: start Java with"
              + " -javaagent:ferroblas.jar, call Ferroblas.install() earlier, or copy the jar into"
              + " Spark's jars/ directory.");
    }
  }
}
