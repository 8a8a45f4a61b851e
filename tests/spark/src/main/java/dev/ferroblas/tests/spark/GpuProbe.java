package dev.ferroblas.tests.spark;

import dev.ferroblas.examples.jobs.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;

/** Does what {@link Probe} does, and adds which GPU each JVM was given and which ones it used. */
public final class GpuProbe {
  /** For {@code STANDIN_LOG}. It is relative, so each JVM has its own. */
  static final String LOG = "standin.log";

  private GpuProbe() {}

  public static void main(String[] args) throws IOException {
    Report report = new Report();
    try (JavaSparkContext spark = new JavaSparkContext(new SparkConf())) {
      // Two idle one-core executors take one of these tasks each.
      spark
          .parallelize(Arrays.asList(0, 1), 2)
          .map(task -> compute())
          .collect()
          .forEach(report::putAll);
      report.putAll(compute());
    }
    report.write(Paths.get(args[0]));
  }

  private static Map<String, Object> compute() throws IOException {
    Map<String, Object> facts = Probe.compute(false);
    String jvm = SparkEnv.get().executorId();
    if (TaskContext.get() != null) {
      facts.put(jvm + ".address", TaskContext.get().resourcesJMap().get("gpu").addresses()[0]);
    }
    facts.put(jvm + ".devices", devicesUsed(Paths.get(LOG)));
    return facts;
  }

  private static String devicesUsed(Path log) throws IOException {
    if (!Files.exists(log)) {
      return "none";
    }
    return Files.readAllLines(log).stream()
        .map(line -> line.split(" ")[0])
        .filter(device -> !device.equals("-"))
        .distinct()
        .collect(Collectors.joining(","));
  }
}
