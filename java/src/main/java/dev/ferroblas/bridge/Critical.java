package dev.ferroblas.bridge;

import dev.ferroblas.layout.Codes;
import dev.ferroblas.log.Log;
import dev.ferroblas.route.TestMode;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.Locale;
import java.util.Optional;

/**
 * The foreign function API's critical downcalls, which from Java 22 on reach a kernel without
 * pinning. Each blocks every collector, so only calls of some microseconds take them.
 *
 * <p>The API is reached by reflection, once for each routine. So any JDK builds this, and it
 * survives in an assembled jar, which would lose a multi-release jar's manifest.
 */
public final class Critical {
  private static final String API = "java.lang.foreign.";

  private static final long PANICKED_BITS = (long) Codes.PANICKED_BITS << 32 | Codes.PANICKED_BITS;

  /** Linking takes milliseconds, which only a routine that is called this often wins back. */
  public static final int LINKED_AFTER = TestMode.CRITICAL ? 0 : 100_000;

  public static final long SHORT_BELOW = 1 << 16;

  /** Within these two, a LAPACK kernel's workspace fits its stack, so it takes no scratch. */
  public static final long LEASING_BELOW = 7000;

  public static final int LARGEST_ORDER = 24;

  private static final double[] NO_DOUBLES = {};
  private static final float[] NO_FLOATS = {};
  private static final int[] NO_INTS = {};

  private Critical() {}

  /** A handle to that entry of our library; or null, with a warning. An array may be null. */
  public static MethodHandle link(String entry, Class<?> result, Class<?>... parameters) {
    try {
      MethodHandle handle = downcall(entry, result, parameters);
      for (int i = 0; i < parameters.length; i++) {
        if (parameters[i].isArray()) {
          handle = MethodHandles.filterArguments(handle, i, segmentOf(parameters[i]));
        }
      }
      Log.debug("short calls now reach " + entry + " by critical downcalls");
      return handle;
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      Log.warnOnce(
          "critical",
          "this JVM's foreign function API cannot be used, so short calls keep to JNI: " + cause);
      return null;
    }
  }

  /** Throws if the kernel panicked. */
  public static int status(int returned) {
    if (returned == Codes.PANICKED) {
      throw panicked();
    }
    return returned;
  }

  /** Throws if the kernel panicked. */
  public static double value(double returned) {
    if (Double.doubleToRawLongBits(returned) == PANICKED_BITS) {
      throw panicked();
    }
    return returned;
  }

  public static boolean isAnswer(int returned) {
    return returned != Codes.PANICKED;
  }

  public static boolean isAnswer(double returned) {
    return !Double.isNaN(returned);
  }

  /** A downcall declares every exception, but can throw only the JVM's own. */
  public static RuntimeException unchecked(Throwable fault) {
    if (fault instanceof Error) {
      throw (Error) fault;
    }
    return new IllegalStateException("ferroblas: a call into native code failed", fault);
  }

  private static IllegalStateException panicked() {
    return new IllegalStateException(
        "ferroblas's native code panicked; standard error has the cause");
  }

  private static MethodHandle downcall(String entry, Class<?> result, Class<?>[] parameters)
      throws ReflectiveOperationException {
    Class<?> lookup = api("SymbolLookup");
    Object symbols = lookup.getMethod("loaderLookup").invoke(null);
    Object address =
        ((Optional<?>) lookup.getMethod("find", String.class).invoke(symbols, entry))
            .orElseThrow(() -> new UnsatisfiedLinkError(entry));
    Object layouts = Array.newInstance(api("MemoryLayout"), parameters.length);
    for (int i = 0; i < parameters.length; i++) {
      Array.set(layouts, i, layoutOf(parameters[i]));
    }
    Object descriptor =
        api("FunctionDescriptor")
            .getMethod("of", api("MemoryLayout"), layouts.getClass())
            .invoke(null, layoutOf(result), layouts);
    Object options = Array.newInstance(api("Linker$Option"), 1);
    Array.set(
        options, 0, api("Linker$Option").getMethod("critical", boolean.class).invoke(null, true));
    Object linker = api("Linker").getMethod("nativeLinker").invoke(null);
    return (MethodHandle)
        api("Linker")
            .getMethod(
                "downcallHandle",
                api("MemorySegment"),
                api("FunctionDescriptor"),
                options.getClass())
            .invoke(linker, address, descriptor, options);
  }

  private static Object layoutOf(Class<?> type) throws ReflectiveOperationException {
    String name = type.isArray() ? "ADDRESS" : "JAVA_" + type.getName().toUpperCase(Locale.ROOT);
    return api("ValueLayout").getField(name).get(null);
  }

  private static MethodHandle segmentOf(Class<?> array) throws ReflectiveOperationException {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    return MethodHandles.filterReturnValue(
        lookup.findStatic(Critical.class, "orEmpty", MethodType.methodType(array, array)),
        lookup.findStatic(
            api("MemorySegment"), "ofArray", MethodType.methodType(api("MemorySegment"), array)));
  }

  private static Class<?> api(String name) throws ClassNotFoundException {
    return Class.forName(API + name);
  }

  private static double[] orEmpty(double[] array) {
    return array == null ? NO_DOUBLES : array;
  }

  private static float[] orEmpty(float[] array) {
    return array == null ? NO_FLOATS : array;
  }

  private static int[] orEmpty(int[] array) {
    return array == null ? NO_INTS : array;
  }
}
