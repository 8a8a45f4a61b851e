package dev.ferroblas.tests.loading;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Fixtures;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.netlib.util.intW;

/** What we and the library hold off the heap is capped, and goes back. */
class MemoryTest {
  @Test
  void manyCallersStayNearTheCapAndIdleMemoryGoesBack() {
    ChildJvm.of(WideSolves.class)
        .options("-Xms500m", "-Xmx500m", "-XX:+AlwaysPreTouch", "-XX:+UseSerialGC")
        .property("ferroblas.scratch", "64m")
        .run();
  }

  @Test
  void aCollectedClassLoaderLeavesNoLibraryBehind() {
    ChildJvm.of(Redeploying.class).jdk(17).run();
  }

  /** A figure from the kernel's account of this process. */
  static long kilobytes(String name) throws IOException {
    return Files.readAllLines(Paths.get("/proc/self/status")).stream()
        .filter(line -> line.startsWith(name + ":"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }

  /** The limit only ends a test that has failed. */
  private static boolean becomesTrue(Callable<Boolean> condition) throws Exception {
    for (int tries = 0; tries < 300 && !condition.call(); tries++) {
      Thread.sleep(100);
    }
    return condition.call();
  }

  /** With so many right-hand sides, each caller fills a copy and most of a buffer of OpenBLAS's. */
  static final class WideSolves {
    private static final int N = 256;
    private static final int SIDES = 6000;

    /** What the JVM itself takes for threads and compiled code. */
    private static final int SLACK = 40 << 10;

    public static void main(String[] args) throws Exception {
      solve(1);
      long before = kilobytes("VmRSS");
      Fixtures.together(12, index -> solve(SIDES));
      long peak = kilobytes("VmHWM") - before;
      assertTrue(peak < (64 << 10) + SLACK, peak + " KB at the peak");
      assertTrue(becomesTrue(() -> kilobytes("VmRSS") - before < SLACK / 2), "memory is kept");
    }

    private static void solve(int sides) {
      double[] b = new double[N * sides];
      double[] work = new double[N + Math.max(N, sides)];
      intW info = new intW(0);
      Fixtures.LAPACK.dgels(
          "N", N, N, sides, Fixtures.random(N * N, 1), N, b, N, work, work.length, info);
      Fixtures.LAPACK.dgesv(N, sides, Fixtures.random(N * N, 2), N, new int[N], b, N, info);
      assertEquals(0, info.val);
    }
  }

  /** The calling thread lives on, as a container's does. */
  static final class Redeploying {
    public static void main(String[] args) throws Exception {
      for (int deployment = 0; deployment < 4; deployment++) {
        deploy();
      }
      assertTrue(
          becomesTrue(
              () -> {
                System.gc();
                return mappings("ferroblas-unpack") == 0;
              }),
          "libraries are still mapped");
      deploy();
    }

    private static void deploy() throws Exception {
      try (URLClassLoader loader = Siblings.isolatedLoader()) {
        Class<?> fixtures = loader.loadClass(Fixtures.class.getName());
        for (String call : new String[] {"multiply", "diagonalise"}) {
          Method method = fixtures.getMethod(call, int.class, long.class);
          method.invoke(null, 420, 1);
        }
        assertTrue(mappings("ferroblas-unpack") > 0);
      }
    }

    private static long mappings(String name) throws IOException {
      return Files.readAllLines(Paths.get("/proc/self/maps")).stream()
          .filter(line -> line.contains(name))
          .count();
    }
  }
}
