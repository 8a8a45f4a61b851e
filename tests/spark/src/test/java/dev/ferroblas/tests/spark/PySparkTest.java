package dev.ferroblas.tests.spark;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.examples.launch.Provided;
import dev.ferroblas.examples.launch.SparkRun;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** A PySpark job runs natively on every JVM, as the plugin's metrics show through a real sink. */
class PySparkTest {
  @Test
  void metricsShowNativeCallsEverywhere() throws IOException, InterruptedException {
    Sparks.require("numpy");
    SparkRun run = Sparks.withPlugin(Sparks.NEWEST, "python");
    Path metrics = Files.createDirectory(run.folder().resolve("metrics"));
    String sink = "spark.metrics.conf.*.sink.csv.";
    run.options("--jars", Provided.ferroblas().toString())
        .env("PYTHONPATH", Provided.path("numpy"))
        .conf(sink + "class", "org.apache.spark.metrics.sink.CsvSink")
        .conf(sink + "directory", metrics)
        .conf(sink + "period", 3600) // only the report that each JVM makes as it stops
        .submit(Collections.singletonList(Provided.path("python").toString()));

    assertTrue(run.log().stream().anyMatch(line -> line.startsWith("Spark and NumPy agree")));
    awaitPositive(metrics, "driver", "total.library.calls");
    awaitPositive(metrics, "0", "dspr.(kernel|library).*.calls");
    awaitPositive(metrics, "1", "dspr.(kernel|library).*.calls");
  }

  /** Executors may still be stopping when the driver has gone. */
  private static void awaitPositive(Path metrics, String jvm, String gauge)
      throws IOException, InterruptedException {
    String name = ".*\\." + jvm + "\\.plugin\\." + Sparks.PLUGIN + "\\." + gauge + "\\.csv";
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
    while (!anyPositive(metrics, name)) {
      assertTrue(System.nanoTime() < deadline, "nothing positive in " + metrics + "/" + name);
      Thread.sleep(200);
    }
  }

  private static boolean anyPositive(Path metrics, String name) throws IOException {
    for (File file : metrics.toFile().listFiles(candidate -> candidate.getName().matches(name))) {
      List<String> rows = Files.readAllLines(file.toPath());
      if (rows.stream().anyMatch(row -> row.matches("\\d+,[1-9]\\d*"))) {
        return true;
      }
    }
    return false;
  }
}
