package dev.ferroblas.mllib.logistic;

import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.BatchSize;
import dev.ferroblas.mllib.rows.DoubleProducts;
import dev.ferroblas.mllib.rows.PendingSums;
import dev.ferroblas.routines.Blas;
import dev.ferroblas.routines.Ml;
import java.util.Arrays;
import org.apache.spark.ml.feature.InstanceBlock;
import org.apache.spark.ml.linalg.DenseMatrix;
import org.apache.spark.ml.linalg.SparseMatrix;
import org.apache.spark.ml.optim.aggregator.DifferentiableLossAggregator;

/**
 * Adds a block's loss and gradient to an aggregator. Coefficients and gradients have a column for
 * each feature and then one of intercepts, and a row for each margin: one, or one for each class.
 */
@ReliesOn(
    type = "ml.feature.InstanceBlock",
    methods = {"getWeight", "getLabel", "weightIter"})
@ReliesOn(
    type = "ml.impl.Utils$",
    methods = {"softmax", "log1pExp"})
@ReliesOn(
    type = "ml.linalg.BLAS$",
    methods = {"gemm", "gemv"})
final class LogisticLoss implements PendingSums {
  private static final int MOST_ROWS = 512;
  private static final int MOST_MARGINS = 1 << 18;

  /** Dense rows with one margin are read twice, so a batch of them should stay in the cache. */
  private static final int CACHED_ELEMENTS = 1 << 15;

  private static final UseCount USES = new UseCount(LogisticHooks.class);

  private final int[] labels = new int[MOST_ROWS];
  private final double[] weights = new double[MOST_ROWS];
  private double[] margins = {};

  private int height;
  private int features;
  private double[] gradient;

  /** The intercepts' gradient that has yet to be multiplied by the features' means; or null. */
  private double[] uncentred;

  private double[] means;

  /** False for whatever Spark's own code refuses or passes over. */
  static boolean suits(InstanceBlock block, int features, int classes) {
    double[] weights = block.weights();
    double[] labels = block.labels();
    boolean counts = false;
    for (int row = 0; row < labels.length; row++) {
      double weight = weights.length == 0 ? 1 : weights[row];
      boolean isClass =
          labels[row] >= 0 && labels[row] < classes && labels[row] == (int) labels[row];
      if (!(weight == 0 || weight > 0 && isClass)) {
        return false;
      }
      counts |= weight > 0;
    }
    return counts && features > 0 && block.numFeatures() == features;
  }

  /**
   * @param offsets what each margin starts from; null without intercepts
   * @param means null unless the features are centred
   */
  void add(
      InstanceBlock block,
      int height,
      double[] coefficients,
      double[] offsets,
      double[] means,
      DifferentiableLossAggregator<?, ?> sums) {
    USES.count();
    USES.enter(2L * height * block.matrix().numActives());
    if (gradient != sums.gradientSumArray()) {
      centre();
    }
    this.height = height;
    this.means = means;
    features = block.numFeatures();
    gradient = sums.gradientSumArray();
    boolean isDense = block.matrix() instanceof DenseMatrix;
    int fitting =
        isDense && height == 1 ? Math.max(8, CACHED_ELEMENTS / features) : MOST_MARGINS / height;
    // Spark's own code has margins for the whole block, so these need no share of the heap.
    int batch = Math.max(1, Math.min(Math.min(MOST_ROWS, block.size()), fitting));
    if (margins.length < batch * height) {
      margins = new double[batch * height];
    }
    double[] interceptGradient = new double[height];
    double loss = 0;
    for (int first = 0, rows; first < block.size(); first += rows) {
      rows = Math.min(batch, block.size() - first);
      if (!isDense) {
        int[] starts = ((SparseMatrix) block.matrix()).colPtrs();
        rows = BatchSize.pinned(rows, 2L * height * (starts[first + rows] - starts[first]) / rows);
      }
      start(block, first, rows, offsets);
      loss +=
          isDense
              ? addDense((DenseMatrix) block.matrix(), first, rows, coefficients)
              : addSparse((SparseMatrix) block.matrix(), first, rows, coefficients);
      for (int row = 0; row < rows; row++) {
        for (int i = 0; i < height; i++) {
          interceptGradient[i] += margins[row * height + i];
        }
      }
    }
    sums.lossSum_$eq(sums.lossSum() + loss);
    sums.weightSum_$eq(sums.weightSum() + weightOf(block));
    if (offsets != null) {
      Blas.daxpy(height, 1, interceptGradient, 0, 1, gradient, height * features, 1);
    }
    if (means != null) {
      if (uncentred != null) {
        Blas.daxpy(height, 1, uncentred, 0, 1, interceptGradient, 0, 1);
      }
      uncentred = interceptGradient;
    }
    // Centring touches the whole gradient, which can take longer than a sparse block does.
    if (isDense) {
      centre();
    }
    USES.leave();
  }

