package dev.ferroblas.mllib.gramian;

import breeze.linalg.DenseVector;
import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.AtCall;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.SparkMembers;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.BreezeArrays;
import dev.ferroblas.mllib.rows.CountedProducts;
import dev.ferroblas.mllib.rows.Entries;
import dev.ferroblas.mllib.rows.RowBatch;
import dev.ferroblas.routines.Blas;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.stat.SummarizerBuffer;
import org.apache.spark.mllib.linalg.Vector;

/** RowMatrix's Gramian and covariance, by blocks of rows. Every partition's sum ends in a merge. */
@Replaces(
    name = "gramian",
    estimators = {"ml.feature.PCA", "mllib.linalg.distributed.RowMatrix"})
@ReliesOn(type = "mllib.linalg.Vector", methods = "sparsity")
@ReliesOn(type = "mllib.linalg.BLAS$", methods = "spr")
final class GramianHooks {
  private static final String MATRIX = "mllib.linalg.distributed.RowMatrix";

  private static final CountedProducts PRODUCTS =
      new CountedProducts(new UseCount(GramianHooks.class));

  /** The share of elements that are not zero, from one step of a covariance to the next. */
  private static final ThreadLocal<Double> DENSITY = ThreadLocal.withInitial(() -> 0.0);

  /** Where all rows weigh one, a column's sum of weights counts its elements that are not zero. */
  private static final MethodHandle NON_ZEROS =
      SparkMembers.field(SummarizerBuffer.class, "currWeightSum");

  private GramianHooks() {}

  @AtCall(type = MATRIX, method = "computeCovariance", call = "mllib.stat.Statistics$.colStats")
  static Object means(MethodHandle original, Object statistics, Object rows, Object metrics)
      throws Throwable {
    Object found = original.invokeExact(statistics, rows, metrics);
    SummarizerBuffer summary = (SummarizerBuffer) found;
    double[] counts = (double[]) NON_ZEROS.invokeExact(summary);
    DENSITY.set(counts == null ? 0 : Arrays.stream(counts).average().orElse(0) / summary.count());
    return found;
  }

  /**
   * Spark reads all the rows once more to learn whether each is mostly zero, and if so does not
   * centre them. Rows that we would take in dense blocks anyway may as well be centred.
   */
  @Around(type = MATRIX, method = "isSparseMatrix", optional = true)
  static boolean isSparse(MethodHandle original, Object matrix) throws Throwable {
    double density = DENSITY.get();
    DENSITY.remove();
    return density < 1.0 / RowBatch.SPARSE_FROM && (boolean) original.invokeExact(matrix);
  }

  @Around(type = MATRIX, method = "computeDenseVectorCovariance", inLambda = true)
  static Object addCentred(
      MethodHandle original, int length, Broadcast<Vector> means, DenseVector<?> sums, Vector row)
      throws Throwable {
    double[] triangle = BreezeArrays.of(sums);
    double[] centre =
        triangle == null || !(means.value() instanceof org.apache.spark.mllib.linalg.DenseVector)
            ? null
            : means.value().toArray();
    if (centre != null
        && row != null
        && row.size() == centre.length
        && Entries.of(row).isWellFormed()) {
      double[] centred = new double[centre.length];
      Entries.of(row).copyTo(centred, 0);
      Blas.daxpy(centre.length, -1, centre, 0, 1, centred, 0, 1);
      if (PRODUCTS.add(1, new Entries(centre.length, null, centred), triangle)) {
        return sums;
      }
    }
    return original.invokeExact(length, means, sums, row);
  }

  @AtCall(
      type = MATRIX,
      method = "computeGramianMatrix",
      inLambda = true,
      call = "mllib.linalg.BLAS$.spr")
  @AtCall(
      type = MATRIX,
      method = "computeDenseVectorCovariance",
      inLambda = true,
      call = "mllib.linalg.BLAS$.spr")
  static void addRow(MethodHandle original, Object blas, double weight, Vector row, double[] sums)
      throws Throwable {
    if (row == null || !PRODUCTS.add(weight, Entries.of(row), sums)) {
      original.invokeExact(blas, weight, row, sums);
    }
  }

  @AtCall(
      type = MATRIX,
      method = "isSparseMatrix",
      inLambda = true,
      call = "mllib.linalg.Vector.sparsity",
      optional = true)
  static double sparsity(MethodHandle original, Vector row) {
    return 1 - (double) Entries.of(row).countNonZero() / row.size();
  }

  @Around(type = MATRIX, method = "computeGramianMatrix", inLambda = true)
  @Around(type = MATRIX, method = "computeDenseVectorCovariance", inLambda = true)
  static Object merge(MethodHandle original, DenseVector<?> sums, DenseVector<?> more)
      throws Throwable {
    PRODUCTS.flush();
    return original.invokeExact(sums, more);
  }
}
