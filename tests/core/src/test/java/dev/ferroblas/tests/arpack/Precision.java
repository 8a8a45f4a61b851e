package dev.ferroblas.tests.arpack;

import dev.ferroblas.netlib3.FerroARPACK;
import dev.ludovic.netlib.arpack.ARPACK;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.netlib.util.doubleW;
import org.netlib.util.floatW;

/** Lets one test drive ARPACK's float and double routines alike. */
enum Precision {
  S(float.class, 1e-3),
  D(double.class, 1e-10);

  /** The names of the routines that have been called in this JVM. */
  static final Set<String> CALLED = ConcurrentHashMap.newKeySet();

  private static final ARPACK FERROBLAS = new FerroARPACK();
  private static final Map<String, Method> METHODS = new HashMap<>();

  static {
    for (Method method : ARPACK.class.getMethods()) {
      METHODS.put(method.getName() + "/" + method.getParameterCount(), method);
    }
  }

  final double tolerance;
  private final Class<?> real;

  Precision(Class<?> real, double tolerance) {
    this.real = real;
    this.tolerance = tolerance;
  }

  Object zeros(int length) {
    return Array.newInstance(real, length);
  }

  Object array(double... values) {
    Object array = zeros(values.length);
    for (int i = 0; i < values.length; i++) {
      set(array, i, values[i]);
    }
    return array;
  }

  Object holder(double value) {
    return this == S ? new floatW((float) value) : new doubleW(value);
  }

  static double held(Object holder) {
    return holder instanceof floatW ? ((floatW) holder).val : ((doubleW) holder).val;
  }

  void set(Object array, int index, double value) {
    Array.set(array, index, narrow(value));
  }

  static double[] read(Object array, int from, int count) {
    double[] values = new double[count];
    Arrays.setAll(values, i -> Array.getDouble(array, from + i));
    return values;
  }

  /** Calls the routine with this precision's letter before {@code stem}. */
  void call(String stem, Object... arguments) {
    Arrays.setAll(
        arguments,
        i -> arguments[i] instanceof Double ? narrow((Double) arguments[i]) : arguments[i]);
    invoke((this == S ? "s" : "d") + stem, arguments);
  }

  static Object invoke(String routine, Object... arguments) {
    CALLED.add(routine);
    try {
      return METHODS.get(routine + "/" + arguments.length).invoke(FERROBLAS, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof RuntimeException
          ? (RuntimeException) e.getCause()
          : new RuntimeException(e.getCause());
    } catch (IllegalAccessException e) {
      throw new AssertionError(e);
    }
  }

  private Object narrow(double value) {
    return this == S ? (Object) (float) value : (Object) value;
  }
}
