package dev.ferroblas.register;

import dev.ferroblas.environment.JavaVersion;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Finds a class on the calling thread's stack, whichever loader it is from. */
final class Callers {
  private Callers() {}

  static Class<?> named(String name) throws ReflectiveOperationException {
    for (Class<?> caller : JavaVersion.MAJOR == 8 ? Java8Stack.classes() : walkStack()) {
      if (caller.getName().equals(name)) {
        return caller;
      }
    }
    throw new ClassNotFoundException(name + " is not among the callers");
  }

  private static List<Class<?>> walkStack() throws ReflectiveOperationException {
    Class<?> walker = Class.forName("java.lang.StackWalker");
    Class<?> option = Class.forName("java.lang.StackWalker$Option");
    Method classOf =
        Class.forName("java.lang.StackWalker$StackFrame").getMethod("getDeclaringClass");
    Object withClasses =
        walker
            .getMethod("getInstance", option)
            .invoke(null, option.getField("RETAIN_CLASS_REFERENCE").get(null));
    List<Object> frames = new ArrayList<>();
    walker.getMethod("forEach", Consumer.class).invoke(withClasses, (Consumer<Object>) frames::add);
    List<Class<?>> classes = new ArrayList<>();
    for (Object frame : frames) {
      classes.add((Class<?>) classOf.invoke(frame));
    }
    return classes;
  }

  /** Java 8's only public view of the stack's classes. It is never installed. */
  private static final class Java8Stack extends SecurityManager {
    static List<Class<?>> classes() {
      Class<?>[] stack = new Java8Stack().getClassContext();
      return Arrays.asList(stack);
    }
  }
}