  @Override
  public boolean arePending() {
    return uncentred != null;
  }

  /** Must be called before anything reads the gradient. */
  void centre() {
    if (uncentred != null && height == 1) {
      Blas.daxpy(features, -uncentred[0], means, 0, 1, gradient, 0, 1);
    } else if (uncentred != null) {
      Blas.dger(height, features, -1, uncentred, 0, 1, means, 0, 1, gradient, 0, height);
    }
    uncentred = null;
  }

  private void start(InstanceBlock block, int first, int rows, double[] offsets) {
    for (int row = 0; row < rows; row++) {
      weights[row] = block.weights().length == 0 ? 1 : block.weights()[first + row];
      labels[row] = weights[row] == 0 ? 0 : (int) block.labels()[first + row];
    }
    if (offsets == null || height == 1) {
      Arrays.fill(margins, 0, rows * height, offsets == null ? 0 : offsets[0]);
      return;
    }
    for (int row = 0; row < rows; row++) {
      System.arraycopy(offsets, 0, margins, row * height, height);
    }
  }

  private double addDense(DenseMatrix matrix, int first, int rows, double[] coefficients) {
    double[] x = matrix.values();
    int at = first * features;
    if (height == 1) {
      Blas.dgemv("T", features, rows, 1, x, at, features, coefficients, 0, 1, 1, margins, 0, 1);
      double loss = loss(rows);
      Blas.dgemv("N", features, rows, 1, x, at, features, margins, 0, 1, 1, gradient, 0, 1);
      return loss;
    }
    DoubleProducts.multiply(
        "N",
        "N",
        height,
        rows,
        features,
        1,
        coefficients,
        0,
        height,
        x,
        at,
        features,
        1,
        margins,
        0,
        height);
    double loss = loss(rows);
    DoubleProducts.multiply(
        "N", "T", height, features, rows, 1, margins, 0, height, x, at, features, 1, gradient, 0,
        height);
    return loss;
  }

  private double addSparse(SparseMatrix matrix, int first, int rows, double[] coefficients) {
    int[] starts = matrix.colPtrs();
    int[] indices = matrix.rowIndices();
    double[] x = matrix.values();
    int at = starts[first];
    Ml.dgather(
        height, rows, features, starts, first, indices, at, x, at, coefficients, 0, margins, 0);
    double loss = loss(rows);
    Ml.dscatter(height, rows, features, starts, first, indices, at, x, at, margins, 0, gradient, 0);
    return loss;
  }

  private double loss(int rows) {
    return height == 1
        ? Ml.dlogistic(rows, labels, 0, weights, 0, margins, 0)
        : Ml.dsoftmax(height, rows, labels, 0, weights, 0, margins, 0);
  }

  private static double weightOf(InstanceBlock block) {
    double[] weights = block.weights();
    return weights.length == 0 ? block.size() : Blas.dasum(weights.length, weights, 0, 1);
  }
}
