package dev.ferroblas.tests.cases;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Fixtures;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netlib.util.intW;

/** Pinned arrays must neither hold up the garbage collector for long nor defeat an allocation. */
class CollectorTest {
  private static final String TRIES = "GCLockerRetryAllocationCount";
  private static final String UNLOCK = "-XX:+UnlockDiagnosticVMOptions";

  @ParameterizedTest
  @ValueSource(strings = {"G1", "Parallel", "Z"})
  void collectionsRunDuringLongCallsButNotDuringPinnedOnes(String collector) {
    // On many cores, a threaded call would be over within a few collections.
    String output =
        on(collector, Collections.class, "unpinned").property("ferroblas.threads", 1).run();
    assertTrue(output.contains("dgemm true, dgetrf true"), output);
    output =
        on(collector, Collections.class, "pinned").property("ferroblas.test.short", true).run();
    assertTrue(output.contains("dgemm false, dgetrf false"), output);
  }

  @Test
  void collectionsRunDuringACallThatDoesNotFitInScratch() {
    ChildJvm child = on("G1", Collections.class, "unpinned", "dgesdd");
    String output = child.property("ferroblas.scratch", "1m").run();
    assertTrue(output.contains("dgesdd true"), output);
  }

  @ParameterizedTest
  @ValueSource(strings = {"G1", "Parallel", "Serial"})
  void threadsThatPinAndAllocateGetNoFalseOutOfMemoryError(String collector) {
    String output = on(collector, Crowd.class).options("-Xmn8m").run();
    assertEquals(-1, output.indexOf("GCLocker"), output);
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 17})
  void allocationsGetMoreTries(int jdk) {
    String output = ChildJvm.of(PrintsTries.class).jdk(jdk).options(UNLOCK).run();
    assertTrue(output.contains("tries: 1000."), output);
  }

  @Test
  void theUsersOwnNumberOfTriesIsKept() {
    String output =
        ChildJvm.of(PrintsTries.class).jdk(17).options(UNLOCK, "-XX:" + TRIES + "=2").run();
    assertTrue(output.contains("tries: 2."), output);
  }

  private static ChildJvm on(String collector, Class<?> main, String... arguments) {
    return ChildJvm.of(main, arguments).jdk(17).options("-XX:+Use" + collector + "GC", "-Xmx512m");
  }

  /** Says of long calls whether the collector, asked all the time, ran during them. */
  static final class Collections {
    private static final int ORDER = 1600;

    /** Those that can fall just before the pin and just after it. */
    private static final int AROUND_A_PIN = 3;

    /** Back to back, many collections would run while the caller waits to reach its pin. */
    private static final long BETWEEN_COLLECTIONS = TimeUnit.MILLISECONDS.toNanos(2);

    public static void main(String[] args) {
      Thread collector =
          new Thread(
              () -> {
                while (true) {
                  System.gc();
                  LockSupport.parkNanos(BETWEEN_COLLECTIONS);
                }
              });
      collector.setDaemon(true);
      double[] a = Fixtures.random(ORDER * ORDER, 1);
      double[] c = new double[a.length];
      int[] pivots = new int[ORDER];
      intW info = new intW(0);
      Fixtures.solve(700, 1);
      collector.start();
      Runnable dgemm =
          () ->
              Fixtures.BLAS.dgemm(
                  "N", "N", ORDER, ORDER, ORDER, 1, a, ORDER, a, ORDER, 0, c, ORDER);
      Runnable dgetrf = () -> Fixtures.LAPACK.dgetrf(ORDER, ORDER, a, ORDER, pivots, info);
      boolean expected = args[0].equals("unpinned");
      if (args.length > 1) {
        double[] work = new double[20 * ORDER];
        Runnable dgesdd =
            () ->
                Fixtures.LAPACK.dgesdd(
                    "N",
                    ORDER,
                    400,
                    a.clone(),
                    ORDER,
                    c,
                    c,
                    1,
                    c,
                    1,
                    work,
                    work.length,
                    new int[8 * ORDER],
                    info);
        System.out.println("dgesdd " + ran(dgesdd, expected));
        return;
      }
      System.out.println("dgemm " + ran(dgemm, expected) + ", dgetrf " + ran(dgetrf, expected));
    }

    /** The scheduler can spoil any one call either way, so it takes three in a row to count. */
    private static boolean ran(Runnable call, boolean expected) {
      int inARow = 0;
      for (int attempt = 0; attempt < 60 && inARow < 3; attempt++) {
        long before = collections();
        call.run();
        inARow = collections() - before > AROUND_A_PIN == expected ? inARow + 1 : 0;
      }
      return inARow == 3 == expected;
    }

    /** For ZGC this is its pauses, which a pin holds up; whole cycles can outlast a call. */
    private static long collections() {
      return ManagementFactory.getGarbageCollectorMXBeans().stream()
          .mapToLong(GarbageCollectorMXBean::getCollectionCount)
          .max()
          .orElse(0);
    }
  }

  /** Far more threads than cores, in a young generation that a few of them fill. */
  static final class Crowd {
    private static final int ORDER = 150;

    public static void main(String[] args) {
      double[] ones = new double[ORDER * ORDER];
      Arrays.fill(ones, 1);
      Fixtures.together(100, thread -> IntStream.range(0, 30).forEach(round -> square(ones)));
    }

    private static void square(double[] ones) {
      double[] c = new double[ones.length];
      Fixtures.BLAS.dgemm("N", "N", ORDER, ORDER, ORDER, 1, ones, ORDER, ones, ORDER, 0, c, ORDER);
      assertEquals(ORDER, c[c.length - 1]);
    }
  }

  /** Asks the JVM itself, after a native call. */
  static final class PrintsTries {
    public static void main(String[] args) {
      Fixtures.multiply(50, 1);
      HotSpotDiagnosticMXBean vm =
          ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
      System.out.println("tries: " + vm.getVMOption(TRIES).getValue() + ".");
    }
  }
}
