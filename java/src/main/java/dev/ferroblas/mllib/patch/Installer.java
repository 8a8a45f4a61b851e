package dev.ferroblas.mllib.patch;

import dev.ferroblas.bytecode.DefineClass;
import dev.ferroblas.bytecode.Hook;
import dev.ferroblas.bytecode.HookEditor;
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
import java.util.List;
import java.util.Set;

/**
 * Defines MLlib's classes with their hooks, ahead of Spark. Every Spark JVM pays for this, so it
 * does no more: a hook changes nothing until {@link Linker} has found the code to be tested.
 */
final class Installer {
  static final String REGISTER =
      "set spark.plugins=dev.ferroblas.spark.FerroblasPlugin, or put our jar in Spark's jars/"
          + " directory";

  private static final String BE_EARLIER =
      "put our jar in Spark's jars/ directory, and write any AOT cache with this ferroblas on";

  private final Catalogue catalogue = Catalogue.ours();
  private final ClassLoader spark;
  private final ProtectionDomain domain;
  private final SparkCode code;
  private final Method define = DefineClass.method();
  private final Method lockOf =
      ClassLoader.class.getDeclaredMethod("getClassLoadingLock", String.class);

  /** Takes a class from MLlib's jar that has no hooks. */
  Installer(Class<?> neighbour) throws NoSuchMethodException {
    spark = neighbour.getClassLoader();
    domain = neighbour.getProtectionDomain();
    code = new SparkCode(spark);
    lockOf.setAccessible(true);
  }

  /** Installs class by class: an edited class works whether or not the others could be edited. */
  void install() throws IOException, ReflectiveOperationException {
    if (!defineLink()) {
      return; // Another copy of ferroblas serves this Spark.
    }
    Set<Hook> placed = new HashSet<>();
    List<String> loadedEarlier = new ArrayList<>();
    for (String type : catalogue.hooksByClass.keySet()) {
      HookEditor editor = code.edit(catalogue, type);
      if (editor != null && !editor.placed.isEmpty()) {
        placed.addAll(editor.placed.keySet());
        if (defineFirst(type.replace('/', '.'), editor.classFile(), domain) == null) {
          loadedEarlier.add(type);
        }
      }
    }
    // Only now, since reflection on one class loads others.
    warnOfLate(loadedEarlier);
    warnOfMisfits(placed);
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
    ServedLoops.noteInstalling(code);
    holder.getField(HookLink.FIELD).set(null, linker);
    defineFirst(catalogue.link.gate, catalogue.link.gateFile(), null);
    return true;
  }

  /** Untested code is otherwise reported when a job reaches a hook, but here none may be left. */
  private void warnOfMisfits(Set<Hook> placed) throws IOException {
    for (Replacement replacement : catalogue.replacements) {
      for (Hook hook : replacement.hooks) {
        if (!hook.isOptional && !placed.contains(hook) && code.has(replacement)) {
          String warning = ServedLoops.eligibility().warningOfUntested();
          if (warning != null) {
            Log.warnWhenLogging(warning);
          }
          return;
        }
      }
    }
  }

  /**
   * A class that was loaded earlier may have its hooks all the same. An ahead-of-time cache loads
   * its classes before any code runs, in the form that they had when it was written.
   */
  private void warnOfLate(List<String> loadedEarlier) throws ClassNotFoundException {
    Set<String> unhooked = new HashSet<>();
    for (String type : loadedEarlier) {
      if (!catalogue.link.serves(Class.forName(type.replace('/', '.'), false, spark))) {
        unhooked.add(type);
      }
    }
    List<Replacement> late = new ArrayList<>();
    for (Replacement replacement : catalogue.replacements) {
      for (Hook hook : replacement.hooks) {
        if (unhooked.contains(hook.type) && !late.contains(replacement)) {
          late.add(replacement);
          ServedLoops.noteFault(
              Part.unserved(replacement.name, "it was loaded before ferroblas", BE_EARLIER));
        }
      }
    }
    if (!late.isEmpty()) {
      Log.warnWhenLogging(
          Eligibility.keepsItsOwn(late) + ": they were loaded before ferroblas; " + BE_EARLIER);
    }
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
