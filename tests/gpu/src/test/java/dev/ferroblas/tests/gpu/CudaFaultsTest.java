package dev.ferroblas.tests.gpu;

import static dev.ferroblas.tests.gpu.StandIns.cuda;
import static dev.ferroblas.tests.gpu.StandIns.run;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.ferroblas.routines.Lapack;
import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Outcome;
import dev.ferroblas.tests.Provided;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.netlib.util.intW;

/** Every fault of {@code cuda} gives the right answer and one warning, or under strict throws. */
@Execution(CONCURRENT)
class CudaFaultsTest {
  private static final String PRODUCT = "dgemm:100";

  @TempDir Path folder;

  @Test
  void withNoDriver() {
    assumeFalse(Files.exists(Paths.get("/proc/driver/nvidia")), "this machine has a real driver");
    assertUnavailable(Workload.on("cuda", PRODUCT), "libcuda");
  }

  @Test
  void withNoCublas() throws IOException {
    assumeFalse(Files.exists(Paths.get("/usr/local/cuda")), "this machine has a real cuBLAS");
    Files.copy(Provided.path("standins").resolve("libcuda.so.1"), folder.resolve("libcuda.so.1"));
    assertUnavailable(
        cuda(PRODUCT).env("LD_LIBRARY_PATH", folder).env("CONDA_PREFIX", ""), "libcublas");
  }

  @ParameterizedTest(name = "{0}={1}")
  @CsvSource({
    "STANDIN_DEVICES, 0, NO_DEVICE",
    "STANDIN_DRIVER_VERSION, 11080, 11.8",
    "STANDIN_DRIVER_VERSION, 12040, libcublas",
    "FERROBLAS_GPU_DEVICES, 1, device 1",
    "FERROBLAS_GPU_DEVICES, first, FERROBLAS_GPU_DEVICES=first is not valid"
  })
  void atStartUp(String variable, String value, String cause) {
    assertUnavailable(cuda(PRODUCT).env(variable, value), cause);
  }

  @Test
  void withNoUsableCusolverLevel3GoesOnUnlessStrict() {
    ChildJvm child = cuda(PRODUCT, "dgetrf:50").env("STANDIN_FAULT", "cusolverGetProperty:1");
    run(child)
        .warnedOnce("cuda is impaired", "libcusolver", "openblas for the rest")
        .printed(PRODUCT + " right on gpu", "dgetrf:50 right on cpu", "backend=cuda");
    run(child.property("ferroblas.strict", true).property("ferroblas.log", "off"))
        .hasOneLine(PRODUCT + " threw", "libcusolver");
  }

  @Test
  void atStartUpUnderStrict() {
    run(cuda(PRODUCT, "sgemm:1").env("STANDIN_DEVICES", 0).property("ferroblas.strict", true))
        .hasLines(2, "threw java.lang.IllegalStateException: ferroblas.backend=cuda cannot be used")
        .printed("backend=none");
  }

  /** A clean run shows which functions there are; each then fails half way through its calls. */
  @TestFactory
  Stream<DynamicTest> atEachStep() throws IOException {
    Path log = folder.resolve("log");
    run(inTiles(PRODUCT, "dgesv:100").env("STANDIN_LOG", log)).hasLines(2, "right on gpu");
    Map<String, Integer> calls = new TreeMap<>();
    Files.readAllLines(log).forEach(line -> calls.merge(line.split(" ")[1], 1, Integer::sum));
    assertTrue(calls.get("cublasDgemm_v2") > 8, calls::toString);
    return calls.entrySet().stream()
        .map(function -> function.getKey() + ":" + (function.getValue() + 1) / 2)
        .map(fault -> dynamicTest(fault, () -> assertSurvives(fault)));
  }

  @ParameterizedTest(name = "{0} with {1}")
  @CsvSource({
    "dgemm:100, cublasDgemm:40:sticky",
    "dgemm:100, cublasDgemm:40:late",
    "ssyr2k:100, cublasSsyr2k:9:sticky",
    "dtrmm:100, cublasDtrmm:9:late",
    "dtrsm:100, cublasDtrsm:9:sticky",
    "dpotrf:100, cusolverDnDpotrf:1:late"
  })
  void whenTheDeviceIsLostWithTilesDone(String problem, String fault) {
    run(inTiles(problem, "sgemm:50").env("STANDIN_FAULT", fault))
        .printed(problem + " right on cpu", "sgemm:50 right on cpu", "backend=openblas")
        .warnedOnce("cuda failed in " + problem.split(":")[0], "Remedy: ", "no device is left");
  }

