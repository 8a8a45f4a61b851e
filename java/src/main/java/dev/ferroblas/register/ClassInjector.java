package dev.ferroblas.register;

import dev.ferroblas.bytecode.DefineClass;
import dev.ferroblas.environment.JavaVersion;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.security.ProtectionDomain;

/** Defines our classes in netlib's own loader and package, before netlib asks for its own. */
final class ClassInjector {
  /** Every injected builder has a field whose name starts so; none of netlib's has. */
  static final String MARK = "ferroblas";

  private ClassInjector() {}

  /** Injects the classes that lead from the package of {@code type} to this or a visible copy. */
  static void injectLink(Api api, Class<?> type) throws IOException, ReflectiveOperationException {
    Class<?> link = null;
    for (String name : api.linkNames()) {
      link = inject(name, type);
    }
    // Under Spark's --jars, netlib's loader cannot see our jar.
    if (Loaders.find(Instances.class.getName(), type.getClassLoader()) == null) {
      Lender.offerTo(link);
    }
  }

  /**
   * Defines our class {@code name} in the loader of {@code neighbour}, a class of its package.
   *
   * @return what the name now means there: netlib's class, if the loader had loaded that already
   */
  static Class<?> inject(String name, Class<?> neighbour)
      throws IOException, ReflectiveOperationException {
    try {
      return define(name, ClassFiles.injected(name), neighbour);
    } catch (InvocationTargetException e) {
      if (!DefineClass.isDuplicate(e)) {
        throw e;
      }
      return Class.forName(name, false, neighbour.getClassLoader());
    }
  }

  private static Class<?> define(String name, byte[] code, Class<?> neighbour)
      throws ReflectiveOperationException {
    if (JavaVersion.MAJOR == 8) {
      ProtectionDomain domain = neighbour.getProtectionDomain();
      return (Class<?>)
          DefineClass.method()
              .invoke(neighbour.getClassLoader(), name, code, 0, code.length, domain);
    }
    Object lookup =
        MethodHandles.class
            .getMethod("privateLookupIn", Class.class, MethodHandles.Lookup.class)
            .invoke(null, neighbour, MethodHandles.lookup());
    return (Class<?>)
        MethodHandles.Lookup.class.getMethod("defineClass", byte[].class).invoke(lookup, code);
  }

  static boolean isOurs(Class<?> builder) {
    for (Field field : builder.getDeclaredFields()) {
      if (field.getName().startsWith(MARK)) {
        return true;
      }
    }
    return false;
  }
}
