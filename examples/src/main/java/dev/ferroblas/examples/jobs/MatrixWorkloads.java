package dev.ferroblas.examples.jobs;

import java.util.function.Function;
import java.util.function.Supplier;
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
import org.apache.spark.mllib.regression.LabeledPoint;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import scala.Tuple2;

/** The jobs of {@link JobSet#PART} that use the RDD API. */
final class MatrixWorkloads {
  private final Data data;
  private final Size size;
  private final PartWorkloads inputs;

  MatrixWorkloads(Data data, Size size, PartWorkloads inputs) {
    this.data = data;
    this.size = size;
    this.inputs = inputs;
  }

  Supplier<double[]> prepare(Job job) {
    switch (job) {
      case POSTS_SVD:
        return on(
            inputs.hashedPosts(2048), posts -> posts.computeSVD(40, false, 1e-9).s().toArray());
      case ARPACK_SVD:
        return on(
            inputs.hashedPosts(1 << 15),
            posts -> posts.computeSVD(size.pick(20, 1), false, 1e-9).s().toArray());
      case SPARSE_GRAMIAN:
        return on(
            inputs.hashedPosts(4096),
            posts -> Answers.sample(posts.computeGramianMatrix().toArray()));
      case MULTIPLY:
        return on(
            inputs.digits(50_000),
            digits -> {
              int pixels = (int) digits.numCols();
              return checksum(
                  digits.multiply(Matrices.dense(pixels, 200, Data.point(0, 0, pixels * 200))));
            });
      case QR:
        return on(
            data.points(size.pick(200_000, 600), 100, 3),
            points -> checksum(points.tallSkinnyQR(true).Q()));
      case SIMILARITIES:
        return on(
            inputs.digits(3000),
            digits ->
                new double[] {
                  digits
                      .columnSimilarities()
                      .entries()
                      .toJavaRDD()
                      .mapToDouble(MatrixEntry::value)
                      .sum()
                });
      case SPARSE_BLOCKS:
        return sparseBlocks();
      case RDD_LOGISTIC:
        return logistic();
      case RDD_RECOMMEND:
        return recommendations();
      default:
        throw new AssertionError(job);
    }
  }

  private Supplier<double[]> sparseBlocks() {
    JavaRDD<IndexedRow> rows =
        vectors(inputs.hashedPosts(2048))
            .zipWithIndex()
            .map(row -> new IndexedRow(row._2(), row._1()));
    BlockMatrix posts = new IndexedRowMatrix(rows.rdd()).toBlockMatrix().cache();
    posts.blocks().count();
    return () -> Answers.sample(posts.transpose().multiply(posts).toLocalMatrix().toArray());
  }

  private Supplier<double[]> logistic() {
    JavaRDD<LabeledPoint> points =
        Data.cached(
            data.points(size.pick(30_000, 600), 100, 20)
                .javaRDD()
                .map(row -> new LabeledPoint(row.getDouble(0), Vectors.fromML(row.getAs(1)))));
    LogisticRegressionWithLBFGS estimator = new LogisticRegressionWithLBFGS().setNumClasses(20);
    estimator.optimizer().setNumIterations(size.pick(10, 2)).setConvergenceTol(0);
    return () -> estimator.run(points.rdd()).weights().toArray();
  }

  private Supplier<double[]> recommendations() {
    int rank = 32;
    JavaRDD<Tuple2<Object, double[]>> factors =
        Data.cached(
            data.generate(
                size.pick(20_000, 200),
                id -> new Tuple2<>(id.intValue(), Data.point(id, id % 9, rank))));
    MatrixFactorizationModel model =
        new MatrixFactorizationModel(rank, factors.rdd(), factors.rdd());
    return () ->
        new double[] {
          model
              .recommendProductsForUsers(10)
              .toJavaRDD()
              .mapToDouble(user -> user._2()[9].rating())
              .sum()
        };
  }

  private static Supplier<double[]> on(Dataset<Row> rows, Function<RowMatrix, double[]> work) {
    RowMatrix matrix = new RowMatrix(vectors(rows).rdd());
    return () -> work.apply(matrix);
  }

  private static JavaRDD<Vector> vectors(Dataset<Row> rows) {
    return Data.cached(rows.javaRDD().map(row -> Vectors.fromML(row.getAs("features"))));
  }

  /** It does not depend on the columns' signs. */
  private static double[] checksum(RowMatrix matrix) {
    return new double[] {
      matrix
          .rows()
          .toJavaRDD()
          .mapToDouble(row -> Math.abs(row.apply(0)) + Vectors.norm(row, 2))
          .sum()
    };
  }
}
