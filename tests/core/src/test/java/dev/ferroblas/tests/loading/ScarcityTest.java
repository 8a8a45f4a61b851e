package dev.ferroblas.tests.loading;

import static dev.ferroblas.tests.Fixtures.LAPACK;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Fixtures;
import dev.ferroblas.tests.Outcome;
import dev.ferroblas.tests.Provided;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netlib.util.intW;

/** Calls finish, and are right, where threads, address space or true pins cannot be had. */
class ScarcityTest {
  @TempDir Path folder;

  @Test
  void whenNoThreadCanStart() throws Exception {
    Path library = FaultyLibrary.compile("no_threads.c", folder.resolve("libnothreads.so"));
    Outcome.of(
            onTwoThreads(WithoutThreads.class)
                // G1 hangs at exit once it has failed to start a thread of its own.
                .options("-XX:+UseSerialGC")
                .env("LD_PRELOAD", library)
                .env("NO_THREADS", folder.resolve("full")))
        .warnedOnce("fewer threads");
  }

  @Test
  void whenTheProcessForksMeanwhile() {
    onTwoThreads(Forking.class).property("jdk.lang.Process.launchMechanism", "FORK").run();
  }

  /** The warning arises in native code, and must reach the host's log. */
  @ParameterizedTest(name = "OpenBLAS is loaded already: {0}")
  @ValueSource(booleans = {false, true})
  void whenLittleAddressSpaceIsLeft(boolean loaded) {
    ChildJvm child = onTwoThreads(Cramped.class).options("-Xmx256m").env("MALLOC_ARENA_MAX", 1);
    Outcome outcome = Outcome.of(child.property("loaded", loaded));
    String expected = loaded ? "the system refused" : "address space";
    assertTrue(outcome.linesWith("[WARNING]").stream().anyMatch(line -> line.contains(expected)));
  }

  @Test
  void whenOnlyLongArraysArePinnedAsCopies() throws Exception {
    Path headers = Provided.jdk(17).resolve("include");
    Path agent =
        FaultyLibrary.compile(
            "copying_pins.c",
            folder.resolve("libcopying.so"),
            "-I" + headers,
            "-I" + headers.resolve("linux"));
    onTwoThreads(SharingArrays.class).options("-agentpath:" + agent).run();
  }

  private static ChildJvm onTwoThreads(Class<?> main) {
    return ChildJvm.of(main).jdk(17).property("ferroblas.threads", 2).limit(Duration.ofMinutes(2));
  }

  private static void makeLongCalls() {
    Fixtures.solve(1300, 1);
    Fixtures.diagonalise(500, 2);
    Fixtures.multiply(600, 3);
  }

  /** Meets the limit before its first call. */
  static final class WithoutThreads {
    public static void main(String[] args) throws IOException {
      Files.createFile(Paths.get(System.getenv("NO_THREADS")));
      makeLongCalls();
      Files.delete(Paths.get(System.getenv("NO_THREADS")));
    }
  }

  /** A threaded OpenBLAS stops its workers at a fork, and its caller waits for them for ever. */
  static final class Forking {
    public static void main(String[] args) throws Exception {
      ExecutorService pool = Executors.newSingleThreadExecutor();
      Future<?> calls = pool.submit(ScarcityTest::makeLongCalls);
      while (!calls.isDone()) {
        assertEquals(0, new ProcessBuilder("true").start().waitFor());
      }
      pool.shutdown();
      calls.get();
    }
  }

  /** Leaves itself less than OpenBLAS maps for four callers. */
  static final class Cramped {
    private static final long SPARE_BYTES = 50 << 20;

    public static void main(String[] args) throws Exception {
      Fixtures.multiply(Boolean.getBoolean("loaded") ? 400 : 40, 0);
      CyclicBarrier limited = new CyclicBarrier(4, Cramped::limit);
      Siblings.together(
          limited.getParties(),
          () -> {
            limited.await();
            for (int round = 0; round < 3; round++) {
              Fixtures.multiply(500, round);
              Fixtures.diagonalise(150, round);
            }
            double[] a = Fixtures.random(90 * 90, 1);
            LAPACK.dgeqrf(90, 90, a, 90, new double[90], new double[90], 90, new intW(0));
            return null;
          });
    }

    private static void limit() {
      try {
        // The JVM starts a thread for its first child process.
        Command.run(Arrays.asList("true"));
        long limit = MemoryTest.kilobytes("VmSize") * 1024 + SPARE_BYTES;
        String pid = new File("/proc/self").getCanonicalFile().getName();
        assertEquals(
            0, Command.run(Arrays.asList("prlimit", "--pid", pid, "--as=" + limit)).status);
      } catch (IOException | InterruptedException e) {
        throw new AssertionError(e);
      }
    }
  }

  /** Tiles of one result, and two callers that own the halves of one array. */
  static final class SharingArrays {
    public static void main(String[] args) {
      makeLongCalls();
      int half = 100_000;
      double[] sums = new double[2 * half];
      double[] ones = Fixtures.filled(half, 1);
      Fixtures.together(
          2,
          index -> {
            for (int round = 0; round < 100; round++) {
              Fixtures.BLAS.daxpy(half, 1, ones, 0, 1, sums, index * half, 1);
            }
          });
      Fixtures.assertClose(Fixtures.filled(2 * half, 100), sums, 0, 0);
    }
  }
}
