package dev.ferroblas.tests.gpu;

import static dev.ferroblas.tests.gpu.StandIns.cuda;
import static dev.ferroblas.tests.gpu.StandIns.run;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.ferroblas.bridge.ConstantArrays;
import dev.ferroblas.routines.Blas;
import dev.ferroblas.routines.Lapack;
import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Outcome;
import dev.ferroblas.tests.Provided;
import dev.ferroblas.tests.sweep.Supervisor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.netlib.util.intW;

/** The backend {@code cuda} through the Java API, on stand-ins that work. */
@Execution(CONCURRENT)
class CudaTest {
  @TempDir Path folder;

  @Test
  void everyRoutineAgreesWithF2jInEveryMode() {
    Supervisor sweep = Routines.sweep(Routines.ALL, child -> StandIns.under(child).backend("cuda"));
    assertEquals(26, sweep.having("gpu").size());
  }

  @Test
  void everyModeOfLevel3WorksInTilesOnTwoDevicesUnderTheJvmsJniChecks() {
    Routines.sweep(
        Routines.LEVEL_3,
        child ->
            StandIns.under(child)
                .backend("cuda")
                .options("-Xcheck:jni")
                .property("ferroblas.test.gpuTile", 16)
                .env("STANDIN_DEVICES", 2));
  }

  @Test
  void matricesLargerThanTheDevicesMemoryAreSharedAmongDevices() throws IOException {
    Path log = folder.resolve("log");
    String[] problems = Routines.atOrder(Routines.LEVEL_3, 400);
    Outcome outcome =
        run(
            cuda(problems)
                .env("STANDIN_DEVICES", 2)
                .env("STANDIN_MEMORY", "1m")
                .env("STANDIN_LOG", log));
    assertAllOnGpu(outcome, problems)
        .hasOneLine("[INFO]", "backend cuda", "GPU 0", "GPU 1", "over openblas");
    assertEquals(2, new HashSet<>(StandIns.devicesCalling("cublasDgemm", log)).size());
  }

  /** Large enough for several threads to stage, while the collector moves the arrays. */
  @ParameterizedTest
  @ValueSource(strings = {"-Xcheck:jni", "-XX:+UseG1GC"})
  void stagingThreadsReachJavasArrays(String option) {
    String[] problems = {"dgemm:520", "dgetrf:520"};
    Outcome outcome =
        run(
            cuda(problems)
                .options(option)
                .property("ferroblas.threads", 4)
                .property("workload.collects", true));
    assertAllOnGpu(outcome, problems).neverMentioned("WARNING").neverMentioned("Warning");
  }

  /** Spark sets these variables for its executors. */
  @Test
  void stagingObeysOurOwnCapOnThreadsAndNoOther() {
    ChildJvm child =
        cuda("dgemm:70")
            .options("-XX:ActiveProcessorCount=6")
            .env("OMP_NUM_THREADS", 1)
            .env("OPENBLAS_NUM_THREADS", 1);
    run(child).printed("5 staging helpers").hasOneLine("[INFO]", ", threads 1");
    run(child.property("ferroblas.threads", 3)).printed("2 staging helpers");
  }

  @Test
  void lapackResultsBeyondScratchWaitOnTheHeap() {
    String[] problems = {"dgetrf:1050", "spotrf:1000"};
    ChildJvm child = cuda(problems).options("-Xcheck:jni").property("ferroblas.scratch", "8m");
    assertAllOnGpu(run(child), problems).neverMentioned("WARNING").neverMentioned("Warning");
  }

  @Test
  void equalConstantArraysAreUploadedOnce() throws IOException {
    Path log = folder.resolve("log");
    ChildJvm child = Workload.offloadingAll(ChildJvm.of(Constants.class)).backend("cuda");
    run(StandIns.under(child).env("STANDIN_LOG", log)).printed("[4.0, 4.0, 4.0, 8.0, 4.0, 12.0]");
    int productsAndTheirB = 6;
    assertEquals(productsAndTheirB + 4, StandIns.devicesCalling("cuMemcpyHtoD", log).size());
  }

  @Test
  void aDeviceThatAnotherProcessHoldsIsPassedOver() {
    run(cuda("dgemm:70").env("STANDIN_DEVICES", 2).env("STANDIN_TAKEN", 0))
        .printed("dgemm:70 right on gpu", "backend=cuda")
        .warnedOnce("device 0", "CUDA_ERROR_DEVICE_UNAVAILABLE");
  }

  @Test
  void onlyTheDevicesAskedForAreTouched() throws IOException {
    Path log = folder.resolve("log");
    run(cuda("dgemm:70")
            .env("FERROBLAS_GPU_DEVICES", 1)
            .env("STANDIN_DEVICES", 3)
            .env("STANDIN_LOG", log))
        .printed("dgemm:70 right on gpu");
    assertEquals(
        Collections.singleton("1"), new HashSet<>(StandIns.devicesCalling("cublasDgemm", log)));
  }

  @Test
  void theThresholdIsTheLeastOrderOffloaded() {
    run(cuda("dgemm:39", "dgemm:40", "spotrf:39", "spotrf:40")
            .property("ferroblas.gpu.threshold", 40))
        .printed("dgemm:39 right on cpu", "dgemm:40 right on gpu")
        .printed("spotrf:39 right on cpu", "spotrf:40 right on gpu")
        .didNotWarn();
  }

