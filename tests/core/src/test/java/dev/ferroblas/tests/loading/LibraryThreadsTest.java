package dev.ferroblas.tests.loading;

import static dev.ferroblas.tests.loading.Children.child;

import dev.ferroblas.Ferroblas;
import dev.ferroblas.routines.Blas;
import dev.ferroblas.routines.Lapack;
import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Outcome;
import dev.ferroblas.tests.Provided;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netlib.util.intW;

/** How many threads get into a library, and how many it starts. */
class LibraryThreadsTest {
  @TempDir Path folder;

  @Test
  void aSerialBuildTakesOneCallerEvenFromSiblingClassLoaders() throws Exception {
    Outcome.of(child(Siblings.class, Crowd.class.getName()).backend(openblas(0)))
        .hasLines(2, "most inside: 1")
        .hasLines(2, "not thread-safe");
  }

  @Test
  void aThreadedBuildIsHeldAtOneThreadAndTakesCallersUpToItsLimit() throws Exception {
    Outcome.of(child(Crowd.class).backend(openblas(1)))
        .printed("most inside: 3", "library threads: 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"openblasSerial", "openblasPthread"})
  void debiansOpenBlasIsRightOnEightThreads(String build) {
    Path libraries = Provided.path(build);
    Outcome.of(
            child(ConcurrentSvds.class)
                .backend(libraries.resolve("libopenblas.so.0").toString())
                .env("LD_LIBRARY_PATH", libraries))
        .printed("all residuals below 1e-12: true")
        .hasLines(build.equals("openblasSerial") ? 1 : 0, "not thread-safe")
        .didNotWarn();
  }

  @Test
  void theBundledOpenBlasStartsNoThreadsAsItLoads() {
    Outcome.of(ChildJvm.of(CountsOffspring.class).jdk(17).env("OPENBLAS_NUM_THREADS", 4))
        .printed("openblas started 0");
  }

  private String openblas(int parallel) throws Exception {
    Path library = folder.resolve("libopenblas.so");
    return FaultyLibrary.build(library, "-DOPENBLAS_PARALLEL=" + parallel).toString();
  }

  /** The faulty library answers {@code dasum} and {@code dnrm2} with what it has observed. */
  static final class Crowd {
    public static void main(String[] args) throws Exception {
      double[] x = new double[8];
      Siblings.together(
          8,
          () -> {
            for (int call = 0; call < 25; call++) {
              Blas.dasum(8, x, 0, 1);
            }
            return null;
          });
      System.out.println("most inside: " + (int) Blas.dasum(8, x, 0, 1));
      System.out.println("library threads: " + (int) Blas.dnrm2(8, x, 0, 1));
    }
  }

  /** Without the lock, a serial OpenBLAS hands one buffer to several threads. */
  static final class ConcurrentSvds {
    private static final int N = 100;

    public static void main(String[] args) throws Exception {
      double worst = Collections.max(Siblings.together(8, ConcurrentSvds::worstResidual));
      System.out.println("all residuals below 1e-12: " + (worst < 1e-12));
    }

    private static double worstResidual() {
      double worst = 0;
      for (int seed = 0; seed < 6; seed++) {
        worst = Math.max(worst, residual(new Random(seed).doubles(N * N).toArray()));
      }
      return worst;
    }

    private static double residual(double[] a) {
      double[] s = new double[N];
      double[] u = new double[N * N];
      double[] vt = new double[N * N];
      double[] work = new double[10 * N * N];
      intW info = new intW(0);
      Lapack.dgesdd(
          "A",
          N,
          N,
          a.clone(),
          0,
          N,
          s,
          0,
          u,
          0,
          N,
          vt,
          0,
          N,
          work,
          0,
          work.length,
          new int[8 * N],
          0,
          info);
      double worst = info.val;
      for (int index = 0; index < a.length; index++) {
        double product = 0;
        for (int k = 0; k < N; k++) {
          product += u[index % N + k * N] * s[k] * vt[k + index / N * N];
        }
        worst = Math.max(worst, Math.abs(product - a[index]));
      }
      return worst;
    }
  }

  /** On Linux a new thread bears the name of the one that started it. */
  static final class CountsOffspring {
    private static final String NAME = "opener";

    public static void main(String[] args) throws Exception {
      String report =
          Siblings.together(
                  1,
                  () -> {
                    Thread.currentThread().setName(NAME);
                    return Ferroblas.backend() + " started " + (threadsNamedAlike() - 1);
                  })
              .get(0);
      System.out.println(report);
    }

    private static int threadsNamedAlike() {
      int count = 0;
      for (File task : new File("/proc/self/task").listFiles()) {
        try {
          count += Files.readAllLines(task.toPath().resolve("comm")).contains(NAME) ? 1 : 0;
        } catch (IOException e) {
          System.out.println("a thread of the JVM ended meanwhile: " + e);
        }
      }
      return count;
    }
  }
}
