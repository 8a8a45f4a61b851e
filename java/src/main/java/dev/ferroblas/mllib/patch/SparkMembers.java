package dev.ferroblas.mllib.patch;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

/**
 * Reads the private members of Spark's classes. For static initialisers: if one is missing, the
 * hooks' class fails to load, and {@link Linker} keeps Spark's code.
 */
public final class SparkMembers {
  private SparkMembers() {}

  public static MethodHandle field(Class<?> owner, String name) {
    try {
      Field field = owner.getDeclaredField(name);
      field.setAccessible(true);
      return MethodHandles.lookup().unreflectGetter(field);
    } catch (ReflectiveOperationException missing) {
      throw new LinkageError(missing.toString(), missing);
    }
  }

  /** A lazy value is reached through its method. */
  public static MethodHandle method(Class<?> owner, String name) {
    try {
      Method method = owner.getDeclaredMethod(name);
      method.setAccessible(true);
      return MethodHandles.lookup().unreflect(method);
    } catch (ReflectiveOperationException missing) {
      throw new LinkageError(missing.toString(), missing);
    }
  }
}
