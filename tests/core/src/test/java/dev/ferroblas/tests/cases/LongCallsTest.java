package dev.ferroblas.tests.cases;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.tests.ChildJvm;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.netlib.util.intW;

/** Tiles, scratch and garbage collection during long calls. */
class LongCallsTest {
  @TestFactory
  Stream<DynamicTest> tilesOnBuiltin() {
    return Cases.run(TileCases.class, jvm -> jvm.backend("builtin"));
  }

  @Test
  void tilesAreRightAndHaveTheSameBitsOnAnyNumberOfThreads() {
    List<String> alone = tileResults(1);
    assertEquals(
        5, alone.stream().filter(line -> line.startsWith("passed")).count(), alone::toString);
    assertEquals(alone, tileResults(3));
  }

  @TestFactory
  Stream<DynamicTest> collectionsRunDuringLongCalls() {
    return Stream.of("G1", "Parallel", "Z")
        .map(
            collector ->
                DynamicTest.dynamicTest(
                    collector,
                    () -> {
                      ChildJvm jvm =
                          ChildJvm.of(Collections.class)
                              .jdk(17)
                              .options("-XX:+Use" + collector + "GC", "-Xmx512m");
                      assertTrue(jvm.run().contains("collections ran in both"));
                    }));
  }

  @Test
  void aCallThatDoesNotFitInScratchPinsWarnsOnceAndIsRight() {
    String output = ChildJvm.of(OverTheCap.class).property("ferroblas.scratch", "1m").run();
    assertEquals(2, output.split("pins its arrays", -1).length, output);
    assertTrue(output.contains("ferroblas.scratch (1 MB)"), output);
    assertFalse(ChildJvm.of(OverTheCap.class).run().contains("ferroblas.scratch"));
  }

  @Test
  void everythingWorksWithNoScratchAtAll() {
    String output =
        ChildJvm.of(OverTheCap.class).backend("builtin").property("ferroblas.scratch", "0").run();
    assertTrue(output.contains("ferroblas.scratch (0 MB)"), output);
  }

  @Test
  void virtualThreads() {
    assertTrue(ChildJvm.of(OnVirtualThreads.class).jdk(25).run().contains("VirtualThread"));
  }

  private static List<String> tileResults(int threads) {
    String output =
        ChildJvm.of(Cases.class, TileCases.class.getName())
            .property("ferroblas.threads", threads)
            .run();
    return Arrays.stream(output.split("\\R"))
        .filter(line -> line.matches("(hash|passed|org\\.|java\\.).*"))
        .collect(Collectors.toList());
  }

  /** While arrays are pinned no collection can run, so a pinned call sees two at the most. */
  static final class Collections {
    private static final int ORDER = 1600;

    public static void main(String[] args) {
      Thread collector =
          new Thread(
              () -> {
                while (true) {
                  System.gc();
                  Thread.yield();
                }
              });
      collector.setDaemon(true);
      double[] a = Fixtures.random(ORDER * ORDER, 1);
      double[] c = new double[a.length];
      Fixtures.solve(700, 1);
      collector.start();
      seesCollections(
          () ->
              Fixtures.BLAS.dgemm(
                  "N", "N", ORDER, ORDER, ORDER, 1, a, ORDER, a, ORDER, 0, c, ORDER));
      seesCollections(
          () -> Fixtures.LAPACK.dgetrf(ORDER, ORDER, a, ORDER, new int[ORDER], new intW(0)));
      System.out.println("collections ran in both");
    }

    private static void seesCollections(Runnable call) {
      for (int attempt = 0; attempt < 20; attempt++) {
        long before = collections();
        call.run();
        if (collections() - before > 3) {
          return;
        }
      }
      throw new AssertionError("the collector never ran during the call");
    }

    /** For ZGC this is its pauses, which a pin holds up; whole cycles can outlast a call. */
    private static long collections() {
      return ManagementFactory.getGarbageCollectorMXBeans().stream()
          .mapToLong(GarbageCollectorMXBean::getCollectionCount)
          .max()
          .orElse(0);
    }
  }

  /** Each call needs several megabytes for its copy. */
  static final class OverTheCap {
    public static void main(String[] args) {
      Fixtures.solve(800, 1);
      Fixtures.solve(801, 2);
      Fixtures.diagonalise(400, 3);
      Fixtures.multiply(500, 4);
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
