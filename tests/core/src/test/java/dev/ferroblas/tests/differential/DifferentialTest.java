package dev.ferroblas.tests.differential;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Provided;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On hard inputs, the drivers that callers use are as accurate as F2J's, and as watchful. */
class DifferentialTest {
  /** Enough for a symmetric eigenproblem of order 32. */
  private static final double SMALL = 4e5;

  @Execution(CONCURRENT)
  @Test
  void onEachSideOfEachCrossover() {
    assertNoFault(child(".*", 5e6, SMALL));
  }

  /**
   * Without geev: early deflation costs a graded matrix digits, and F2J does without it at these
   * orders. The suite {@code fuzz} reaches those at which both use it.
   */
  @Execution(CONCURRENT)
  @Test
  void whenEveryCallIsTreatedAsLong() {
    assertNoFault(child("[sd](?!geev).*", SMALL, 0).property("ferroblas.test.long", true));
  }

  @Execution(CONCURRENT)
  @ParameterizedTest
  @ValueSource(strings = {"builtin", "java"})
  void withoutALibrary(String backend) {
    assertNoFault(child(".*", SMALL, 0).backend(backend));
  }

  /** The task {@code fuzz} sets properties of this JVM that replace the limits given. */
  private static ChildJvm child(String routines, double cost, double allInputsCost) {
    ChildJvm child =
        ChildJvm.of(Differential.class, routines)
            // Some of F2J's methods are so long that they would stay interpreted.
            .options("-XX:-DontCompileHugeMethods", "-XX:+UseSerialGC")
            .property("ferroblas.strict", true)
            .property("ferroblas.test.model", Provided.path("model"))
            .property("ferroblas.test.oracle", System.getProperty("ferroblas.test.oracle"))
            .property("differential.cost", cost)
            .property("differential.allInputsCost", allInputsCost)
            .limit(Duration.ofMinutes(Integer.getInteger("sweep.minutes", 10)));
    for (String name : System.getProperties().stringPropertyNames()) {
      if (name.startsWith("differential.")) {
        child.property(name, System.getProperty(name));
      }
    }
    return child;
  }

  private static void assertNoFault(ChildJvm child) {
    String output = child.run();
    assertTrue(output.contains(" calls compared") && !output.contains(Differential.FAULT), output);
  }
}
