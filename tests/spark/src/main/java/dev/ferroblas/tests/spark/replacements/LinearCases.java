package dev.ferroblas.tests.spark.replacements;

import static dev.ferroblas.tests.spark.replacements.Samples.blobs;
import static dev.ferroblas.tests.spark.replacements.Samples.joined;
import static dev.ferroblas.tests.spark.replacements.Samples.mixed;
import static dev.ferroblas.tests.spark.replacements.Samples.plus;
import static dev.ferroblas.tests.spark.replacements.Samples.words;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.ml.classification.FMClassificationModel;
import org.apache.spark.ml.classification.FMClassifier;
import org.apache.spark.ml.classification.LinearSVC;
import org.apache.spark.ml.classification.LogisticRegression;
import org.apache.spark.ml.classification.LogisticRegressionModel;
import org.apache.spark.ml.regression.FMRegressor;
import org.apache.spark.ml.regression.LinearRegression;
import org.apache.spark.mllib.linalg.Vector;
import org.apache.spark.mllib.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/** The models that are fitted by gradients. */
final class LinearCases {
  private static final int MOST_TENTHS_OF_A_SECOND = 2000;

  private final ReplacementProbe probe;

  LinearCases(ReplacementProbe probe) {
    this.probe = probe;
  }

  void run(String modelFolder) {
    logistic();
    others();
    machines();
    probe.run(
        "logistic/saved",
        0,
        () -> {
          if (Boolean.getBoolean("probe.awaitsModel")) {
            // The run beside this one saves it.
            File last = new File(modelFolder, "data/_SUCCESS");
            for (int tenths = 0; tenths < MOST_TENTHS_OF_A_SECOND && !last.exists(); tenths++) {
              LockSupport.parkNanos(100_000_000);
            }
          } else if (!new File(modelFolder).exists()) {
            try {
              regression().fit(probe.frame(blobs(200, 9, 0))).save(modelFolder);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          }
          return LogisticRegressionModel.load(modelFolder).coefficientMatrix().toArray();
        });
  }

  private void logistic() {
    for (int classes : new int[] {2, 19}) {
      String name = "logistic/" + classes + " classes, ";
      probe.run(
          name + "dense",
          1e-9,
          () -> fit(regression(), probe.frame(blobs(1200, 70, 0), classes, 2)));
      probe.run(
          name + "sparse, empty partitions",
          1e-9,
          () ->
              fit(
                  regression().setMaxBlockSizeInMB(0.02),
                  probe.frame(words(900, 500), classes, 2).union(probe.frame(blobs(0, 1, 0)))));
      probe.run(
          name + "mixed blocks, no intercept",
          1e-9,
          () ->
              fit(
                  regression().setFitIntercept(false).setMaxBlockSizeInMB(0.0005),
                  probe.frame(mixed(blobs(300, 30, 0), 2), classes, 2)));
      // Stock's own margins lose nine digits there.
      probe.run(
          name + "far from the origin",
          1e-4,
          () -> fit(regression(), probe.frame(blobs(600, 9, 1e9), classes, 2)));
    }
    probe.run(
        "logistic/bounded intercept",
        1e-9,
        () ->
            fit(
                regression().setLowerBoundsOnIntercepts(Vectors.dense(0.5).asML()),
                probe.frame(words(300, 50), 2, 2)));
    probe.run(
        "logistic/equal classes",
        1e-9,
        () -> {
          Dataset<Row> rows =
              probe.frame(blobs(400, 9, 0), 1, 1).withColumn("weight", functions.lit(1.0));
          Dataset<Row> labelled =
              rows.withColumn(
                  "label", functions.monotonically_increasing_id().mod(4).cast("double"));
          return fit(regression().setMaxBlockSizeInMB(0.005), labelled);
        });
    probe.refuse(
        "logistic/a negative weight",
        () ->
            fit(
                regression(),
                probe.frame(blobs(50, 9, 0)).withColumn("weight", functions.lit(-1.0))));
  }

  private void others() {
    probe.run(
        "blocking/LinearSVC",
        1e-9,
        () ->
            new LinearSVC()
                .setMaxIter(3)
                .setWeightCol("weight")
                .setMaxBlockSizeInMB(0.001)
                .fit(probe.frame(mixed(blobs(300, 30, 0), 2), 2, 2))
                .coefficients()
                .toArray());
    probe.run(
        "blocking/LinearRegression",
        1e-9,
        () ->
            new LinearRegression()
                .setSolver("l-bfgs")
                .setMaxIter(3)
                .fit(probe.frame(words(300, 200)))
                .coefficients()
                .toArray());
    LinearRegression normal = new LinearRegression().setSolver("normal").setRegParam(0.1);
    probe.run(
        "validation/extreme values, an empty row",
        1e-9,
        () -> {
          List<Vector> rows = plus(blobs(50, 2, 0), Vectors.zeros(2).toSparse());
          return normal
              .fit(probe.frame(plus(rows, Vectors.dense(1e150, Double.MIN_VALUE))))
              .coefficients()
              .toArray();
        });
    for (double bad :
        new double[] {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY}) {
      probe.refuse(
          "validation/" + bad,
          () ->
              normal
                  .fit(probe.frame(plus(blobs(9, 2, 0), Vectors.dense(1, bad))))
                  .coefficients()
                  .toArray());
    }
  }

  private void machines() {
    probe.run(
        "fm/sparse classes",
        1e-9,
        () -> {
          Dataset<Row> rows = probe.frame(words(300, 200), 2, 2);
          FMClassificationModel model =
              new FMClassifier()
                  .setFactorSize(19)
                  .setRegParam(0.01)
                  .setSeed(1)
                  .setMaxIter(4)
                  .setStepSize(0.01)
                  .fit(rows);
          double[] chances =
              model.transform(rows).select("probability").collectAsList().stream()
                  .mapToDouble(row -> row.<org.apache.spark.ml.linalg.Vector>getAs(0).apply(0))
                  .toArray();
          return joined(
              model.factors().toArray(),
              model.linear().toArray(),
              new double[] {model.intercept()},
              chances);
        });
    probe.run(
        "fm/mixed rows, factors alone",
        1e-9,
        () -> {
          FMRegressor regressor =
              new FMRegressor().setFitLinear(false).setFitIntercept(false).setSolver("gd");
          return regressor
              .setSeed(1)
              .setMaxIter(4)
              .setStepSize(0.01)
              .fit(probe.frame(mixed(blobs(300, 30, 0), 2)))
              .factors()
              .toArray();
        });
  }

  private static LogisticRegression regression() {
    return new LogisticRegression().setMaxIter(4).setRegParam(0.01).setWeightCol("weight");
  }

  private static double[] fit(LogisticRegression regression, Dataset<Row> rows) {
    LogisticRegressionModel model = regression.fit(rows);
    return joined(
        model.coefficientMatrix().toArray(),
        model.interceptVector().toArray(),
        model.summary().objectiveHistory());
  }
}
