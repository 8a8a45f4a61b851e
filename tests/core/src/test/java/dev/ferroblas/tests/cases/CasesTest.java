package dev.ferroblas.tests.cases;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.ferroblas.tests.ChildJvm;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** Inputs that have broken other JVM BLAS layers, on every kind of backend. */
class CasesTest {
  @TestFactory
  Stream<DynamicNode> arguments() {
    return onEveryBackend(ArgumentCases.class);
  }

  @TestFactory
  Stream<DynamicNode> results() {
    return onEveryBackend(ResultCases.class);
  }

  /** Not with the library forced, since routing is part of the cure. */
  @TestFactory
  Stream<DynamicNode> stocksAnswers() {
    return Stream.of("auto", "builtin", "java")
        .map(backend -> run(backend, StockAnswerCases.class, jvm -> jvm.backend(backend)));
  }

  @TestFactory
  Stream<DynamicNode> twins() {
    UnaryOperator<ChildJvm> vector =
        jvm -> jvm.jdk(17).options("--add-modules=jdk.incubator.vector", "-XX:TieredStopAtLevel=4");
    return Stream.of(
        run("auto", TwinCases.class, jvm -> jvm),
        run("java", TwinCases.class, jvm -> jvm.backend("java")),
        run("java with the Vector API", TwinCases.class, jvm -> vector.apply(jvm).backend("java")));
  }

  @TestFactory
  Stream<DynamicNode> threads() {
    return onEveryBackend(ThreadCases.class);
  }

  /** The small cases would all stay in Java or in our kernels, so most runs force the library. */
  private static Stream<DynamicNode> onEveryBackend(Class<?> cases) {
    UnaryOperator<ChildJvm> library = jvm -> jvm.property("ferroblas.test.tier", "library");
    // These two have no threads or limits of their own to test, and would take minutes at 300.
    UnaryOperator<ChildJvm> slow = jvm -> jvm.property("crowd.order", 100);
    return Stream.of(
        run("auto", cases, jvm -> jvm),
        run("openblas", cases, library),
        run(
            "openblas on copies",
            cases,
            jvm ->
                library
                    .apply(jvm)
                    .property("ferroblas.test.long", true)
                    .property("crowd.order", 20)),
        run("builtin", cases, jvm -> library.apply(jvm).backend("builtin")),
        run("java", cases, jvm -> slow.apply(jvm).backend("java")),
        run("reference", cases, jvm -> slow.apply(library.apply(jvm)).backend("reference")));
  }

  private static DynamicNode run(String name, Class<?> cases, UnaryOperator<ChildJvm> settings) {
    return dynamicTest(name, () -> Cases.run(cases, settings));
  }
}
