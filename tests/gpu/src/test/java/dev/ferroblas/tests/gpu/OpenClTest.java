package dev.ferroblas.tests.gpu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The {@code opencl} backend on the real CLBlast and PoCL, a driver that uses the CPU. */
class OpenClTest {
  private static final String PREFIX = System.getenv("FERROBLAS_TEST_OPENCL");

  @TempDir Path folder;

  @BeforeEach
  void needPocl() {
    assumeTrue(PREFIX != null, () -> "no PoCL: " + System.getenv("FERROBLAS_TEST_OPENCL_MISSING"));
  }

  @Test
  void everyRoutineIsRightInTilesOnTwoDevices() {
    String[] problems = Routines.atOrder(Routines.LEVEL_3, 70);
    allOnGpu(tiled(problems).env("POCL_DEVICES", "pthread pthread"), problems);
  }

  @Test
  void everyFlagAndEmptySizeAgreesWithF2j() {
    Routines.sweep("[sd](" + Routines.LEVEL_3 + ")", child -> child.backend("opencl"));
  }

  /** From some order on, CLBlast's {@code gemm} pads its operands and runs another kernel. */
  @Test
  @Tag("long")
  void largeCallsAreRight() {
    String[] problems = Routines.atOrder(Routines.LEVEL_3, 1100);
    ChildJvm child = workload(problems).options("-XX:TieredStopAtLevel=4");
    allOnGpu(child.limit(Duration.ofMinutes(30)), problems);
  }

  @Test
  void edgesFollowBlasRatherThanClblast() {
    Outcome.of(onOpenCl(Edges.class)).didNotWarn().usedBackend("opencl");
  }

  @Test
  void lapackAndSmallCallsStayOnTheCpu() {
    Outcome.of(
            workload("dgemm:20", "dgemm:40", "dpotrf:40").property("ferroblas.gpu.threshold", 30))
        .printed("dgemm:20 right on cpu", "dgemm:40 right on gpu", "dpotrf:40 right on cpu")
        .didNotWarn();
  }

  /** On Java 8 every safepoint is a SIGSEGV in each running thread. The cache starts empty. */
  @Test
  void signalsWorkWhileTheDriverStartsAndCompiles() {
    for (ChildJvm child :
        new ChildJvm[] {onOpenCl(Signals.class).jdk(8), onOpenCl(Signals.class)}) {
      Outcome.of(child.env("POCL_CACHE_DIR", folder).options("-Xcheck:jni"))
          .printed("ssyrk:40 right on gpu", "dsyrk:40 right on gpu", "7/0 throws")
          .neverMentioned("SIGSEGV handler")
          .neverMentioned("SIGFPE handler")
          .neverMentioned("SIGTERM handler")
          .didNotWarn();
    }
  }

  @Test
  void aHandlerTakenByAnotherWayIsPutBack() throws Exception {
    allOnGpu(odd("takes-sigfpe", "dgemm:40"), "dgemm:40");
  }

  @Test
  void theProcessEndsCleanlyInMidCall() {
    Outcome.of(onOpenCl(Abandons.class)).didNotWarn().neverMentioned("fatal");
  }

  @Test
  void gpuFallsToOpenClWithoutNvidiasDriver() {
    allOnGpu(workload("dgemm:40").backend("gpu").env("CUDA_VISIBLE_DEVICES", -1), "dgemm:40");
  }

  @Test
  void nothingIsLoadedUnasked() {
    Outcome.of(ChildJvm.of(Mapped.class)).printed("OpenCL is mapped: false");
    Outcome.of(onOpenCl(Mapped.class)).printed("OpenCL is mapped: true");
  }

  @Test
  void aDeviceWithoutDoublesServesFloats() throws Exception {
    Outcome.of(odd("no-doubles", "dgemm:40", "sgemm:40"))
        .printed("dgemm:40 right on cpu", "sgemm:40 right on gpu")
        .hasOneLine("has no double precision")
        .usedBackend("opencl");
  }

  @Test
  void withoutADriverTheCpuServes() {
    fallsBack(workload("dgemm:40").env("OCL_ICD_VENDORS", folder), "no OpenCL driver", "clinfo");
  }

  @Test
  void withoutADeviceTheCpuServes() {
    fallsBack(workload("dgemm:40").env("POCL_DEVICES", "none"), "no OpenCL device");
    fallsBack(workload("dgemm:40").property("ferroblas.gpu.devices", 7), "device 7 was asked for");
  }

