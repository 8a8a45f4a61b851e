package dev.ferroblas.tests.loading;

import static dev.ferroblas.tests.loading.Children.child;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.ferroblas.routines.Blas;
import dev.ferroblas.routines.Lapack;
import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Outcome;
import java.lang.ref.WeakReference;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netlib.util.intW;

/** A library's destructor must not run under a call that is still inside it. */
class ExitTest {
  private static final int STATUS = 42;

  @TempDir Path folder;

  @Test
  void theDestructorRunsOnlyIfNobodyIsInside() throws Exception {
    String library = FaultyLibrary.build(folder.resolve("libstuck.so"), "-DSTUCK").toString();
    Outcome.of(child(Workload.class).backend(library)).printed("faulty destructor");

    ChildJvm.Result result = child(ExitsWhenStuck.class).backend(library).attempt();
    assertEquals(STATUS, result.status, result.output);
    assertFalse(result.output.contains("faulty destructor"), result.output);
  }

  @Test
  void theJvmEndsCleanlyDuringAThreadedCallIntoOpenBlas() {
    ChildJvm.Result result = child(ExitsWhileFactorising.class).attempt();
    assertEquals(STATUS, result.status, result.output);
    assertFalse(result.output.contains("fatal error"), result.output);
  }

  @Test
  void theJvmEndsCleanlyAfterOurClassLoaderIsCollected() {
    Outcome.of(ChildJvm.of(DropsItsLoader.class)).printed("openblas", "collected: true");
  }

  private static Thread startDaemon(Runnable task) {
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  /** The faulty {@code dasum} never returns, and {@code dnrm2} waits until it has been entered. */
  static final class ExitsWhenStuck {
    public static void main(String[] args) {
      startDaemon(() -> Blas.dasum(8, new double[8], 0, 1));
      Blas.dnrm2(8, new double[8], 0, 1);
      System.exit(STATUS);
    }
  }

  /** Exits while a daemon thread is busy in the bundled library. */
  static final class ExitsWhileFactorising {
    private static final int N = 1000;

    public static void main(String[] args) throws InterruptedException {
      double[] a = new Random(1).doubles(N * N).toArray();
      Runnable factorise = () -> Lapack.dgetrf(N, N, a.clone(), 0, N, new int[N], 0, new intW(0));
      factorise.run();
      startDaemon(
              () -> {
                while (true) {
                  factorise.run();
                }
              })
          .join(100);
      System.exit(STATUS);
    }
  }

  /** The JVM unloads the native libraries of a class loader that it has collected. */
  static final class DropsItsLoader {
    public static void main(String[] args) throws Exception {
      WeakReference<ClassLoader> loader = useOnce();
      for (int round = 0; round < 5; round++) {
        System.gc();
        Thread.sleep(20);
      }
      System.out.println("collected: " + (loader.get() == null));
    }

    private static WeakReference<ClassLoader> useOnce() throws Exception {
      try (URLClassLoader loader = Siblings.isolatedLoader()) {
        System.out.println(
            loader.loadClass("dev.ferroblas.Ferroblas").getMethod("backend").invoke(null));
        return new WeakReference<>(loader);
      }
    }
  }
}
