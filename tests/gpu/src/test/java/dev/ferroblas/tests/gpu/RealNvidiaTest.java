package dev.ferroblas.tests.gpu;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Outcome;
import dev.ferroblas.tests.Provided;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * NVIDIA's own libraries on a machine with no GPU. There NVBLAS leaves a product of order 600
 * unwritten in some runs and not in others, so one run would prove little.
 */
@Tag("nvidia")
@Execution(ExecutionMode.CONCURRENT)
class RealNvidiaTest {
  private static final int RUNS = 30;

  @BeforeEach
  void needNoGpu() {
    assumeFalse(Files.exists(Paths.get("/dev/nvidiactl")), "this machine has a GPU");
  }

  @RepeatedTest(RUNS)
  void cudaWarnsOnce() {
    fallsBack(withLibraries("cuda", 13), "cuda", "driver");
  }

  @RepeatedTest(RUNS)
  void nvblasWarnsOnce() {
    fallsBack(withLibraries("nvblas", 13), "nvblas", "driver");
  }

  /** Our stand-in reports a device, so the real libraries are loaded and called, and find none. */
  @ParameterizedTest
  @ValueSource(ints = {12, 13})
  void nvblasThatCannotUseTheDriverWarnsOnce(int release, @TempDir Path folder) throws IOException {
    fallsBack(onStandInDriver("nvblas", release, folder), "nvblas", "self-test");
  }

  /** cuBLAS gives the same status as on a full device, so the device is kept for later calls. */
  @ParameterizedTest
  @ValueSource(ints = {12, 13})
  void cublasThatCannotUseTheDriverLeavesTheCallToTheCpu(int release, @TempDir Path folder)
      throws IOException {
    Outcome.of(onStandInDriver("cuda", release, folder))
        .printed("dgemm:600 right on cpu")
        .hasOneLine("is impaired", "cublasCreate failed")
        .hasOneLine("cuda failed in dgemm", "openblas completes this call");
  }

  private static ChildJvm onStandInDriver(String backend, int release, Path folder)
      throws IOException {
    Files.copy(Provided.path("standins").resolve("libcuda.so.1"), folder.resolve("libcuda.so.1"));
    return withLibraries(backend, release).env("LD_LIBRARY_PATH", folder);
  }

  private static ChildJvm withLibraries(String backend, int release) {
    return Workload.on(backend, "dgemm:600")
        .options("-XX:TieredStopAtLevel=4")
        .env("PYTHONPATH", Provided.path("cuda" + release));
  }

  private static void fallsBack(ChildJvm child, Object... cause) {
    Outcome.of(child).printed("dgemm:600 right on cpu").warnedOnce(cause).usedBackend("openblas");
  }
}
