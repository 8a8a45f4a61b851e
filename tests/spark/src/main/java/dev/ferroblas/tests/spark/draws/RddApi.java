package dev.ferroblas.tests.spark.draws;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.mllib.classification.LogisticRegressionWithLBFGS;
import org.apache.spark.mllib.linalg.Matrices;
import org.apache.spark.mllib.linalg.Vector;
import org.apache.spark.mllib.linalg.Vectors;
import org.apache.spark.mllib.linalg.distributed.BlockMatrix;
import org.apache.spark.mllib.linalg.distributed.IndexedRow;
import org.apache.spark.mllib.linalg.distributed.IndexedRowMatrix;
import org.apache.spark.mllib.linalg.distributed.MatrixEntry;
import org.apache.spark.mllib.linalg.distributed.RowMatrix;
import org.apache.spark.mllib.recommendation.MatrixFactorizationModel;
import org.apache.spark.mllib.recommendation.Rating;
import org.apache.spark.mllib.regression.LabeledPoint;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import scala.Tuple2;

/** Runs the classes of the RDD API, which have no {@code Params} to draw options from. */
final class RddApi {
  /** Beyond this, stock's similarities take many seconds. */
  private static final int MOST_COMPARED_COLUMNS = 64;

  private static final int MOST_BLOCKS = 3;

  private final Dice dice;
  private final Dataset<Row> data;
  private final Table table;
  private final Outputs outputs;

  RddApi(Dice dice, Dataset<Row> data, Table table, Outputs outputs) {
    this.dice = dice;
    this.data = data;
    this.table = table;
    this.outputs = outputs;
  }

  void run(String subject) {
    switch (subject) {
      case "RowMatrix":
        rowMatrix();
        break;
      case "BlockMatrix":
        blockMatrix();
        break;
      case "LogisticRegressionWithLBFGS":
        logistic();
        break;
      case "ALS":
        recommendations();
        break;
      default:
        throw new UnsupportedOperationException("RddApi does not know how to run " + subject);
    }
  }

  private void rowMatrix() {
    RowMatrix matrix = new RowMatrix(data.javaRDD().map(RddApi::features).cache().rdd());
    int width = dice.logUniform(1, 40);
    double[] factor =
        DoubleStream.generate(() -> dice.between(-1, 1))
            .limit((long) table.features * width)
            .toArray();
    int rank = dice.logUniform(1, Math.min(table.features, 8));
    outputs.addResult(
        "product", () -> elements(matrix.multiply(Matrices.dense(table.features, width, factor))));
    outputs.addResult("covariance", () -> matrix.computeCovariance().toArray());
    // The squares, since Spark finds the small values only as well as those.
    outputs.addResult(
        "spectrum",
        () ->
            Arrays.stream(Arrays.copyOf(matrix.computeSVD(rank, false, 0).s().toArray(), rank))
                .map(s -> s * s)
                .toArray());
    outputs.addResult("QR", () -> matrix.tallSkinnyQR(false).R().toArray());
    if (table.features <= MOST_COMPARED_COLUMNS) {
      outputs.addResult(
          "similarities",
          () -> {
            List<MatrixEntry> entries =
                new ArrayList<>(matrix.columnSimilarities().entries().toJavaRDD().collect());
            entries.sort(
                Comparator.comparingLong(MatrixEntry::i).thenComparingLong(MatrixEntry::j));
            outputs.add("pairs", entries.size());
            return entries.stream().mapToDouble(MatrixEntry::value).toArray();
          });
    }
  }

  private void blockMatrix() {
    JavaRDD<IndexedRow> rows =
        data.javaRDD().map(row -> new IndexedRow(row.getInt(0), features(row)));
    int height = 1 + table.rows / (1 + dice.below(MOST_BLOCKS));
    int width = 1 + table.features / (1 + dice.below(MOST_BLOCKS));
    BlockMatrix matrix = new IndexedRowMatrix(rows.rdd()).toBlockMatrix(height, width);
    outputs.add("product", matrix.transpose().multiply(matrix).toLocalMatrix().toArray());
  }

  private void logistic() {
    LogisticRegressionWithLBFGS estimator =
        new LogisticRegressionWithLBFGS().setNumClasses(table.classes);
    estimator.setIntercept(dice.oneIn(2));
    estimator.optimizer().setNumIterations(1 + dice.below(4)).setRegParam(dice.among(0.0, 0.1));
    JavaRDD<LabeledPoint> points =
        data.javaRDD().map(row -> new LabeledPoint(row.getAs("label"), features(row)));
    outputs.add("weights", estimator.run(points.rdd()).weights().toArray());
  }

  private void recommendations() {
    JavaRDD<Rating> ratings =
        data.javaRDD().map(row -> new Rating(row.getInt(1), row.getInt(2), row.getFloat(3)));
    MatrixFactorizationModel model =
        org.apache.spark.mllib.recommendation.ALS.train(
            ratings.rdd(), dice.logUniform(1, 40), 1, 0.1, 1 + dice.below(MOST_BLOCKS), 1);
    List<Tuple2<Object, Rating[]>> best =
        new ArrayList<>(
            model.recommendProductsForUsers(dice.logUniform(1, 12)).toJavaRDD().collect());
    best.sort(Comparator.comparing(user -> (Integer) user._1()));
    outputs.add(
        "scores",
        best.stream()
            .flatMap(user -> Arrays.stream(user._2()))
            .mapToDouble(Rating::rating)
            .toArray());
  }

  private static double[] elements(RowMatrix matrix) {
    return matrix.rows().toJavaRDD().collect().stream()
        .flatMapToDouble(row -> Arrays.stream(row.toArray()))
        .toArray();
  }

  private static Vector features(Row row) {
    return Vectors.fromML(row.getAs("features"));
  }
}
