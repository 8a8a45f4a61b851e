package dev.ferroblas.tests.spark;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.examples.launch.Provided;
import dev.ferroblas.examples.launch.SparkRun;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A PySpark job runs natively on every JVM, as the plugin's metrics show through a real sink. */
class PySparkTest {
  @Tag("sparks")
  @Test
  void metricsShowNativeCallsEverywhere()
      throws IOException, InterruptedException, ExecutionException {
    Sparks.require("numpy");
    SparkRun run = Sparks.withPlugin(Sparks.NEWEST, "python");
    Path metrics = Files.createDirectory(run.folder().resolve("metrics"));
    String sink = "spark.metrics.conf.*.sink.csv.";
    run.options("--jars", Provided.ferroblas().toString())
        .env("PYTHONPATH", Provided.path("numpy"))
        .conf(sink + "class", "org.apache.spark.metrics.sink.CsvSink")
        .conf(sink + "directory", metrics)
        .conf(sink + "period", 1);

    // Spark may kill a stopping executor in the middle of its last report, so look while it runs.
    Path release = run.folder().resolve("release");
    FutureTask<Void> job = startUntil(release, run);
    try {
      awaitPositive(job, metrics, "driver", "total.(kernel|library).calls");
      awaitPositive(job, metrics, "0", "dsprk.kernel.*.calls");
      awaitPositive(job, metrics, "1", "dsprk.kernel.*.calls");
    } finally {
      Files.createFile(release);
      job.get();
    }
    assertTrue(run.log().stream().anyMatch(line -> line.startsWith("Spark and NumPy agree")));
  }

  private static FutureTask<Void> startUntil(Path release, SparkRun run) {
    List<String> application =
        Arrays.asList(
            Provided.path("holdOpen").toString(),
            Provided.path("python").toString(),
            release.toString());
    FutureTask<Void> job =
        new FutureTask<>(
            () -> {
              run.submit(application);
              return null;
            });
    new Thread(job, "spark-submit").start();
    return job;
  }

  private static void awaitPositive(Future<?> job, Path metrics, String jvm, String gauge)
      throws IOException, InterruptedException {
    String name = ".*\\." + jvm + "\\.plugin\\." + Sparks.PLUGIN + "\\." + gauge + "\\.csv";
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(4);
    while (!anyPositive(metrics, name)) {
      assertTrue(
          !job.isDone() && System.nanoTime() < deadline,
          "nothing positive in " + metrics + "/" + name);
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