  @Test
  void aLibraryThatIsNotClblastIsRefused() throws IOException {
    Files.copy(Paths.get(PREFIX, "lib/libOpenCL.so.1"), folder.resolve("libclblast.so.1"));
    fallsBack(
        workload("dgemm:40").env("LD_LIBRARY_PATH", folder), "has no CLBlastSgemm", "Install");
  }

  @Test
  void aLibraryWithNoVersionInItsNameComesLast() throws IOException {
    Files.copy(Paths.get(PREFIX, "lib/libOpenCL.so.1"), folder.resolve("libclblast.so"));
    allOnGpu(workload("dgemm:40").env("LD_LIBRARY_PATH", folder), "dgemm:40");
  }

  /** Under this flag PoCL 7.1 builds kernels that fail only when they are due to run. */
  @Test
  void aKernelThatFailsInTheQueueIsNoticed() {
    ChildJvm child =
        workload("dsyrk:40", "dgemm:40").env("POCL_EXTRA_BUILD_FLAGS", "-w -cl-opt-disable");
    fallsBack(child, "status -14").printed("dsyrk:40 right on cpu");
  }

  @Test
  void aFaultAfterSomeTilesLeavesTheRightResult() throws Exception {
    fallsBack(odd("sixth-read", "dgemm:100", "dgemm:40"), "clEnqueueReadBuffer", "status -5");
    Outcome.of(odd("sixth-read", "dgemm:100").property("ferroblas.strict", true))
        .hasOneLine("dgemm:100 threw", "clEnqueueReadBuffer");
  }

  @Test
  void fullMemoryKeepsTheDevice() throws Exception {
    Outcome.of(odd("full", "dgemm:40", "sgemm:40"))
        .printed("dgemm:40 right on cpu", "sgemm:40 right on cpu")
        .warnedOnce("device memory is full")
        .usedBackend("opencl");
  }

  /** The limit allows for compiling every kernel on a busy machine. */
  private static ChildJvm onOpenCl(Class<?> main, String... arguments) {
    ChildJvm child = Workload.offloadingAll(ChildJvm.of(main, arguments));
    return child.backend("opencl").limit(Duration.ofMinutes(15));
  }

  private static ChildJvm workload(String... problems) {
    return onOpenCl(Workload.class, problems);
  }

  private static ChildJvm tiled(String... problems) {
    return workload(problems).property("ferroblas.test.gpuTile", 32);
  }

  private static void allOnGpu(ChildJvm child, String... problems) {
    Outcome.of(child)
        .hasLines(problems.length, "right on gpu")
        .printed("7/0 throws")
        .usedBackend("opencl")
        .didNotWarn();
  }

  private static Outcome fallsBack(ChildJvm child, Object... cause) {
    return Outcome.of(child)
        .printed("dgemm:40 right on cpu", "7/0 throws")
        .warnedOnce(cause)
        .usedBackend("openblas");
  }

  /** The workload with {@code odd_driver.c} in front of the real libraries. */
  private ChildJvm odd(String fault, String... problems) throws IOException, InterruptedException {
    Path library = folder.resolve("libclblast.so.9");
    if (!Files.exists(library)) {
      Path source = folder.resolve("odd_driver.c");
      try (InputStream text = OpenClTest.class.getResourceAsStream("odd_driver.c")) {
        Files.copy(text, source);
      }
      String real = PREFIX + "/lib";
      ProcessBuilder compiler =
          new ProcessBuilder(
              "cc",
              "-shared",
              "-fPIC",
              "-o",
              library.toString(),
              source.toString(),
              "-Wl,--no-as-needed,-rpath," + real,
              real + "/libclblast.so");
      assertEquals(0, compiler.inheritIO().start().waitFor());
    }
    return tiled(problems)
        .env("LD_LIBRARY_PATH", folder)
        .env("OPENCL_DYLIB_PATH", library)
        .env("ODD_DRIVER", fault);
  }

  /** Makes a call, and says whether that loaded any part of OpenCL. */
  static final class Mapped {
    public static void main(String[] none) throws IOException {
      Workload.main(new String[] {"dgemm:200"});
      boolean mapped =
          Files.readAllLines(Paths.get("/proc/self/maps")).stream()
              .anyMatch(line -> line.matches(".*/lib(OpenCL|pocl|clblast)\\.so.*"));
      System.out.println("OpenCL is mapped: " + mapped);
    }
  }

  /** Returns while daemon threads are calling the device. */
  static final class Abandons {
    public static void main(String[] none) throws InterruptedException {
      Problem problem = new Problem("dgemm:100");
      for (int i = 0; i < 2; i++) {
        Signals.daemon(problem::check);
      }
      while (Workload.gpuCalls() < 10) {
        Thread.sleep(5);
      }
    }
  }
}
