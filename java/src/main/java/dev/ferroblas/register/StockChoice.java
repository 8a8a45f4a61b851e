package dev.ferroblas.register;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** Repeats the choice that netlib 2's or 3's own {@code InstanceBuilder} would have made. */
final class StockChoice {
  private final Api api;
  private final Class<?> type;

  StockChoice(Api api, Class<?> type) {
    this.api = api;
    this.type = type;
  }

  /** The first implementation that loads. Like netlib, throws if only a native one would do. */
  Object instance() {
    boolean nativeOnly = type.getSimpleName().startsWith("Native");
    boolean javaOnly = type.getSimpleName().startsWith("Java");
    List<String> candidates = new ArrayList<>();
    if (!javaOnly && nativeAllowed()) {
      addNative(candidates);
    }
    if (!nativeOnly) {
      addJava(candidates);
    }
    RuntimeException none =
        new IllegalStateException(
            "ferroblas is off, and netlib has no usable " + type.getSimpleName() + " of its own");
    for (String candidate : candidates) {
      try {
        return instanceOf(api.implementationPackage() + "." + candidate + api.library);
      } catch (ReflectiveOperationException | LinkageError e) {
        none.addSuppressed(e);
      }
    }
    throw none;
  }

  private void addNative(List<String> candidates) {
    candidates.add("JNI");
    if (api.generation == Api.Generation.NETLIB_2 && api.library.equals("BLAS")) {
      candidates.add("ForeignLinker");
    }
  }

  private void addJava(List<String> candidates) {
    if (!api.library.equals("BLAS")) {
      candidates.add("F2j");
      return;
    }
    if (JavaVersion.MAJOR >= 16) {
      candidates.add("Vector");
    }
    candidates.add(JavaVersion.MAJOR >= 11 ? "Java11" : "Java8");
  }

  /** Only the versions of netlib that declare a constant for the property obey it. */
  private boolean nativeAllowed() {
    for (Field constant : type.getFields()) {
      if (constant.getName().startsWith("ALLOW_NATIVE")) {
        String property = api.implementationPackage() + ".allowNative";
        return Boolean.parseBoolean(System.getProperty(property, "true"));
      }
    }
    return true;
  }

  private Object instanceOf(String className) throws ReflectiveOperationException {
    Method getInstance =
        Class.forName(className, true, type.getClassLoader()).getDeclaredMethod("getInstance");
    getInstance.setAccessible(true); // netlib 3's implementations are package-private
    return getInstance.invoke(null);
  }
}