  @ParameterizedTest(name = "Java {0}")
  @ValueSource(ints = {8, 25})
  void thresholdZeroSendsEvenTheTiniestCalls(int jdk) {
    String[] problems = Routines.atOrder(Routines.ALL, 1);
    assertAllOnGpu(run(cuda(problems).jdk(jdk).property("ferroblas.log", "warn")), problems);
  }

  @Test
  void measuredRatesKeepSmallCallsOnTheCpu() {
    run(cuda("dgemm:4").property("ferroblas.gpu.threshold", "auto"))
        .printed("dgemm:4 right on cpu", "backend=cuda")
        .hasOneLine("[INFO]", "GFLOPS")
        .didNotWarn();
  }

  @Test
  void theSlimJarOffloadsFromBuiltin() {
    List<Path> classpath = new ArrayList<>(Provided.classpath());
    classpath.replaceAll(entry -> entry.equals(Provided.jar()) ? Provided.slimJar() : entry);
    ChildJvm child = cuda("dgemm:70", "dgemm:71").classpath(classpath);
    run(child.env("STANDIN_FAULT", "cublasDgemm:2"))
        .printed("dgemm:70 right on gpu", "dgemm:71 right on cpu")
        .neverMentioned("bundled");
  }

  @Test
  void gpuPicksABackendThatWorks() {
    ChildJvm child = cuda("dgemm:70").backend("GPU").env("CONDA_PREFIX", "");
    run(child).printed("dgemm:70 right on gpu", "backend=cuda").didNotWarn();
    run(child.env("STANDIN_FAULT", "cublasGetProperty:1"))
        .printed("dgemm:70 right on gpu", "backend=nvblas")
        .didNotWarn();
    run(child.env("STANDIN_DEVICES", 0).env("OCL_ICD_VENDORS", folder))
        .printed("backend=openblas")
        .warnedOnce("ferroblas.backend=GPU cannot be used", "cuda: ", "nvblas: ", "opencl: ");
  }

  @Test
  void autoNeverTouchesAGpu() {
    Path log = folder.resolve("log");
    run(cuda("dgemm:300").backend("auto").env("STANDIN_LOG", log))
        .printed("dgemm:300 right on cpu", "backend=openblas");
    assertFalse(Files.exists(log));
  }

  @ParameterizedTest(name = "{0} threads on Java {1}")
  @CsvSource({"small, 8", "virtual, 25"})
  void manyThreadsShareTwoDevices(String kind, int jdk) {
    ChildJvm crowd = Workload.offloadingAll(ChildJvm.of(Crowd.class, kind)).backend("cuda");
    run(StandIns.under(crowd).jdk(jdk).env("STANDIN_DEVICES", 2).property("ferroblas.strict", true))
        .printed(Crowd.THREADS * 26 + " calls on gpu");
  }

  @Test
  void screeningAndNumericalFailuresGiveLapacksOwnAnswers() {
    run(StandIns.under(Workload.offloadingAll(ChildJvm.of(Failures.class)).backend("cuda")))
        .printed("dsyev: info 1, w [NaN, NaN]", "dpotrf: info 2", "dgesv: info 2, b [5.0, 6.0]")
        .printed("0 calls on gpu")
        .didNotWarn();
  }

  private static Outcome assertAllOnGpu(Outcome outcome, String[] problems) {
    for (String problem : problems) {
      outcome.printed(problem + " right on gpu");
    }
    return outcome.printed("backend=cuda", "7/0 throws").didNotWarn();
  }

  /** Multiplies by constant matrices, of which two are equal, and last by one that changes. */
  static final class Constants {
    public static void main(String[] args) {
      float[][] constants = {filled(1), filled(1), filled(2)};
      Arrays.stream(constants).forEach(ConstantArrays::declare);
      List<Float> corners = new ArrayList<>();
      for (int which : new int[] {0, 1, 0, 2}) {
        corners.add(cornerOfProduct(constants[which]));
      }
      float[] changing = filled(1);
      corners.add(cornerOfProduct(changing));
      Arrays.fill(changing, 3);
      corners.add(cornerOfProduct(changing));
      System.out.println(corners);
    }

    private static float cornerOfProduct(float[] a) {
      float[] c = new float[16];
      Blas.sgemm("N", "N", 4, 4, 4, 1, a, 0, 4, filled(1), 0, 4, 0, c, 0, 4);
      return c[15];
    }

    private static float[] filled(float value) {
      float[] matrix = new float[16];
      Arrays.fill(matrix, value);
      return matrix;
    }
  }

  /** A matrix with NaN, an indefinite one and a singular one. */
  static final class Failures {
    public static void main(String[] args) {
      intW info = new intW(0);
      double[] w = new double[2];
      Lapack.dsyev(
          "V", "U", 2, new double[] {1, 0, Double.NaN, 1}, 0, 2, w, 0, new double[5], 0, 5, info);
      System.out.println("dsyev: info " + info.val + ", w " + Arrays.toString(w));
      Lapack.dpotrf("U", 2, new double[] {1, 2, 2, 1}, 0, 2, info);
      System.out.println("dpotrf: info " + info.val);
      double[] b = {5, 6};
      Lapack.dgesv(2, 1, new double[] {1, 2, 2, 4}, 0, 2, new int[2], 0, b, 0, 2, info);
      System.out.println("dgesv: info " + info.val + ", b " + Arrays.toString(b));
      System.out.println(Workload.gpuCalls() + " calls on gpu");
    }
  }
}
