package dev.ferroblas.register;

import dev.ferroblas.bytecode.Delegate;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Finds what netlib would have chosen without us, for an adapter whose caller bypasses us. */
public final class StockNetlib {
  private StockNetlib() {}

  /**
   * @param asked the type whose {@code getInstance()} the caller used, such as {@code JavaBLAS}
   */
  public static Object instance(Class<?> asked) {
    Api api = Api.of(asked);
    Class<?> general = api.typeIn(asked.getClassLoader());
    try {
      try {
        return choose(api, asked);
      } catch (InvocationTargetException noNativeLibrary) {
        // Spark catches the same failure, and goes on in Java.
        return choose(api, general);
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("netlib has no usable " + api.library + " of its own", e);
    }
  }

  /** The same instance, in the guise of the class that our adapters of netlib 2 and 3 share. */
  public static <T> T behind(Class<T> methods, Class<?> asked) {
    return Delegate.of(methods, Api.of(asked).typeIn(asked.getClassLoader()), instance(asked));
  }

  private static Object choose(Api api, Class<?> type) throws ReflectiveOperationException {
    Class<?> stock = Class.forName(api.packageName() + ".FerroblasStock");
    Constructor<?> create = stock.getDeclaredConstructor(Class.class);
    Method instance = stock.getDeclaredMethod("instance");
    create.setAccessible(true);
    instance.setAccessible(true);
    return instance.invoke(create.newInstance(type));
  }
}
