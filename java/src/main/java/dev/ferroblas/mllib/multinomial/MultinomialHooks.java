package dev.ferroblas.mllib.multinomial;

import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.SparkMembers;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.Entries;
import dev.ferroblas.routines.Blas;
import dev.ferroblas.routines.Ml;
import java.lang.invoke.MethodHandle;
import org.apache.spark.mllib.linalg.DenseVector;
import org.apache.spark.mllib.linalg.Vector;
import org.apache.spark.mllib.optimization.LogisticGradient;

/** The RDD API's gradient for three classes or more, of which the first has margin zero. */
@Replaces(name = "rdd-logistic", estimators = "mllib.classification.LogisticRegressionWithLBFGS")
final class MultinomialHooks {
  private static final double[] UNIT_WEIGHT = {1};

  /** Beyond this, the chance of a class could round to zero, and its loss to infinity. */
  private static final double LARGEST_MARGIN = 300;

  /** A sparse row costs two calls for each class, which fewer entries do not repay. */
  private static final int LEAST_ENTRIES = 12;

  private static final UseCount USES = new UseCount(MultinomialHooks.class);
  private static final Runnable UNSUITED =
      USES.declining("there are two classes, or a sparse row has few entries");
  private static final MethodHandle CLASSES =
      SparkMembers.field(LogisticGradient.class, "numClasses");

  private MultinomialHooks() {}

  @Around(type = "mllib.optimization.LogisticGradient", method = "compute")
  static double add(
      MethodHandle original,
      LogisticGradient gradient,
      Vector row,
      double label,
      Vector weights,
      Vector sum)
      throws Throwable {
    int classes = (int) CLASSES.invokeExact(gradient);
    boolean suits =
        classes > 2
            && weights instanceof DenseVector
            && sum instanceof DenseVector
            && label >= 0
            && label < classes
            && label == (int) label
            && row.numActives() >= (row instanceof DenseVector ? 1 : LEAST_ENTRIES)
            && weights.size() == (classes - 1L) * row.size()
            && sum.size() == weights.size()
            && Entries.of(row).isWellFormed();
    if (!suits) {
      UNSUITED.run();
      return (double) original.invokeExact(gradient, row, label, weights, sum);
    }
    USES.enter(4L * classes * row.numActives());
    double[] margins = margins(Entries.of(row), weights.toArray(), classes);
    if (margins == null) {
      USES.leave();
      return (double) original.invokeExact(gradient, row, label, weights, sum);
    }
    USES.count();
    double loss = Ml.dsoftmax(classes, 1, new int[] {(int) label}, 0, UNIT_WEIGHT, 0, margins, 0);
    Entries x = Entries.of(row);
    if (x.indices == null) {
      Blas.dger(x.size, classes - 1, 1, x.values, 0, 1, margins, 1, 1, sum.toArray(), 0, x.size);
    } else {
      int[] starts = {0, x.values.length};
      for (int k = 1; k < classes; k++) {
        Ml.dscatter(
            1,
            1,
            x.size,
            starts,
            0,
            x.indices,
            0,
            x.values,
            0,
            margins,
            k,
            sum.toArray(),
            (k - 1) * x.size);
      }
    }
    USES.leave();
    return loss;
  }

  /** Null if one is too large or NaN. */
  private static double[] margins(Entries x, double[] weights, int classes) {
    double[] margins = new double[classes];
    if (x.indices == null) {
      Blas.dgemv("T", x.size, classes - 1, 1, weights, 0, x.size, x.values, 0, 1, 0, margins, 1, 1);
    }
    int[] starts = {0, x.values.length};
    for (int k = 1; k < classes; k++) {
      if (x.indices != null) {
        Ml.dgather(
            1,
            1,
            x.size,
            starts,
            0,
            x.indices,
            0,
            x.values,
            0,
            weights,
            (k - 1) * x.size,
            margins,
            k);
      }
      if (!(Math.abs(margins[k]) <= LARGEST_MARGIN)) {
        return null;
      }
    }
    return margins;
  }
}
