package dev.ferroblas.mllib.pca;

import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.AtCall;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.BreezeArrays;
import dev.ferroblas.mllib.rows.DriverRoom;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import org.apache.spark.mllib.linalg.DenseMatrix;
import org.apache.spark.mllib.linalg.DenseVector;
import org.apache.spark.mllib.linalg.Matrix;
import org.apache.spark.mllib.linalg.distributed.RowMatrix;
import scala.Tuple2;

/** PCA and the truncated SVD, from the leading eigenpairs alone. */
@Replaces(
    name = "pca",
    estimators = {"ml.feature.PCA", "mllib.linalg.distributed.RowMatrix"})
@ReliesOn(type = "mllib.linalg.EigenValueDecomposition$", methods = "symmetricEigs")
@ReliesOn(type = "mllib.linalg.distributed.RowMatrix", methods = "multiplyGramianMatrixBy")
final class PcaHooks {
  private static final String MATRIX = "mllib.linalg.distributed.RowMatrix";

  /** Below this, a whole SVD takes milliseconds. */
  private static final int LEAST_FEATURES = 128;

  /** Above this, Spark forms no covariance matrix, or none that fits in an array. */
  private static final int MOST_FEATURES = 46_340;

  /**
   * One pass that forms a Gramian costs about as much as one of ARPACK's for each so many columns.
   */
  private static final int COLUMNS_PER_PASS = 25;

  private static final int LEAST_PASSES = 30;
  private static final int PASSES_PER_VALUE = 4;

  /** Beyond this, the driver's solver and the size of the sums outweigh the passes. */
  private static final int LARGEST_GRAMIAN = 2500;

  /** Of the whole variance. The components of smaller features are more accurate in a whole SVD. */
  private static final double LEAST_SHARE = 1e-8;

  private static final UseCount USES = new UseCount(PcaHooks.class);
  private static final Runnable SMALL =
      USES.declining("there are fewer than " + LEAST_FEATURES + " features");
  private static final Runnable LARGE = USES.declining("there are too many features");
  private static final Runnable MANY =
      USES.declining("more than half of the components are wanted");
  private static final Runnable GRADED = USES.declining("the features have very different scales");

  /** The matrix whose SVD is under way, if it is to go by its Gramian. */
  private static final ThreadLocal<RowMatrix> BY_GRAMIAN = new ThreadLocal<>();

  /** One that was computed before the work went back to Spark's code. */
  private static final ThreadLocal<Matrix> COVARIANCE = new ThreadLocal<>();

  private PcaHooks() {}

  @Around(type = MATRIX, method = "computePrincipalComponentsAndExplainedVariance")
  static Object components(MethodHandle original, RowMatrix rows, int count) throws Throwable {
    long features = rows.numCols();
    if (features < LEAST_FEATURES
        || features > MOST_FEATURES
        || count < 1
        || count > features / 2) {
      (features < LEAST_FEATURES ? SMALL : features > MOST_FEATURES ? LARGE : MANY).run();
      return original.invokeExact(rows, count);
    }
    int order = (int) features;
    Matrix covariance = rows.computeCovariance();
    double[] variances = new double[order];
    Arrays.setAll(variances, i -> covariance.apply(i, i));
    Arrays.sort(variances);
    double total = Arrays.stream(variances).sum();
    if (!(variances[order - count] > LEAST_SHARE * total)) {
      GRADED.run();
      COVARIANCE.set(covariance);
      return original.invokeExact(rows, count);
    }
    LeadingPairs pairs = LeadingPairs.of(elements(covariance), order, count);
    if (pairs == null) {
      return original.invokeExact(rows, count);
    }
    USES.count();
    for (int i = 0; i < count; i++) {
      // Rounding can make the smallest negative, which a singular value never is.
      pairs.values[i] = Math.abs(pairs.values[i]) / total;
    }
    return new Tuple2<>(
        new DenseMatrix(order, count, pairs.vectors), new DenseVector(pairs.values));
  }

  @AtCall(
      type = MATRIX,
      method = "computePrincipalComponentsAndExplainedVariance",
      call = MATRIX + ".computeCovariance")
  static Object covariance(MethodHandle original, RowMatrix rows) throws Throwable {
    Matrix known = COVARIANCE.get();
    COVARIANCE.remove();
    return known != null ? known : original.invokeExact(rows);
  }

  /** From 100 columns on, Spark gives ARPACK a pass over the data for each of its products. */
  @Around(type = MATRIX, method = "computeSVD")
  static Object svd(
      MethodHandle original,
      RowMatrix rows,
      int count,
      boolean withU,
      double cutOff,
      int steps,
      double tolerance,
      String mode)
      throws Throwable {
    long order = rows.numCols();
    long passes = Math.max(LEAST_PASSES, (long) PASSES_PER_VALUE * count);
    if (mode.equals("auto")
        && order >= LEAST_FEATURES
        && order <= Math.min(LARGEST_GRAMIAN, COLUMNS_PER_PASS * passes)
        && DriverRoom.forGramian(rows.rows(), order)) {
      BY_GRAMIAN.set(rows);
    } else if (mode.equals("auto")) {
      (order < LEAST_FEATURES ? SMALL : LARGE).run();
    }
    try {
      return original.invokeExact(rows, count, withU, cutOff, steps, tolerance, mode);
    } finally {
      BY_GRAMIAN.remove();
    }
  }

  @AtCall(
      type = MATRIX,
      method = "computeSVD",
      call = "mllib.linalg.EigenValueDecomposition$.symmetricEigs")
  static Object eigenpairs(
      MethodHandle original,
      Object solver,
      Object product,
      int order,
      int count,
      double tolerance,
      int steps)
      throws Throwable {
    RowMatrix rows = BY_GRAMIAN.get();
    LeadingPairs pairs =
        rows == null ? null : LeadingPairs.of(elements(rows.computeGramianMatrix()), order, count);
    if (pairs == null || !(pairs.values[0] > 0)) {
      return original.invokeExact(solver, product, order, count, tolerance, steps);
    }
    USES.count();
    return new Tuple2<>(
        BreezeArrays.vector(pairs.values), new DenseMatrix(order, count, pairs.vectors).asBreeze());
  }

  private static double[] elements(Matrix symmetric) {
    return ((DenseMatrix) symmetric).values();
  }
}
