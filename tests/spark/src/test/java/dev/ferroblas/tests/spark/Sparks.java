package dev.ferroblas.tests.spark;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ferroblas.examples.launch.Provided;
import dev.ferroblas.examples.launch.SparkRun;
import java.io.IOException;
import java.time.Duration;

/** Starts Spark runs as the tests want them. */
final class Sparks {
  static final String NEWEST = System.getProperty("versions.newest");
  static final String PLUGIN = "dev.ferroblas.spark.FerroblasPlugin";
  static final String[] NATIVE_TIERS = {"KERNEL", "LIBRARY"};

  private Sparks() {}

  /** Spark as it comes. Skips the test if this version or its JDK could not be fetched. */
  static SparkRun stock(String version, String name) throws IOException {
    require("spark." + version);
    require("jdk." + version);
    return new SparkRun(version, name)
        .limit(Duration.ofMinutes(10))
        .env("FERROBLAS_BACKEND", "auto")
        // Each JVM lives for seconds, so the optimising compiler costs more than it gains.
        .javaOption("-XX:TieredStopAtLevel=1")
        .javaOption("-XX:+UseSerialGC");
  }

  /** With the jar in {@code jars/}, listed after netlib's, where shadowing cannot help. */
  static SparkRun withJarCopied(String version, String name) throws IOException {
    SparkRun run = stock(version, name).javaOption("-Dferroblas.stats=true");
    run.home().addInOrder(Provided.ferroblas(), false);
    return run;
  }

  /** With the plugin, which alone can turn the statistics on. The caller adds {@code --jars}. */
  static SparkRun withPlugin(String version, String name) throws IOException {
    return stock(version, name)
        .onTwoExecutors()
        .conf("spark.plugins", PLUGIN)
        .conf("spark.ferroblas.stats", true);
  }

  static void require(String name) {
    String reason = Provided.whyMissing(name);
    assumeTrue(reason == null, () -> name + " is unavailable: " + reason);
  }
}
