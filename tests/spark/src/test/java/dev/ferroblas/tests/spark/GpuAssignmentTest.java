package dev.ferroblas.tests.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.examples.jobs.Report;
import dev.ferroblas.examples.launch.Provided;
import dev.ferroblas.examples.launch.SparkRun;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The jar's discovery script, and the plugin's use of what Spark assigns, on stand-in GPUs. */
class GpuAssignmentTest {
  @TempDir Path folder;
  private Path script;

  @BeforeEach
  void extractTheScript() throws IOException {
    script = folder.resolve("find-gpus.sh");
    try (ZipFile jar = new ZipFile(Provided.ferroblas().toFile())) {
      Files.copy(jar.getInputStream(jar.getEntry("find-gpus.sh")), script);
    }
    assertTrue(script.toFile().setExecutable(true));
  }

  @Test
  @Tag("sparks")
  void twoExecutorsOnOneHostEachUseTheirOwnDeviceAndTheDriverNone() throws IOException {
    Sparks.require("standins");
    SparkRun run = Sparks.withPlugin(Sparks.NEWEST, "gpus");
    Report report =
        run.options("--master", "local-cluster[1,2,2048]", "--jars", Provided.ferroblas() + "")
            .conf("spark.executor.cores", 1)
            .conf("spark.worker.resource.gpu.amount", 2)
            .conf("spark.worker.resource.gpu.discoveryScript", script)
            .conf("spark.executor.resource.gpu.amount", 1)
            .conf("spark.task.resource.gpu.amount", 1)
            .conf("spark.ferroblas.backend", "cuda")
            .conf("spark.ferroblas.strict", true)
            .conf("spark.ferroblas.gpu.threshold", 0)
            .env("CUDA_VISIBLE_DEVICES", "6,4")
            .env("LD_LIBRARY_PATH", Provided.path("standins"))
            .env("STANDIN_DEVICES", 2)
            .env("STANDIN_LOG", GpuProbe.LOG)
            .main(GpuProbe.class.getName());
    assertNotEquals(report.get("0.address"), report.get("1.address"));
    for (String executor : new String[] {"0", "1"}) {
      RoutesTest.assertRightAnswers(report, executor);
      assertEquals("cuda", report.get(executor + ".backend"));
      assertTrue(report.calls(executor, "dgemm", "GPU") > 0, "Spark's call on " + executor);
      assertTrue(report.calls(executor, "dsyev", "GPU") > 0, "Breeze's call on " + executor);
      String ordinal = report.get(executor + ".address").equals("6") ? "0" : "1";
      assertEquals(ordinal, report.get(executor + ".devices"));
    }
    RoutesTest.assertRightAnswers(report, "driver");
    assertEquals("openblas", report.get("driver.backend"));
    assertEquals("none", report.get("driver.devices"));
  }

  @ParameterizedTest(name = "visible: {0}; nvidia-smi: {1}")
  @CsvSource(
      delimiter = '|',
      value = {
        " | echo 0; echo 1 | 0 | {\"name\":\"gpu\",\"addresses\":[\"0\",\"1\"]}",
        "GPU-9f-c,2,-1,3 | echo 0 | 0 | [\"GPU-9f-c\",\"2\"]}",
        "'' | echo 0 | 1 | CUDA_VISIBLE_DEVICES= lists no GPU",
        " | echo No devices were found | 1 | nvidia-smi lists no GPU",
        " | echo No driver; exit 9 | 1 | No driver"
      })
  void theScript(String visible, String nvidiaSmi, int status, String printed) throws Exception {
    Path fake =
        Files.write(folder.resolve("nvidia-smi"), ("#!/bin/sh\n" + nvidiaSmi).getBytes(UTF_8));
    assertTrue(fake.toFile().setExecutable(true));
    Path output = folder.resolve("output");
    ProcessBuilder command = new ProcessBuilder("sh", script.toString()).redirectErrorStream(true);
    command.environment().put("PATH", folder + File.pathSeparator + System.getenv("PATH"));
    command.environment().compute("CUDA_VISIBLE_DEVICES", (name, inherited) -> visible);
    assertEquals(status, command.redirectOutput(output.toFile()).start().waitFor());
    String text = new String(Files.readAllBytes(output), UTF_8);
    assertTrue(text.trim().endsWith(printed), text);
  }
}
