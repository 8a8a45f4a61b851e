package dev.ferroblas.tests.cases;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.ferroblas.Ferroblas;
import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Fixtures;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.netlib.util.intW;

/** Tiles and scratch memory in long calls. */
class LongCallsTest {
  @Test
  void tilesOnBuiltin() {
    Cases.run(TileCases.class, jvm -> jvm.backend("builtin"));
  }

  @ParameterizedTest
  @ValueSource(classes = {TileCases.class, FactorisationCases.class})
  void tilesAreRightAndHaveTheSameBitsOnAnyNumberOfThreads(Class<?> cases) {
    List<String> alone = tileResults(cases, 1);
    assertTrue(alone.size() > 0, "the cases print hashes of their results");
    assertEquals(alone, tileResults(cases, 3));
  }

  @ParameterizedTest
  @CsvSource({
    "auto, dgemm runs on our driver: our products are the faster on this instruction set",
    "openblas, 'dgemm runs on the library, in tiles: ferroblas.backend names the library'"
  })
  void theDebugLogSaysWhyACallTookItsRoute(String backend, String product) {
    ChildJvm child = ChildJvm.of(OverTheCap.class).backend(backend);
    String output = child.property("ferroblas.log", "debug").run();
    assumeFalse(
        output.matches("(?s).*; large LU(, eigenproblems and SVDs)? by.*"),
        "this processor has neither AVX2 nor AVX-512");
    assertTrue(output.contains(product), output);
    assertTrue(output.contains("dgetrf runs on our driver: equal rows must cancel"), output);
    String ours =
        backend.equals("auto")
            ? "large level 3, LU, Cholesky, QR, eigenproblems and SVDs"
            : "large LU, Cholesky and QR";
    assertTrue(output.contains(ours + " by our own code"), output);
  }

  @Test
  void aCallThatCanNeverFitInScratchRunsInJavaWarnsOnceAndIsRight() {
    String output = ChildJvm.of(OverTheCap.class).jdk(17).property("ferroblas.scratch", "1m").run();
    assertEquals(2, output.split("runs in Java", -1).length, output);
    assertTrue(output.contains("ferroblas.scratch (1 MB)"), output);
    assertFalse(ChildJvm.of(OverTheCap.class).run().contains("ferroblas.scratch"));
  }

  @ParameterizedTest
  @CsvSource({
    "auto, 256m, 256m, KERNEL, false",
    "auto, 4m, 256m, KERNEL, false",
    "auto, 12m, 34m, KERNEL, true",
    "openblas, 256m, 256m, LIBRARY, false",
    "openblas, 16m, 256m, KERNEL, false"
  })
  void anEigenproblemTakesTheRoomThatThereIsAndIsCountedOnce(
      String backend, String scratch, String heap, String tier, boolean iterates) {
    ChildJvm child =
        ChildJvm.of(LargeEigenproblem.class)
            .backend(backend)
            .options("-Xmx" + heap, "-XX:+UseG1GC", "-XX:+ExitOnOutOfMemoryError");
    String output =
        child
            .property("ferroblas.scratch", scratch)
            .property("ferroblas.stats", true)
            .property("ferroblas.log", "debug")
            .run();
    assertFalse(output.contains("WARN"), output);
    assertEquals(iterates, output.contains("divide and conquer has no room"), output);
    assertEquals(2, output.split("counted ", -1).length, output);
    assertTrue(output.contains("counted dsyev " + tier), output);
  }

  @Test
  void whereTheCollectorPinsSingleRegionsItRunsInPlace() {
    ChildJvm child = ChildJvm.of(OverTheCap.class).jdk(25).options("-XX:+UseG1GC");
    String output = child.property("ferroblas.scratch", "1m").run();
    assertFalse(output.contains("runs in Java"), output);
  }

  @Test
  void everythingWorksWithNoScratchAtAll() {
    String output = ChildJvm.of(OverTheCap.class).property("ferroblas.scratch", "0").run();
    assertTrue(output.contains("ferroblas.scratch (0 MB)"), output);
  }

  @Test
  void besideOtherThreads() {
    Cases.run(NeighbourCases.class, jvm -> jvm.property("ferroblas.scratch", "16m"));
  }

  @Test
  void virtualThreads() {
    assertTrue(ChildJvm.of(OnVirtualThreads.class).jdk(25).run().contains("VirtualThread"));
  }

  private static List<String> tileResults(Class<?> cases, int threads) {
    String output = Cases.run(cases, jvm -> jvm.property("ferroblas.threads", threads));
    return Arrays.stream(output.split("\\R"))
        .filter(line -> line.matches("hash.*"))
        .collect(Collectors.toList());
  }

  /** {@code steqr} has no driver, and its eigenvectors need over a megabyte for their copy. */
  static final class OverTheCap {
    public static void main(String[] args) {
      Fixtures.solve(800, 1);
      Fixtures.diagonalise(400, 3);
      Fixtures.multiply(500, 4);
      for (int n : new int[] {401, 400}) {
        double[] d = Fixtures.filled(n, 2);
        double[] z = new double[n * n];
        Fixtures.LAPACK.dsteqr(
            "I", n, d, Fixtures.filled(n, -1), z, n, new double[2 * n], new intW(0));
        double angle = Math.PI / (n + 1);
        assertEquals(2 - 2 * Math.cos(angle), d[0], 1e-13);
        assertEquals(Math.sqrt(2.0 / (n + 1)) * Math.sin(angle), Math.abs(z[0]), 1e-12);
      }
    }
  }

  /** The matrix and its copy take 23 MB. */
  static final class LargeEigenproblem {
    public static void main(String[] args) {
      Fixtures.diagonalise(1200, 1);
      Ferroblas.statistics()
          .forEach(
              totals -> System.out.println("counted " + totals.routine() + " " + totals.tier()));
    }
  }

  /** By reflection, as these tests are compiled for Java 8. */
  static final class OnVirtualThreads {
    public static void main(String[] args) throws ReflectiveOperationException {
      Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
      ThreadFactory factory =
          (ThreadFactory)
              Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
      Fixtures.together(
          500,
          factory,
          index -> {
            boolean isLong = index % 100 == 0;
            Fixtures.multiply(isLong ? 600 : 30, index);
            Thread.yield();
            Fixtures.solve(isLong ? 700 : 30, index);
            Fixtures.diagonalise(isLong ? 200 : 10, index);
            if (index == 0) {
              System.out.println(Thread.currentThread().getClass());
            }
          });
    }
  }
}
