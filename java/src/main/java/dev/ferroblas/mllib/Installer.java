package dev.ferroblas.mllib;

import dev.ferroblas.bytecode.HookLink;
import dev.ferroblas.log.Log;
import dev.ferroblas.status.Part;
import java.io.IOException;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Defines MLlib's classes with their hooks, ahead of Spark. */
final class Installer {
  static final String REGISTER =
      "set spark.plugins=dev.ferroblas.spark.FerroblasPlugin, or put our jar in Spark's jars/"
          + " directory";

  private final ClassLoader spark;
  private final ProtectionDomain domain;
  private final Method lockOf = opened("getClassLoadingLock", String.class);
  private final Method findLoaded = opened("findLoadedClass", String.class);
  private final Method define =
      opened(
          "defineClass", String.class, byte[].class, int.class, int.class, ProtectionDomain.class);

  /** Takes a class from MLlib's jar that has no hooks. */
  Installer(Class<?> neighbour) throws NoSuchMethodException {
    spark = neighbour.getClassLoader();
    domain = neighbour.getProtectionDomain();
  }

  void install() throws IOException, ReflectiveOperationException {
    SparkCode code = new SparkCode(spark);
    MethodType request =
        MethodType.methodType(CallSite.class, MethodType.class, String.class, MethodHandle.class);
    MethodHandle linker = MethodHandles.lookup().findStatic(Linker.class, "link", request);
    Class<?> link = defineFirst(HookLink.NAME, HookLink.classFile());
    if (link == null) {
      return; // Another copy of ferroblas serves this Spark.
    }
    link.getField(HookLink.FIELD).set(null, linker);
    List<String> left = new ArrayList<>();
    for (Replacement replacement : Replacement.ALL) {
      Part outcome = install(replacement, code);
      ServedLoops.note(outcome);
      // Only a loop that this Spark does not have comes with no remedy.
      if (outcome.remedy() != null) {
        left.add(replacement.estimators + " (" + outcome.state() + "; " + outcome.remedy() + ")");
      }
    }
    if (!left.isEmpty()) {
      Log.warnWhenLogging("MLlib keeps its own, slower loops in " + String.join("; ", left));
    }
  }

  /** Installs class by class: an edited class works whether or not the others could be edited. */
  private Part install(Replacement replacement, SparkCode code)
      throws ReflectiveOperationException {
    String name = replacement.name;
    String upgrade = "use a ferroblas that is newer than this Spark";
    try {
      String fingerprint = code.fingerprint(replacement);
      if (code.absentIn(fingerprint) != null) {
        return Part.unserved(name, "this Spark does not have the loop", null);
      }
      if (code.testedIn(fingerprint) == null) {
        return Part.unserved(name, "this Spark's code is not one that we have tested", upgrade);
      }
      Part outcome = Part.served(name, "ready");
      for (Map.Entry<String, byte[]> type : code.edit(replacement).entrySet()) {
        if (defineFirst(type.getKey(), type.getValue()) == null) {
          outcome =
              Part.unserved(
                  name, "it was loaded before ferroblas", "put our jar in Spark's jars/ directory");
        }
      }
      return outcome;
    } catch (IOException | IllegalArgumentException | IllegalStateException unreadable) {
      return Part.unserved(name, unreadable.toString(), upgrade);
    }
  }

  /**
   * Null if the class is loaded already. Holds the loading lock, or Spark's own thread could fail
   * with a duplicate definition.
   */
  private Class<?> defineFirst(String name, byte[] bytes) throws ReflectiveOperationException {
    synchronized (lockOf.invoke(spark, name)) {
      if (findLoaded.invoke(spark, name) != null) {
        return null;
      }
      return (Class<?>) define.invoke(spark, name, bytes, 0, bytes.length, domain);
    }
  }

  private static Method opened(String name, Class<?>... parameters) throws NoSuchMethodException {
    Method method = ClassLoader.class.getDeclaredMethod(name, parameters);
    method.setAccessible(true);
    return method;
  }
}
