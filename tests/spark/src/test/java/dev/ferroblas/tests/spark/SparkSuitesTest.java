package dev.ferroblas.tests.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.examples.jobs.Report;
import dev.ferroblas.examples.launch.Provided;
import dev.ferroblas.examples.launch.SparkRun;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Suites from the test jars that Spark publishes pass with ferroblas registered. */
class SparkSuitesTest {
  @Test
  @Tag("long")
  void quickSuites() throws IOException {
    Report report =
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
    assertNativeLapack(report);
  }

  @Test
  @Tag("long")
  void slowSuites() throws IOException {
    Report report =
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
    assertNativeLapack(report);
    // Their Gramians have too few features to be replaced.
    assertReplaced(report, "als", "recommend", "blocking");
  }

  @Test
  @Tag("long")
  void unsupervisedSuites() throws IOException {
    Report report =
        assertPass(
            "unsupervised-suites",
            "mllib.clustering.KMeansSuite",
            "mllib.clustering.DistanceMeasureSuite",
            "ml.clustering.KMeansSuite",
            "ml.clustering.GaussianMixtureSuite",
            "mllib.clustering.LDASuite",
            "ml.clustering.LDASuite",
            "mllib.feature.Word2VecSuite",
            "ml.feature.Word2VecSuite",
            "ml.stat.SummarizerSuite",
            "ml.stat.CorrelationSuite",
            "mllib.stat.CorrelationSuite");
    assertReplaced(report, "kmeans", "gaussian-mixture", "lda", "word2vec", "summarizer");
  }

  @Test
  @Tag("long")
  void supervisedSuites() throws IOException {
    Report report =
        assertPass(
            "supervised-suites",
            "ml.feature.InstanceSuite",
            "ml.classification.LogisticRegressionSuite",
            "ml.classification.LinearSVCSuite",
            "ml.classification.FMClassifierSuite",
            "ml.regression.FMRegressorSuite",
            "ml.regression.GeneralizedLinearRegressionSuite");
    assertReplaced(report, "logistic", "blocking", "fm");
  }

  @Test
  @Tag("long")
  void pipelineSuites() throws IOException {
    Report report =
        assertPass(
            "pipeline-suites",
            "ml.feature.HashingTFSuite",
            "ml.feature.CountVectorizerSuite",
            "ml.feature.IDFSuite",
            "ml.feature.MinHashLSHSuite",
            "ml.evaluation.ClusteringEvaluatorSuite",
            "ml.clustering.BisectingKMeansSuite",
            "mllib.clustering.BisectingKMeansSuite",
            "ml.classification.NaiveBayesSuite",
            "ml.classification.MultilayerPerceptronClassifierSuite",
            "ml.ann.ANNSuite",
            "ml.ann.GradientSuite",
            "ml.optim.loss.RDDLossFunctionSuite",
            "ml.optim.loss.DifferentiableRegularizationSuite",
            "ml.regression.AFTSurvivalRegressionSuite",
            "mllib.optimization.LBFGSSuite",
            "mllib.optimization.GradientDescentSuite",
            "mllib.classification.LogisticRegressionSuite",
            "mllib.recommendation.MatrixFactorizationModelSuite");
    assertReplaced(
        report,
        "terms",
        "minhash",
        "silhouette",
        "perceptron",
        "aggregate",
        "penalties",
        "rdd-logistic",
        "passes");
  }

  private static void assertReplaced(Report report, String... replacements) {
    for (String name : replacements) {
      assertTrue(report.calls("suites", "mllib-" + name, "JAVA") > 0, name + " never ran");
    }
  }

  private static Report assertPass(String name, String... suites) throws IOException {
    SparkRun run =
        Sparks.withJarCopied(System.getProperty("versions.suites"), name)
            .limit(Duration.ofHours(1));
    for (String jar : System.getProperty("suites.jars").split(File.pathSeparator)) {
      run.home().add(Paths.get(jar));
    }
    if (System.getProperty("suites.files") != null) {
      run.options("--driver-class-path", System.getProperty("suites.files"));
      // Some suites read the distribution's samples from there.
      Path samples = run.folder().resolveSibling("data");
      Files.deleteIfExists(samples);
      Files.createSymbolicLink(
          samples, Provided.path("spark." + System.getProperty("versions.suites")).resolve("data"));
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
    return report;
  }

  private static void assertNativeLapack(Report report) {
    assertTrue(report.calls("suites", "dppsv", Sparks.NATIVE_TIERS) > 0, "no native dppsv");
    assertTrue(report.calls("suites", "dgesdd", Sparks.NATIVE_TIERS) > 0, "no native dgesdd");
  }
}