  @Test
  void theOtherDeviceGoesOn() {
    run(inTiles(PRODUCT, "sgemm:100")
            .env("STANDIN_DEVICES", 2)
            .env("STANDIN_FAULT", "cublasDgemm:9:sticky"))
        .printed("sgemm:100 right on gpu", "backend=cuda")
        .warnedOnce("cuda failed in dgemm")
        .neverMentioned("no device is left");
  }

  @Test
  void aSolverTooLargeForTheDeviceWarnsOnceAndLeavesItInUse() {
    run(cuda("dgetrf:400", "dpotrf:410", PRODUCT).property("ferroblas.gpu.memory", "1m"))
        .printed("dgetrf:400 right on cpu", "dpotrf:410 right on cpu", PRODUCT + " right on gpu")
        .warnedOnce("cuda failed in dgetrf", "ferroblas.gpu.memory")
        .printed("backend=cuda");
  }

  @Test
  void aFaultWhileALargeResultComesBackLosesNothing() {
    run(cuda("dgetrf:1050")
            .property("ferroblas.scratch", "8m")
            .env("STANDIN_FAULT", "cuMemcpyDtoHAsync:30:late"))
        .printed("dgetrf:1050 right on cpu")
        .warnedOnce("cuda failed in dgetrf", "CUDA_ERROR_LAUNCH_FAILED");
  }

  @Test
  void aResultThatTheHeapCouldHardlyHoldIsLeftToTheCpu() {
    ChildJvm child = Workload.offloadingAll(ChildJvm.of(HalfTheHeap.class)).backend("cuda");
    child.options("-Xmx64m", "-XX:+UseG1GC", "-XX:+ExitOnOutOfMemoryError");
    run(StandIns.under(child).property("ferroblas.scratch", "16m"))
        .printed("info 0, last element 3.0, 0 calls on gpu")
        .warnedOnce("cuda failed in dpotrf", "ferroblas.scratch", "heap");
  }

  @Test
  void inMidCallUnderStrictThisAndLaterCallsThrow() {
    run(inTiles(PRODUCT, "sgemm:50")
            .env("STANDIN_FAULT", "cublasDgemm:40:sticky")
            .property("ferroblas.strict", true))
        .hasOneLine(PRODUCT + " threw", "IllegalStateException", "cublasDgemm", "partly written")
        .hasOneLine("sgemm:50 threw", "IllegalStateException", "cublasDgemm")
        .didNotWarn();
  }

  private static ChildJvm inTiles(String... problems) {
    return cuda(problems).property("ferroblas.test.gpuTile", 32);
  }

  /** Some steps can be done without, but a call never leaves the GPU in silence. */
  private static void assertSurvives(String fault) {
    Outcome outcome = run(inTiles(PRODUCT, "dgesv:100").env("STANDIN_FAULT", fault));
    outcome.hasLines(2, " right on ");
    if (!outcome.linesWith("right on cpu").isEmpty()) {
      outcome.warnedOnce("cuda", "Remedy: ");
    }
  }

  private static void assertUnavailable(ChildJvm child, String cause) {
    run(child)
        .warnedOnce("ferroblas.backend=cuda cannot be used", cause, "Remedy: ", "Using openblas")
        .printed(PRODUCT + " right on cpu", "backend=openblas");
  }

  /** Factors a matrix of 32 MB. */
  static final class HalfTheHeap {
    public static void main(String[] args) {
      int n = 2000;
      double[] a = new double[n * n];
      for (int i = 0; i < n; i++) {
        a[i * n + i] = 9;
      }
      intW info = new intW(-1);
      Lapack.dpotrf("L", n, a, 0, n, info);
      System.out.printf(
          "info %d, last element %s, %d calls on gpu%n",
          info.val, a[a.length - 1], Workload.gpuCalls());
    }
  }
}
