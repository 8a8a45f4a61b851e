package dev.ferroblas.tests.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.examples.jobs.Report;
import dev.ferroblas.examples.launch.SparkRun;
import java.io.File;
import java.io.IOException;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Suites from the test jars that Spark publishes pass with ferroblas registered. */
class SparkSuitesTest {
  @Test
  void quickSuites() throws IOException {
    assertPass(
        "quick-suites",
        "ml.linalg.BLASSuite",
        "ml.linalg.MatricesSuite",
        "ml.linalg.VectorsSuite",
        "ml.stat.distribution.MultivariateGaussianSuite",
        "mllib.linalg.BLASSuite",
        "mllib.linalg.MatricesSuite",
        "mllib.optimization.NNLSSuite",
        "mllib.feature.PCASuite",
        "ml.optim.WeightedLeastSquaresSuite");
  }

  @Test
  @Tag("long")
  void slowSuites() throws IOException {
    assertPass(
        "slow-suites",
        "mllib.linalg.VectorsSuite",
        "mllib.linalg.distributed.RowMatrixSuite",
        "mllib.linalg.distributed.IndexedRowMatrixSuite",
        "mllib.linalg.distributed.BlockMatrixSuite",
        "mllib.recommendation.ALSSuite",
        "ml.recommendation.ALSSuite",
        "ml.feature.PCASuite",
        "ml.optim.IterativelyReweightedLeastSquaresSuite",
        "ml.regression.LinearRegressionSuite");
  }

  private static void assertPass(String name, String... suites) throws IOException {
    SparkRun run =
        Sparks.withJarCopied(System.getProperty("versions.suites"), name)
            .limit(Duration.ofHours(1));
    for (String jar : System.getProperty("suites.jars").split(File.pathSeparator)) {
      run.home().add(Paths.get(jar));
    }
    Report report =
        run.options("--driver-memory", "3g")
            .conf("spark.test.home", run.folder().resolve("spark"))
            .javaOption("-Xss4m") // as in Spark's own build: ALS has long lineages
            // The matrix suites mock java.util.Random, whose annotations are in this package.
            .javaOption("--add-opens=java.base/jdk.internal.util.random=ALL-UNNAMED")
            .main(RunSuites.class.getName(), suites);

    String outcome =
        run.log().stream()
            .filter(line -> line.startsWith("Tests: ") || line.contains("***"))
            .collect(Collectors.joining("\n"));
    System.out.println(outcome);
    assertEquals("true", report.get("passed"), () -> outcome + "\nSee " + run.folder());
    assertTrue(report.calls("suites", "dppsv", Sparks.NATIVE_TIERS) > 0, "no native dppsv");
    assertTrue(report.calls("suites", "dgesdd", Sparks.NATIVE_TIERS) > 0, "no native dgesdd");
  }
}
