package dev.ferroblas.tests.spark.replacements;

import static dev.ferroblas.tests.spark.replacements.Samples.blobs;
import static dev.ferroblas.tests.spark.replacements.Samples.joined;
import static dev.ferroblas.tests.spark.replacements.Samples.mixed;
import static dev.ferroblas.tests.spark.replacements.Samples.plus;
import static dev.ferroblas.tests.spark.replacements.Samples.sample;
import static dev.ferroblas.tests.spark.replacements.Samples.with;
import static dev.ferroblas.tests.spark.replacements.Samples.words;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.mllib.linalg.Matrices;
import org.apache.spark.mllib.linalg.Matrix;
import org.apache.spark.mllib.linalg.SingularValueDecomposition;
import org.apache.spark.mllib.linalg.Vector;
import org.apache.spark.mllib.linalg.Vectors;
import org.apache.spark.mllib.linalg.distributed.BlockMatrix;
import org.apache.spark.mllib.linalg.distributed.IndexedRow;
import org.apache.spark.mllib.linalg.distributed.IndexedRowMatrix;
import org.apache.spark.mllib.linalg.distributed.MatrixEntry;
import org.apache.spark.mllib.linalg.distributed.RowMatrix;
import scala.Tuple2;

/** The distributed matrices. */
final class MatrixCases {
  private final ReplacementProbe probe;

  MatrixCases(ReplacementProbe probe) {
    this.probe = probe;
  }

  void run() {
    probe.run(
        "pca/wide",
        1e-8,
        () -> {
          Tuple2<Matrix, Vector> found =
              matrix(blobs(400, 150, 1e3)).computePrincipalComponentsAndExplainedVariance(6);
          return joined(unsigned(found._1().toArray()), found._2().toArray());
        });
    probe.run(
        "pca/SVD of sparse rows",
        1e-7,
        () -> {
          SingularValueDecomposition<RowMatrix, Matrix> svd =
              matrix(words(300, 450)).computeSVD(4, true, 1e-9);
          return unsigned(joined(svd.s().toArray(), svd.V().toArray(), elements(svd.U())));
        });
    probe.run(
        "gramian/sparse and wide",
        1e-12,
        () -> sample(matrix(words(900, 700)).computeGramianMatrix().toArray()));
    probe.run(
        "gramian/covariance of rows that are mostly zero",
        1e-12,
        () -> matrix(with(blobs(500, 50, 0), x -> x > 1 ? x : 0)).computeCovariance().toArray());

    Matrix factor = Matrices.dense(30, 7, blobs(1, 210, 0).get(0).toArray());
    probe.run(
        "row-products/dense and sparse",
        1e-12,
        () -> elements(matrix(mixed(blobs(1300, 30, 0), 3)).multiply(factor)));
    probe.refuse(
        "row-products/a short row",
        () -> elements(matrix(plus(blobs(50, 30, 0), Vectors.dense(1, 2))).multiply(factor)));
    probe.run(
        "row-products/QR",
        1e-10,
        () -> unsigned(elements(matrix(mixed(blobs(200, 12, 0), 3)).tallSkinnyQR(true).Q())));
    probe.run(
        "aggregate/under ARPACK",
        1e-8,
        () -> matrix(words(200, 1200)).computeSVD(1, false, 1e-9).s().toArray());

    probe.run("similarities/sparse counts", 1e-12, () -> similarities(words(600, 60)));
    probe.run(
        "similarities/products that cancel, declined",
        1e-12,
        () -> similarities(Arrays.asList(Vectors.dense(1, 1, 2), Vectors.dense(1, -1, 3))));

    for (boolean isDense : new boolean[] {false, true}) {
      probe.run(
          "block-products/" + (isDense ? "dense" : "sparse") + " by sparse",
          1e-12,
          () -> {
            BlockMatrix left = blocks(isDense ? blobs(70, 90, 0) : words(70, 90));
            return left.multiply(blocks(words(90, 400))).toLocalMatrix().toArray();
          });
    }
  }

  /** Each entry's place and its value. */
  private double[] similarities(List<Vector> rows) {
    return matrix(rows).columnSimilarities().entries().toJavaRDD().collect().stream()
        .sorted(Comparator.comparingLong(MatrixEntry::i).thenComparingLong(MatrixEntry::j))
        .flatMapToDouble(entry -> DoubleStream.of(entry.i(), entry.j(), entry.value()))
        .toArray();
  }

  private RowMatrix matrix(List<Vector> rows) {
    return new RowMatrix(probe.context.parallelize(rows, 2).rdd());
  }

  private BlockMatrix blocks(List<Vector> rows) {
    JavaRDD<IndexedRow> indexed =
        probe
            .context
            .parallelize(rows, 2)
            .zipWithIndex()
            .map(row -> new IndexedRow(row._2(), row._1()));
    return new IndexedRowMatrix(indexed.rdd()).toBlockMatrix(50, 50);
  }

  private static double[] elements(RowMatrix matrix) {
    return joined(
        matrix.rows().toJavaRDD().map(Vector::toArray).collect().toArray(new double[0][]));
  }

  private static double[] unsigned(double[] values) {
    return Arrays.stream(values).map(Math::abs).toArray();
  }
}
