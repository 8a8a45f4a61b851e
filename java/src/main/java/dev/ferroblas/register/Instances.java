package dev.ferroblas.register;

import dev.ferroblas.config.Requested;
import java.lang.reflect.InvocationTargetException;

/** Makes what a netlib {@code getInstance()} returns. The injected links remember the answer. */
public final class Instances {
  private Instances() {}

  /**
   * Our adapter for {@code type}. Null if netlib's own code must serve: the backend is {@code off},
   * or a part of ferroblas is missing, which gives a warning.
   *
   * @param type one of netlib's types, such as {@code BLAS}, {@code NativeBLAS} or {@code JavaBLAS}
   */
  public static Object adapter(Class<?> type) {
    if (Requested.off() || !JarContents.confirmPresent()) {
      return null;
    }
    Registration.installBeyond(type.getClassLoader());
    try {
      ClassLoader adapters = Loaders.serving(type.getClassLoader());
      return Class.forName(Api.of(type).adapterName(), true, adapters)
          .getConstructor(Class.class)
          .newInstance(type);
    } catch (ReflectiveOperationException | LinkageError e) {
      JarContents.warnOfMissing(e instanceof InvocationTargetException ? e.getCause() : e);
      return null;
    }
  }
}
