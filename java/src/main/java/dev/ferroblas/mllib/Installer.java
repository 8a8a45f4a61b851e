package dev.ferroblas.mllib;

import dev.ferroblas.bytecode.DefineClass;
import dev.ferroblas.bytecode.Hook;
import dev.ferroblas.bytecode.HookLink;
import dev.ferroblas.log.Log;
import dev.ferroblas.status.Part;
import java.io.IOException;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Defines MLlib's classes with their hooks, ahead of Spark. */
final class Installer {
  static final String REGISTER =
      "set spark.plugins=dev.ferroblas.spark.FerroblasPlugin, or put our jar in Spark's jars/"
          + " directory";

  private final ClassLoader spark;
  private final ProtectionDomain domain;
  private final SparkCode code;
  private final Method define = DefineClass.method();
  private final Method lockOf =
      ClassLoader.class.getDeclaredMethod("getClassLoadingLock", String.class);

  /** The classes that Spark's loader had before we could define them. */
  private final Set<String> loadedEarlier = new HashSet<>();

  /** Takes a class from MLlib's jar that has no hooks. */
  Installer(Class<?> neighbour) throws IOException, NoSuchMethodException {
    spark = neighbour.getClassLoader();
    domain = neighbour.getProtectionDomain();
    code = new SparkCode(spark);
    lockOf.setAccessible(true);
  }

  void install() throws ReflectiveOperationException {
    if (!defineLink()) {
      return; // Another copy of ferroblas serves this Spark.
    }
    Map<Replacement, Part> outcomes = new LinkedHashMap<>();
    for (Replacement replacement : Replacement.ALL) {
      outcomes.put(replacement, install(replacement));
    }
    List<String> left = new ArrayList<>();
    for (Replacement replacement : Replacement.ALL) {
      // Only now, since reflection on one class loads others.
      Part outcome = lacksHooks(replacement) ? tooLate(replacement) : outcomes.get(replacement);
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

  /**
   * False if there is a link already. Its classes get no code source, which keeps them out of class
   * data sharing archives: they would come back without the linker.
   */
  private boolean defineLink() throws ReflectiveOperationException {
    MethodType request =
        MethodType.methodType(CallSite.class, MethodType.class, String.class, MethodHandle.class);
    MethodHandle linker = MethodHandles.lookup().findStatic(Linker.class, "link", request);
    Class<?> holder = defineFirst(HookLink.HOLDER, HookLink.holderFile(), null);
    if (holder == null) {
      return false;
    }
    holder.getField(HookLink.FIELD).set(null, linker);
    defineFirst(code.link.gate, code.link.gateFile(), null);
    return true;
  }

  /** Installs class by class: an edited class works whether or not the others could be edited. */
  private Part install(Replacement replacement) throws ReflectiveOperationException {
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
      for (Map.Entry<String, byte[]> type : code.edit(replacement).entrySet()) {
        if (defineFirst(type.getKey(), type.getValue(), domain) == null) {
          loadedEarlier.add(type.getKey());
        }
      }
      return Part.served(name, "ready");
    } catch (IOException | IllegalArgumentException | IllegalStateException unreadable) {
      return Part.unserved(name, unreadable.toString(), upgrade);
    }
  }

  /**
   * A class that was loaded earlier may have its hooks all the same. An ahead-of-time cache loads
   * its classes before any code runs, in the form that they had when it was written.
   */
  private boolean lacksHooks(Replacement replacement) throws ClassNotFoundException {
    for (Map.Entry<String, List<Hook>> type : replacement.hooks.entrySet()) {
      String name = type.getKey().replace('/', '.');
      if (loadedEarlier.contains(name)
          && !code.link.serves(Class.forName(name, false, spark), type.getValue())) {
        return true;
      }
    }
    return false;
  }

  private static Part tooLate(Replacement replacement) {
    return Part.unserved(
        replacement.name,
        "it was loaded before ferroblas",
        "put our jar in Spark's jars/ directory, and write any AOT cache with this ferroblas on");
  }

  /**
   * Null if the class is loaded already. Holds the loading lock, or Spark's own thread could fail
   * with a duplicate definition. Does not ask {@code findLoadedClass}, which would itself load the
   * class if a class data sharing archive has it.
   */
  private Class<?> defineFirst(String name, byte[] bytes, ProtectionDomain origin)
      throws ReflectiveOperationException {
    synchronized (lockOf.invoke(spark, name)) {
      try {
        return (Class<?>) define.invoke(spark, name, bytes, 0, bytes.length, origin);
      } catch (InvocationTargetException e) {
        if (!DefineClass.isDuplicate(e)) {
          throw e;
        }
        return null;
      }
    }
  }
}
