package dev.ferroblas.register;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.security.ProtectionDomain;
import java.util.function.Function;

/** Defines our classes in netlib's own loader and package, before netlib asks for its own. */
final class Planter {
  /** Every planted class has a field whose name starts so; none of netlib's has. */
  private static final String MARK = "ferroblas";

  private static final String CHOOSER_FIELD = "ferroblasChooser";

  private Planter() {}

  /**
   * Makes {@code name} mean our class in the loader of {@code neighbour}, a class of its package.
   *
   * @return false if that loader has already loaded netlib's class of that name
   */
  static boolean plant(String name, Class<?> neighbour)
      throws IOException, ReflectiveOperationException {
    try {
      connect(define(name, ClassFiles.planted(name), neighbour));
      return true;
    } catch (InvocationTargetException e) {
      if (!isDuplicate(e)) {
        throw e;
      }
      return isOurs(Class.forName(name, false, neighbour.getClassLoader()));
    }
  }

  /** A second definition of a name is exactly a LinkageError; its subclasses mean other faults. */
  static boolean isDuplicate(InvocationTargetException failure) {
    return failure.getCause().getClass() == LinkageError.class;
  }

  private static Class<?> define(String name, byte[] code, Class<?> neighbour)
      throws ReflectiveOperationException {
    if (JavaVersion.MAJOR == 8) {
      ProtectionDomain domain = neighbour.getProtectionDomain();
      return (Class<?>)
          defineClassMethod()
              .invoke(neighbour.getClassLoader(), name, code, 0, code.length, domain);
    }
    Object lookup =
        MethodHandles.class
            .getMethod("privateLookupIn", Class.class, MethodHandles.Lookup.class)
            .invoke(null, neighbour, MethodHandles.lookup());
    return (Class<?>)
        MethodHandles.Lookup.class.getMethod("defineClass", byte[].class).invoke(lookup, code);
  }

  /** {@code ClassLoader.defineClass}; after Java 8, only for a module that an agent has let in. */
  static Method defineClassMethod() throws NoSuchMethodException {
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

  /** Hands over the way back to us: under {@code --jars}, netlib's loader cannot see our jar. */
  private static void connect(Class<?> planted) throws IllegalAccessException {
    for (Field field : planted.getDeclaredFields()) {
      if (field.getName().equals(CHOOSER_FIELD)) {
        Function<Class<?>, Object> chooser = Instances::choose;
        field.setAccessible(true);
        field.set(null, chooser);
      }
    }
  }

  private static boolean isOurs(Class<?> loaded) {
    for (Field field : loaded.getDeclaredFields()) {
      if (field.getName().startsWith(MARK)) {
        return true;
      }
    }
    return false;
  }
}
