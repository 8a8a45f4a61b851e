package dev.ferroblas.tests.kernels;

import static dev.ferroblas.tests.Fixtures.BLAS;
import static dev.ferroblas.tests.Fixtures.LAPACK;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.ferroblas.bridge.Critical;
import dev.ferroblas.kernels.JavaKernels;
import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Fixtures;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.netlib.util.intW;

/** Once compiled, small calls allocate nothing, in Java or on their way to a native kernel. */
class AllocationTest {
  /** A lower limit on inlining stands for a caller that has used up some of the usual 15 levels. */
  @ParameterizedTest
  @CsvSource({"17, 15", "17, 10", "17, 9", "17, 8", "25, 15", "25, 9"})
  void smallCallsAllocateNothing(int jdk, int levels) {
    String output =
        ChildJvm.of(Calls.class)
            .jdk(jdk)
            .options("--add-modules=jdk.incubator.vector", "-XX:TieredStopAtLevel=4", "-Xbatch")
            .options("-XX:MaxInlineLevel=" + levels)
            .run();
    assertTrue(output.contains("vector=true"), output);
  }

  /** Fails with the bytes per call of each call that allocates. */
  static final class Calls {
    private static final int BATCH = 1000;

    /** From Java 22 on, a routine changes to a critical downcall, which is compiled in turn. */
    private static final int WARM_UP_BATCHES = Critical.LINKED_AFTER / BATCH + 100;

    public static void main(String[] args) {
      Map<String, Long> allocating = new TreeMap<>();
      calls().forEach((name, call) -> allocating.put(name, bytesPerCall(call)));
      allocating.values().removeIf(bytes -> bytes == 0);
      assertEquals(new TreeMap<>(), allocating);
      System.out.println("vector=" + JavaKernels.VECTOR);
    }

    private static Map<String, Runnable> calls() {
      double[] a = Fixtures.random(1000, 1);
      double[] x = Fixtures.random(1000, 2);
      double[] y = new double[1000];
      float[] floats = new float[100];
      double[] identity = {1, 0, 1, 0, 0, 1};
      intW info = new intW(0);
      Map<String, Runnable> calls = new LinkedHashMap<>();
      for (int n : new int[] {10, 30, 300}) {
        calls.put("ddot " + n, () -> y[0] = BLAS.ddot(n, a, 1, x, 1));
        calls.put("daxpy " + n, () -> BLAS.daxpy(n, 2, x, 1, 1, y, 0, 1));
      }
      calls.put("sdot", () -> y[0] = BLAS.sdot(100, floats, 1, floats, 1));
      calls.put("dasum", () -> y[0] = BLAS.dasum(40, x, 1));
      calls.put("dgemv N", () -> BLAS.dgemv("N", 10, 10, 1, a, 10, x, 1, 1, y, 1));
      calls.put("dgemv T", () -> BLAS.dgemv("T", 10, 10, 1, a, 10, x, 1, 1, y, 1));
      calls.put("dspmv", () -> BLAS.dspmv("U", 10, 1, a, x, 1, 1, y, 1));
      for (int n : new int[] {5, 12}) {
        calls.put("dspr " + n, () -> BLAS.dspr("U", 2 * n, 1, x, 1, y));
        calls.put("dgemm " + n, () -> BLAS.dgemm("N", "N", n, n, n, 1, a, n, x, n, 1, y, n));
      }
      calls.put("dppsv", () -> LAPACK.dppsv("U", 3, 1, identity, y, 3, info));
      return calls;
    }

    private static long bytesPerCall(Runnable call) {
      ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
      long self = Thread.currentThread().getId();
      long before = 0;
      for (int batch = 0; batch <= WARM_UP_BATCHES; batch++) {
        before = threads.getThreadAllocatedBytes(self);
        for (int i = 0; i < BATCH; i++) {
          call.run();
        }
      }
      return (threads.getThreadAllocatedBytes(self) - before) / BATCH;
    }
  }
}
