package dev.ferroblas.bytecode;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.security.ProtectionDomain;

/** Reaches {@code ClassLoader.defineClass}, to define a class in a loader that is not ours. */
public final class DefineClass {
  private DefineClass() {}

  /** After Java 8, only for a module to which {@code java.lang} is open. */
  public static Method method() throws NoSuchMethodException {
    Method defineClass =
        ClassLoader.class.getDeclaredMethod(
            "defineClass",
            String.class,
            byte[].class,
            int.class,
            int.class,
            ProtectionDomain.class);
    defineClass.setAccessible(true);
    return defineClass;
  }

  /** A second definition of a name is exactly a LinkageError; its subclasses mean other faults. */
  public static boolean isDuplicate(InvocationTargetException failure) {
    return failure.getCause().getClass() == LinkageError.class;
  }
}
