package dev.ferroblas.tests.spark.replacements;

import static dev.ferroblas.tests.spark.replacements.Samples.blobs;
import static dev.ferroblas.tests.spark.replacements.Samples.mixed;
import static dev.ferroblas.tests.spark.replacements.Samples.rounded;
import static dev.ferroblas.tests.spark.replacements.Samples.words;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.classification.LinearSVC;
import org.apache.spark.ml.classification.LogisticRegression;
import org.apache.spark.ml.classification.MultilayerPerceptronClassifier;
import org.apache.spark.ml.clustering.BisectingKMeans;
import org.apache.spark.ml.clustering.KMeans;
import org.apache.spark.mllib.classification.LogisticRegressionWithLBFGS;
import org.apache.spark.mllib.linalg.Vector;
import org.apache.spark.mllib.linalg.Vectors;
import org.apache.spark.mllib.optimization.Gradient;
import org.apache.spark.mllib.optimization.LBFGS;
import org.apache.spark.mllib.optimization.LeastSquaresGradient;
import org.apache.spark.mllib.optimization.SquaredL2Updater;
import org.apache.spark.mllib.regression.LabeledPoint;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.storage.RDDBlockId;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/**
 * What surrounds each step of a fit: the sum over partitions, the penalties and the cached rows.
 */
final class StepCases {
  private final ReplacementProbe probe;

  StepCases(ReplacementProbe probe) {
    this.probe = probe;
  }

  void run() {
    sums();
    Supplier<Dataset<Row>> rows = () -> probe.frame(mixed(blobs(400, 40, 0), 3), 3, 2);
    probe.run(
        "penalties/elastic net on sparse rows",
        1e-8,
        () ->
            new LogisticRegression()
                .setRegParam(0.02)
                .setElasticNetParam(0.5)
                .setStandardization(false)
                .setMaxIter(6)
                .fit(rows.get())
                .coefficientMatrix()
                .toArray());
    probe.run(
        "perceptron/two hidden layers",
        1e-8,
        () ->
            new MultilayerPerceptronClassifier()
                .setLayers(new int[] {40, 9, 70, 3})
                .setSeed(1)
                .setMaxIter(4)
                .fit(rows.get())
                .weights()
                .toArray());
    probe.run(
        "kept-rows/cached lazily",
        1e-10,
        () -> {
          Dataset<Row> cached = rows.get().cache();
          int before = probe.context.getPersistentRDDs().size();
          double cost =
              new KMeans().setK(4).setSeed(1).setMaxIter(3).fit(cached).summary().trainingCost();
          double[] found = {cost, cost * (probe.context.getPersistentRDDs().size() - before)};
          cached.unpersist();
          return found;
        });
    probe.run(
        "passes/sizes of sparse clusters",
        0,
        () ->
            Arrays.stream(
                    new KMeans()
                        .setK(4)
                        .setSeed(1)
                        .setMaxIter(2)
                        .fit(rows.get())
                        .summary()
                        .clusterSizes())
                .asDoubleStream()
                .toArray());
    probe.refuse(
        "passes/a NaN",
        () -> {
          List<Vector> spoilt = blobs(50, 3, 0);
          spoilt.get(40).toArray()[1] = Double.NaN;
          return new double[] {new KMeans().fit(probe.frame(spoilt)).summary().trainingCost()};
        });
    probe.run(
        "passes/BisectingKMeans with ties",
        1e-12,
        () ->
            Arrays.stream(
                    new BisectingKMeans()
                        .setK(7)
                        .setSeed(1)
                        .setMaxIter(3)
                        .fit(probe.frame(rounded(blobs(300, 33, 0))))
                        .summary()
                        .clusterSizes())
                .asDoubleStream()
                .toArray());
    probe.run(
        "rdd-logistic/dense and sparse",
        1e-8,
        () -> {
          LogisticRegressionWithLBFGS estimator =
              new LogisticRegressionWithLBFGS().setNumClasses(3);
          estimator.optimizer().setNumIterations(3);
          return estimator
              .run(
                  rows.get()
                      .javaRDD()
                      .map(row -> new LabeledPoint(row.getDouble(1), Vectors.fromML(row.getAs(0))))
                      .rdd())
              .weights()
              .toArray();
        });
  }

  private void sums() {
    probe.run(
        "aggregate/LinearSVC",
        1e-8,
        () ->
            new LinearSVC()
                .setMaxIter(3)
                .fit(probe.frame(blobs(200, 9, 0), 2, 5))
                .coefficients()
                .toArray());
    probe.run(
        "aggregate/more sums than the driver may receive",
        1e-9,
        () -> {
          // Each job reads this anew. The partitions' sums would take 2.9 MB.
          probe.context.sc().conf().set("spark.driver.maxResultSize", "2m");
          try {
            return descend(new LeastSquaresGradient(), labelled(words(120, 6000), 60), 6000, 1);
          } finally {
            probe.context.sc().conf().remove("spark.driver.maxResultSize");
          }
        });
    probe.run(
        "aggregate/retried after a block is lost",
        1e-9,
        () -> {
          JavaRDD<Tuple2<Object, Vector>> rows =
              labelled(blobs(80, 5, 0), 8).persist(StorageLevel.MEMORY_AND_DISK());
          return descend(new LosesBlock(rows.id(), 7), rows, 5, 3);
        });
  }

  private JavaRDD<Tuple2<Object, Vector>> labelled(List<Vector> rows, int partitions) {
    return probe
        .context
        .parallelize(rows, partitions)
        .map(row -> new Tuple2<>(1.0 + row.argmax() % 3, row));
  }

  private static double[] descend(
      Gradient gradient, JavaRDD<Tuple2<Object, Vector>> rows, int features, int steps) {
    return new LBFGS(gradient, new SquaredL2Updater())
        .setNumIterations(steps)
        .optimize(rows.rdd(), Vectors.zeros(features))
        .toArray();
  }

  /**
   * Drops the last partition from the cache in the middle of a later step, as a dying executor
   * would.
   */
  private static final class LosesBlock extends LeastSquaresGradient {
    private static final long serialVersionUID = 1;
    private static final AtomicBoolean HAS_LOST = new AtomicBoolean();

    private final int rdd;
    private final int partition;

    LosesBlock(int rdd, int partition) {
      this.rdd = rdd;
      this.partition = partition;
    }

    @Override
    public double compute(Vector row, double label, Vector weights, Vector sum) {
      synchronized (HAS_LOST) {
        if (weights.numNonzeros() > 0 && !HAS_LOST.getAndSet(true)) {
          SparkEnv.get().blockManager().removeBlock(new RDDBlockId(rdd, partition), true);
        }
      }
      return super.compute(row, label, weights, sum);
    }
  }
}
