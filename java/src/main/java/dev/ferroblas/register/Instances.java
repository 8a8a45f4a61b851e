package dev.ferroblas.register;

import dev.ferroblas.config.Settings;
import java.lang.reflect.InvocationTargetException;

/** Decides what a netlib {@code getInstance()} returns. The planted classes ask once for each. */
public final class Instances {
  private Instances() {}

  /**
   * Our adapter for {@code type}, or netlib's own choice when the backend is {@code off}.
   *
   * @param type one of netlib's types, such as {@code BLAS}, {@code NativeBLAS} or {@code JavaBLAS}
   */
  public static Object choose(Class<?> type) {
    Api api = Api.of(type);
    // netlib-java makes its own choice, once our adapter's constructor has refused.
    if (api.generation != Api.Generation.NETLIB_JAVA && Settings.isOff()) {
      return new StockChoice(api, type).instance();
    }
    try {
      ClassLoader adapters = Loaders.serving(type.getClassLoader());
      return Class.forName(api.adapterName(), true, adapters).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      throw new IllegalStateException("cannot create " + api.adapterName() + ": " + cause, cause);
    }
  }
}
