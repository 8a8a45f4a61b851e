package dev.ferroblas.tests.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ferroblas.examples.jobs.Report;
import dev.ferroblas.examples.launch.Provided;
import dev.ferroblas.examples.launch.SparkRun;
import dev.ferroblas.tests.spark.replacements.ReplacementProbe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** MLlib's replaced loops reach a GPU backend on two executor JVMs, and agree with stock Spark. */
class GpuAlgorithmsTest {
  private static final String KMEANS = "kmeans/blobs";
  private static final String PCA = "gramian/PCA";
  private static final String LEAST_SQUARES = "least-squares/mixed rows";
  private static final String WIDE = "gramian/beyond a GPU's tile";
  private static final String RECOMMEND = "recommend/best five";
  private static final String FEW = String.join("|", KMEANS, PCA, LEAST_SQUARES);
  private static final String ALL =
      String.join("|", FEW, WIDE, RECOMMEND, "kmeans/ties", "least-squares/constant feature");

  private static Report stock;

  @TempDir Path folder;

  @Tag("sparks")
  @Test
  void onTheStandInForCuda() throws IOException {
    Sparks.require("standins");
    Path log = folder.resolve("log");
    SparkRun run = on("cuda").env("LD_LIBRARY_PATH", Provided.path("standins"));
    Report ours = assertServed(run.env("STANDIN_LOG", log), ALL);
    assertEquals(2, ours.calls(WIDE, "dgemm", "GPU"), "a tile above the diagonal, in two tasks");
    assertTrue(ours.calls(RECOMMEND, "sgemm", "GPU") > 0);
    List<String> calls = Files.readAllLines(log);
    assertFalse(calls.stream().anyMatch(call -> call.contains("misuse")));
  }

  @Test
  @Tag("sparks")
  void onOpenCl() throws IOException {
    String reason = System.getenv("FERROBLAS_TEST_OPENCL_MISSING");
    assumeTrue(reason == null, () -> "OpenCL is unavailable: " + reason);
    assertServed(on("opencl"), FEW);
  }

  /** The driver is left out, so that every call in the tier {@code gpu} is an executor's. */
  private static SparkRun on(String backend) throws IOException {
    return Sparks.stock(Sparks.NEWEST, "mllib-on-" + backend)
        .onTwoExecutors()
        .conf("spark.executor.extraClassPath", Provided.ferroblas())
        .javaOption("-Dferroblas.backend=" + backend)
        .javaOption("-Dferroblas.gpu.threshold=2")
        .javaOption("-Dferroblas.test.rank=true")
        .javaOption("-Dferroblas.strict=true")
        .javaOption("-Dferroblas.stats=true");
  }

  private Report assertServed(SparkRun run, String cases) throws IOException {
    if (stock == null) {
      stock = probe(Sparks.stock(Sparks.NEWEST, "mllib-on-stock"), ALL);
    }
    Report ours = probe(run, cases);
    ReplacementsTest.assertAgree(stock, ours, true);
    assertTrue(ours.calls(KMEANS, "sgemm", "GPU") > 0);
    // A partition has more rows than a CPU's batch.
    assertEquals(2, ours.calls(PCA, "dsyrk", "GPU"));
    assertEquals(2, ours.calls(LEAST_SQUARES, "dsyrk", "GPU"));
    return ours;
  }

  private Report probe(SparkRun run, String cases) throws IOException {
    return run.main(ReplacementProbe.class.getName(), cases, folder.resolve("model").toString());
  }
}
