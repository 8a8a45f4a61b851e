package dev.ferroblas.tests.gpu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Outcome;
import dev.ferroblas.tests.Provided;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The {@code nvblas} backend on the stand-ins for the driver and NVBLAS. */
@Execution(ExecutionMode.CONCURRENT)
class NvblasTest {
  @TempDir Path folder;

  @Test
  void everyRoutineIsRightInTilesOnTheChosenDevices() throws IOException {
    String[] problems = Routines.atOrder(Routines.LEVEL_3, 150);
    Path files = Files.createDirectory(folder.resolve("a b#c"));
    ChildJvm child =
        workload(problems).env("STANDIN_DEVICES", 3).property("ferroblas.tmpdir", files);
    StandIns.run(child.property("ferroblas.gpu.devices", "0,2"))
        .hasLines(problems.length, "right on gpu")
        .usedBackend("nvblas")
        .didNotWarn();
    assertTrue(log().contains("nvblas on devices 0 2\n"), log());
    assertTrue(StandIns.devicesCalling("sgemm_", folder.resolve("log")).size() >= 27, "tiles");
    assertArrayEquals(new String[0], files.toFile().list());
  }

  /** NVBLAS hands calls this small to the forwarding library. */
  @Test
  void everyFlagAndEmptySizeAgreesWithF2j() {
    Routines.sweep(
        "[sd](" + Routines.LEVEL_3 + ")", child -> StandIns.under(child).backend("nvblas"));
  }

  @Test
  void edgesFollowBlasAndRaiseNoFalseAlarm() {
    ChildJvm child = Workload.offloadingAll(ChildJvm.of(Edges.class)).backend("nvblas");
    StandIns.run(StandIns.under(child)).didNotWarn().usedBackend("nvblas");
  }

  /** Each fault comes after some tiles are done. The self-test makes two calls to {@code dgemm}. */
  @ParameterizedTest
  @CsvSource({
    "dgemm, 17:once", "dgemm, 17:late", "sgemm, 15:wrong", "dsymm, 4:late", "ssyrk, 4:once",
    "dsyr2k, 4:wrong", "dtrmm, 5:once", "strmm, 5:late", "strsm, 5:sticky", "dtrsm, 5:late"
  })
  void anUnfinishedResultIsNoticedAndMadeGood(String routine, String fault) {
    ChildJvm child = workload(routine + ":192", "dgemm:40");
    StandIns.run(child.env("STANDIN_FAULT", routine + "_:" + fault))
        .hasOneLine(routine + ":192 right")
        .printed("dgemm:40 right on cpu")
        .warnedOnce("NVBLAS's " + routine, "unwritten")
        .usedBackend("openblas");
  }

  @Test
  void underStrictAnUnwrittenResultThrows() {
    ChildJvm child = workload("dtrsm:64").env("STANDIN_FAULT", "dtrsm_:1");
    StandIns.run(child.property("ferroblas.strict", true))
        .hasOneLine("dtrsm:64 threw", "NVBLAS's dtrsm", "unwritten");
  }

  @ParameterizedTest
  @CsvSource({
    "STANDIN_FAULT, dgemm_:2, order 512 left its result unwritten",
    "STANDIN_FAULT, dgemm_:2:wrong, order 512 gave a wrong result",
    "STANDIN_NVBLAS_ON_CPU, 1, order 512 ran on the CPU"
  })
  void aFailedSelfTestLeavesTheCpuInCharge(String variable, String value, String cause) {
    fallsBack(workload("dgemm:40").env(variable, value), "self-test", cause);
  }

  @Test
  void withoutADeviceNvblasIsNeverCalled() throws IOException {
    fallsBack(workload("dgemm:40").env("STANDIN_DEVICES", 0), "device");
    assertFalse(log().contains("gemm"), log());
  }

  @Test
  void aUsersConfigIsRespected() throws IOException {
    Path blas = Provided.referenceLapack().resolveSibling("libblas.so.3");
    String text = "# mine\nNVBLAS_GPU_LIST 1\nNVBLAS_CPU_BLAS_LIB " + blas + "\n";
    ChildJvm child = configured(workload("dgemm:70", "strsm:8"), text).env("STANDIN_DEVICES", 2);
    StandIns.run(child.env("LD_LIBRARY_PATH", Provided.path("standins") + ":" + blas.getParent()))
        .printed("dgemm:70 right on gpu", "strsm:8 right on gpu")
        .didNotWarn();
    assertTrue(log().contains("nvblas on devices 1\n"), log());
    assertEquals(text, new String(Files.readAllBytes(folder.resolve("nvblas.conf")), UTF_8));
  }

  @ParameterizedTest
  @CsvSource({
    "NVBLAS_TILE_DIM 2048, it has no NVBLAS_CPU_BLAS_LIB",
    "NVBLAS_CPU_BLAS_LIB /nonexistent/libblas.so, No such file",
    "NVBLAS_CPU_BLAS_LIB libm.so.6, does not export sgemm_",
    "NVBLAS_CPU_BLAS_LIB libnvblas.so.13, it is NVBLAS itself",
    "NVBLAS_GPU_LIST 4, but the driver has 1"
  })
  void aBadConfigIsRefusedBeforeNvblasReadsIt(String text, String cause) throws IOException {
    fallsBack(configured(workload("dgemm:40"), text), "nvblas.conf", cause);
    assertFalse(log().contains("gemm"), log());
  }

  @Test
  void aMissingConfigWarnsOrUnderStrictThrows() {
    ChildJvm child = workload("dgemm:40").env("NVBLAS_CONFIG_FILE", folder.resolve("absent"));
    fallsBack(child, "absent: it cannot be read", "unset NVBLAS_CONFIG_FILE");
    StandIns.run(child.property("ferroblas.strict", true))
        .hasOneLine("dgemm:40 threw", "absent: it cannot be read");
  }

  private ChildJvm workload(String... problems) {
    return StandIns.under(Workload.on("nvblas", problems))
        .property("ferroblas.test.gpuTile", 64)
        .env("STANDIN_LOG", folder.resolve("log"));
  }

  private ChildJvm configured(ChildJvm child, String text) throws IOException {
    Path file = Files.write(folder.resolve("nvblas.conf"), text.getBytes(UTF_8));
    return child.env("NVBLAS_CONFIG_FILE", file);
  }

  private String log() throws IOException {
    return new String(Files.readAllBytes(folder.resolve("log")), UTF_8);
  }

  private static Outcome fallsBack(ChildJvm child, Object... cause) {
    return StandIns.run(child)
        .printed("dgemm:40 right on cpu")
        .warnedOnce(cause)
        .usedBackend("openblas");
  }
}
