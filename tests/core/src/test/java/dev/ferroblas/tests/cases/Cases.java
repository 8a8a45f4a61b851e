package dev.ferroblas.tests.cases;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.ferroblas.tests.ChildJvm;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Runs each public static method of a class as a test, all in one child JVM. */
final class Cases {
  private Cases() {}

  static Stream<DynamicTest> run(Class<?> cases, UnaryOperator<ChildJvm> settings) {
    String output = settings.apply(ChildJvm.of(Cases.class, cases.getName())).attempt().output;
    return methods(cases)
        .map(Method::getName)
        .map(name -> dynamicTest(name, () -> assertTrue(output.contains(passed(name)), output)));
  }

  public static void main(String[] args) throws ReflectiveOperationException {
    for (Method method : methods(Class.forName(args[0])).toArray(Method[]::new)) {
      try {
        method.setAccessible(true);
        method.invoke(null);
        System.out.println(passed(method.getName()));
      } catch (InvocationTargetException failure) {
        failure.getCause().printStackTrace(System.out);
      }
    }
  }

  private static Stream<Method> methods(Class<?> cases) {
    return Arrays.stream(cases.getDeclaredMethods())
        .filter(method -> Modifier.isPublic(method.getModifiers()))
        .sorted(Comparator.comparing(Method::getName));
  }

  private static String passed(String name) {
    return "passed: " + name + ".";
  }
}
