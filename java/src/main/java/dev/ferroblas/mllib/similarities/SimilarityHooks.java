package dev.ferroblas.mllib.similarities;

import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.AtCall;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.DriverRoom;
import dev.ferroblas.mllib.rows.ScalaLists;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.ml.stat.SummarizerBuffer;
import org.apache.spark.mllib.linalg.DenseMatrix;
import org.apache.spark.mllib.linalg.SparseVector;
import org.apache.spark.mllib.linalg.distributed.IndexedRow;
import org.apache.spark.mllib.linalg.distributed.IndexedRowMatrix;
import org.apache.spark.mllib.linalg.distributed.RowMatrix;
import org.apache.spark.rdd.RDD;
import scala.collection.Seq;

/**
 * Exact cosines of all pairs of columns, from the Gramian. Spark shuffles a tuple for each pair of
 * entries in each row.
 */
@Replaces(name = "similarities", estimators = "mllib.linalg.distributed.RowMatrix")
@ReliesOn(type = "mllib.linalg.distributed.IndexedRowMatrix", methods = "toCoordinateMatrix")
final class SimilarityHooks {
  private static final String MATRIX = "mllib.linalg.distributed.RowMatrix";

  /** The cosines travel in the tasks of the result, whose size Spark limits. */
  private static final int MOST_COLUMNS = 3000;

  /** Spark spends about as long on one tuple as we do on so many elements of the Gramian. */
  private static final int ELEMENTS_PER_TUPLE = 2;

  /**
   * Norms from the inverse of this up to it can be squared, since Spark scales first and we last.
   */
  private static final double LARGEST_NORM = 1e100;

  private static final UseCount USES = new UseCount(SimilarityHooks.class);
  private static final Runnable UNSUITED =
      USES.declining("there is a threshold, or the matrix is very wide or very sparse");

  /** From one step of a call to the next. */
  private static final ThreadLocal<SummarizerBuffer> SUMMARY = new ThreadLocal<>();

  private SimilarityHooks() {}

  @AtCall(type = MATRIX, method = "columnSimilarities", call = "mllib.stat.Statistics$.colStats")
  static Object norms(MethodHandle original, Object statistics, Object rows, Seq<String> metrics)
      throws Throwable {
    Object summary =
        original.invokeExact(
            statistics, rows, ScalaLists.union(metrics, "count", "numNonZeros", "min"));
    SUMMARY.set((SummarizerBuffer) summary);
    return summary;
  }

  @Around(type = MATRIX, method = "columnSimilaritiesDIMSUM")
  static Object cosines(
      MethodHandle original, RowMatrix matrix, double[] norms, double oversampling)
      throws Throwable {
    SummarizerBuffer summary = SUMMARY.get();
    SUMMARY.remove();
    boolean isExact = summary != null && oversampling == Double.POSITIVE_INFINITY;
    List<IndexedRow> cosines =
        isExact && suits(matrix, norms, summary)
            ? aboveDiagonal(
                ((DenseMatrix) matrix.computeGramianMatrix()).values(),
                norms,
                summary.min().toArray())
            : null;
    if (cosines == null) {
      UNSUITED.run();
      return original.invokeExact(matrix, norms, oversampling);
    }
    USES.count();
    int partitions = Math.min(matrix.rows().getNumPartitions(), norms.length);
    RDD<IndexedRow> rows =
        new JavaSparkContext(matrix.rows().context()).parallelize(cosines, partitions).rdd();
    return new IndexedRowMatrix(rows, norms.length, norms.length).toCoordinateMatrix();
  }

  private static boolean suits(RowMatrix matrix, double[] norms, SummarizerBuffer summary) {
    double entries = Arrays.stream(summary.numNonzeros().toArray()).sum();
    double leastTuples = entries * entries / summary.count() / 2;
    return norms.length == matrix.numCols()
        && norms.length <= MOST_COLUMNS
        && ELEMENTS_PER_TUPLE * leastTuples >= (double) norms.length * norms.length
        && Arrays.stream(norms)
            .allMatch(norm -> norm == 0 || norm >= 1 / LARGEST_NORM && norm <= LARGEST_NORM)
        && DriverRoom.forGramian(matrix.rows(), norms.length);
  }

  /**
   * Spark lists two columns if they share a row, even if their products cancel. Null if a product
   * of zero leaves that open.
   */
  static List<IndexedRow> aboveDiagonal(double[] gramian, double[] norms, double[] least) {
    int order = norms.length;
    List<IndexedRow> rows = new ArrayList<>();
    int[] indices = new int[order];
    double[] cosines = new double[order];
    for (int i = 0; i < order; i++) {
      int count = 0;
      for (int j = i + 1; j < order && norms[i] != 0; j++) {
        if (gramian[i * order + j] != 0) {
          indices[count] = j;
          cosines[count++] = gramian[i * order + j] / norms[i] / norms[j];
        } else if (norms[j] != 0 && (least[i] < 0 || least[j] < 0)) {
          return null;
        }
      }
      rows.add(
          new IndexedRow(
              i,
              new SparseVector(
                  order, Arrays.copyOf(indices, count), Arrays.copyOf(cosines, count))));
    }
    return rows;
  }
}
