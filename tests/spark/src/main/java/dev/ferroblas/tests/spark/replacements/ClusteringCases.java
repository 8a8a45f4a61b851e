package dev.ferroblas.tests.spark.replacements;

import static dev.ferroblas.tests.spark.replacements.Samples.blobs;
import static dev.ferroblas.tests.spark.replacements.Samples.joined;
import static dev.ferroblas.tests.spark.replacements.Samples.mixed;
import static dev.ferroblas.tests.spark.replacements.Samples.plus;
import static dev.ferroblas.tests.spark.replacements.Samples.rounded;
import static dev.ferroblas.tests.spark.replacements.Samples.with;
import static dev.ferroblas.tests.spark.replacements.Samples.words;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.clustering.GaussianMixture;
import org.apache.spark.ml.clustering.GaussianMixtureModel;
import org.apache.spark.ml.clustering.KMeans;
import org.apache.spark.ml.clustering.KMeansModel;
import org.apache.spark.mllib.linalg.Vector;
import org.apache.spark.mllib.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** KMeans and GaussianMixture. */
final class ClusteringCases {
  private final ReplacementProbe probe;

  ClusteringCases(ReplacementProbe probe) {
    this.probe = probe;
  }

  void run() {
    kMeans();
    mixtures();
  }

  /** Two partitions add up alike in either order, so the centres must have stock's bits. */
  private void kMeans() {
    probe.run("kmeans/blobs", 0, () -> euclidean(blobs(1500, 250, 0), 70));
    probe.run("kmeans/far from the origin", 0, () -> euclidean(blobs(900, 20, 1e9), 12));
    probe.run("kmeans/tiny", 0, () -> euclidean(with(blobs(600, 20, 0), x -> x * 1e-90), 12));
    probe.run("kmeans/ties", 0, () -> euclidean(rounded(blobs(900, 3, 0)), 25));
    probe.run("kmeans/ties far away", 0, () -> euclidean(rounded(blobs(900, 3, 1e9)), 25));
    probe.run("kmeans/mixed rows", 0, () -> euclidean(mixed(blobs(900, 60, 0), 3), 40));
    probe.run("kmeans/sparse rows with ties", 0, () -> euclidean(words(900, 300), 30));
    probe.run(
        "kmeans/sparse centres",
        0,
        () -> clusters(words(900, 300), model(30).setInitializationMode("random"), 0));
    probe.run(
        "kmeans/few centres, declined",
        0,
        () -> clusters(blobs(100, 30, 0), model(2).setInitializationMode("random"), 0));
    probe.run("kmeans/empty partitions", 0, () -> clusters(blobs(100, 40, 0), model(8), 3));
    probe.run("kmeans/one row, declined", 0, () -> euclidean(blobs(1, 30, 0), 8));
    // There, BLAS rounds each term of a sum.
    probe.run("kmeans/cosine", 1e-15, () -> cosine(blobs(900, 40, 0), 20));
    probe.run("kmeans/cosine, sparse rows", 1e-15, () -> cosine(words(900, 300), 30));
    probe.refuse(
        "kmeans/cosine of zero", () -> cosine(plus(blobs(300, 40, 0), Vectors.zeros(40)), 12));
    probe.refuse(
        "kmeans/a short row", () -> euclidean(plus(blobs(300, 9, 0), Vectors.dense(1, 2)), 8));
    probe.run(
        "kmeans/weights and transform",
        0,
        () -> {
          KMeans kMeans = new KMeans().setK(30).setSeed(1).setMaxIter(3).setWeightCol("weight");
          Dataset<Row> points = probe.frame(blobs(900, 12, 0));
          KMeansModel model = kMeans.fit(points);
          DoubleStream assigned =
              model.transform(points).select("prediction").collectAsList().stream()
                  .mapToDouble(row -> row.getInt(0));
          return DoubleStream.concat(assigned, DoubleStream.of(model.summary().trainingCost()))
              .toArray();
        });
  }

  private void mixtures() {
    probe.run("gaussian-mixture/weights", 1e-9, () -> mixture(probe.frame(blobs(700, 5, 0))));
    probe.run(
        "gaussian-mixture/mixed rows",
        1e-8,
        () -> mixture(probe.frame(mixed(with(blobs(700, 14, 0), x -> x + 0.5), 3))));
    probe.run(
        "gaussian-mixture/one feature, empty partitions",
        1e-9,
        () -> mixture(probe.frame(blobs(200, 1, 0), 2, 1).union(probe.frame(blobs(0, 1, 0)))));
    // Stock's own covariances lose twice the offset's digits.
    probe.run(
        "gaussian-mixture/off the origin", 1e-6, () -> mixture(probe.frame(blobs(700, 3, 1e3))));
    probe.refuse(
        "gaussian-mixture/a short row",
        () -> mixture(probe.frame(plus(blobs(50, 9, 0), Vectors.dense(1, 2)))));
  }

  private static double[] mixture(Dataset<Row> points) {
    GaussianMixtureModel model =
        new GaussianMixture().setK(3).setSeed(1).setMaxIter(3).setWeightCol("weight").fit(points);
    double[] results = {model.summary().logLikelihood() / 1000, model.summary().numIter()};
    for (int i = 0; i < model.getK(); i++) {
      results =
          joined(
              results, model.gaussians()[i].mean().toArray(), model.gaussians()[i].cov().toArray());
    }
    return joined(results, model.weights());
  }

  private double[] euclidean(List<Vector> points, int k) {
    return clusters(points, model(k), 0);
  }

  private double[] cosine(List<Vector> points, int k) {
    return clusters(points, model(k).setDistanceMeasure("cosine"), 0);
  }

  private static org.apache.spark.mllib.clustering.KMeans model(int k) {
    return new org.apache.spark.mllib.clustering.KMeans()
        .setK(k)
        .setSeed(1)
        .setMaxIterations(3)
        .setEpsilon(0);
  }

  private double[] clusters(
      List<Vector> points, org.apache.spark.mllib.clustering.KMeans kMeans, int empty) {
    JavaRDD<Vector> rows = probe.context.parallelize(points, 2);
    if (empty > 0) {
      rows = rows.union(probe.context.parallelize(blobs(0, 1, 0), empty));
    }
    org.apache.spark.mllib.clustering.KMeansModel model = kMeans.run(rows.rdd());
    DoubleStream centres =
        Arrays.stream(model.clusterCenters())
            .flatMapToDouble(centre -> Arrays.stream(centre.toArray()));
    DoubleStream assigned =
        model.predict(rows).collect().stream().mapToDouble(Integer::doubleValue);
    return DoubleStream.concat(centres, assigned).toArray();
  }
}
