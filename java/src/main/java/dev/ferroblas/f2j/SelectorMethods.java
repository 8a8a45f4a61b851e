package dev.ferroblas.f2j;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds the method that a caller means by the object that it passes as a selection callback. */
final class SelectorMethods {
  private final String routine;
  private final int arity;
  private final boolean single;

  SelectorMethods(String routine, int arity, boolean single) {
    this.routine = routine;
    this.arity = arity;
    this.single = single;
  }

  Method find(Object select) {
    if (select == null) {
      throw new IllegalArgumentException(routine + ": select is null, but sorting was asked for");
    }
    Class<?> type = select.getClass();
    List<Method> found = new ArrayList<>();
    for (Class<?> c = type; c != Object.class && found.isEmpty(); c = c.getSuperclass()) {
      found = matching(Arrays.asList(c.getDeclaredMethods()), this::suitable);
    }
    if (found.isEmpty()) {
      found = matching(Arrays.asList(type.getMethods()), m -> m.isDefault() && suitable(m));
    }
    Class<?> real = single ? float.class : double.class;
    found = preferring(found, m -> Modifier.isPublic(m.getModifiers()));
    found = preferring(found, m -> m.getParameterTypes()[0] == real);
    // F2J takes the first declared method if it is static, so such a class works there today.
    found =
        preferring(
            found,
            m ->
                Modifier.isStatic(m.getModifiers())
                    && m.equals(m.getDeclaringClass().getDeclaredMethods()[0]));
    if (found.size() != 1) {
      throw new IllegalArgumentException(
          routine
              + ": select must have one method that takes "
              + arity
              + " "
              + real
              + "s and returns a boolean, but "
              + type.getName()
              + " has "
              + (found.isEmpty() ? "none" : found));
    }
    return accessible(found.get(0), type);
  }

  private boolean suitable(Method method) {
    Class<?> result = method.getReturnType();
    return !method.isSynthetic()
        && method.getParameterCount() == arity
        && (result == boolean.class || result.isAssignableFrom(Boolean.class))
        && Arrays.stream(method.getParameterTypes()).allMatch(this::takesReal);
  }

  private boolean takesReal(Class<?> type) {
    return type == double.class
        || type.isAssignableFrom(Double.class)
        || (single && (type == float.class || type == Float.class));
  }

  /** A class in a module that is not open to us can still be called through its interface. */
  private Method accessible(Method method, Class<?> type) {
    try {
      method.setAccessible(true);
      return method;
    } catch (RuntimeException closed) {
      for (Class<?> implemented : type.getInterfaces()) {
        for (Method declared : implemented.getMethods()) {
          if (declared.getName().equals(method.getName()) && suitable(declared)) {
            return declared;
          }
        }
      }
      throw new IllegalArgumentException(routine + ": select cannot be called: " + method, closed);
    }
  }

  private static List<Method> preferring(List<Method> methods, Predicate<Method> better) {
    List<Method> preferred = matching(methods, better);
    return preferred.isEmpty() ? methods : preferred;
  }

  private static List<Method> matching(List<Method> methods, Predicate<Method> wanted) {
    return methods.stream().filter(wanted).collect(Collectors.toList());
  }
}
