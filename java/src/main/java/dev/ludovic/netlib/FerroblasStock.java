package dev.ludovic.netlib;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Repeats the choice that netlib itself would have made. Like {@link FerroblasLink}, it is repeated
 * in each of netlib's packages and needs no other part of ferroblas.
 */
final class FerroblasStock {
  private final Class<?> type;

  /** "BLAS", "LAPACK" or "ARPACK". */
  private final String library;

  private final boolean netlibJava;
  private final String implementationPackage;

  FerroblasStock(Class<?> type) {
    this.type = type;
    library = type.getSimpleName().replaceFirst("^(Native|Java)", "");
    netlibJava = !type.isInterface();
    implementationPackage =
        netlibJava
            ? "com.github.fommil.netlib"
            : "dev.ludovic.netlib." + library.toLowerCase(Locale.ROOT);
  }

  /** The first implementation that loads. Like netlib, throws if only a native one would do. */
  Object instance() {
    RuntimeException none =
        new IllegalStateException(
            "ferroblas does not serve, and netlib has no usable "
                + type.getSimpleName()
                + " of its own");
    for (String candidate : candidates()) {
      try {
        return instanceOf(implementationPackage + "." + candidate + library);
      } catch (ReflectiveOperationException | LinkageError e) {
        none.addSuppressed(e);
      }
    }
    throw none;
  }

  private List<String> candidates() {
    if (netlibJava) {
      return Arrays.asList("NativeSystem", "NativeRef", "F2j");
    }
    List<String> candidates = new ArrayList<>();
    if (!type.getSimpleName().startsWith("Java") && nativeAllowed()) {
      candidates.add("JNI");
      candidates.add("ForeignLinker"); // only netlib 2's BLAS has it
    }
    if (!type.getSimpleName().startsWith("Native")) {
      addJava(candidates);
    }
    return candidates;
  }

  private void addJava(List<String> candidates) {
    if (!library.equals("BLAS")) {
      candidates.add("F2j");
      return;
    }
    double java = Double.parseDouble(System.getProperty("java.specification.version"));
    if (java >= 16) {
      candidates.add("Vector");
    }
    candidates.add(java >= 11 ? "Java11" : "Java8");
  }

  /** Only the versions of netlib that declare a constant for the property obey it. */
  private boolean nativeAllowed() {
    for (Field constant : type.getFields()) {
      if (constant.getName().startsWith("ALLOW_NATIVE")) {
        String property = implementationPackage + ".allowNative";
        return Boolean.parseBoolean(System.getProperty(property, "true"));
      }
    }
    return true;
  }

  private Object instanceOf(String className) throws ReflectiveOperationException {
    Class<?> implementation = Class.forName(className, true, type.getClassLoader());
    if (netlibJava) {
      return implementation.getConstructor().newInstance();
    }
    Method getInstance = implementation.getDeclaredMethod("getInstance");
    getInstance.setAccessible(true); // netlib 3's implementations are package-private
    return type.cast(getInstance.invoke(null));
  }
}
