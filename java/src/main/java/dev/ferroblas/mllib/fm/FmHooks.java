package dev.ferroblas.mllib.fm;

import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.AtCall;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.SparkMembers;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.Entries;
import dev.ferroblas.routines.Blas;
import dev.ferroblas.routines.Ml;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import org.apache.spark.ml.regression.AdamWUpdater;
import org.apache.spark.ml.regression.BaseFactorizationMachinesGradient;
import org.apache.spark.mllib.linalg.DenseVector;
import org.apache.spark.mllib.linalg.Vector;
import scala.Function2;
import scala.Tuple2;

/**
 * Factorization machines. The coefficients are a column of factors for each feature, then perhaps a
 * linear weight for each, then perhaps the intercept.
 */
@Replaces(
    name = "fm",
    estimators = {"ml.classification.FMClassifier", "ml.regression.FMRegressor"})
@ReliesOn(
    type = "ml.regression.BaseFactorizationMachinesGradient",
    methods = {"getRawPrediction", "getRawGradient"})
final class FmHooks {
  private static final UseCount USES = new UseCount(FmHooks.class);
  private static final Runnable NOT_FINITE = USES.declining("a row's prediction is not finite");

  private static final Class<?> GRADIENT = BaseFactorizationMachinesGradient.class;
  private static final MethodHandle FACTORS = SparkMembers.field(GRADIENT, "factorSize");
  private static final MethodHandle FEATURES = SparkMembers.field(GRADIENT, "numFeatures");
  private static final MethodHandle HAS_LINEAR = SparkMembers.field(GRADIENT, "fitLinear");
  private static final MethodHandle HAS_INTERCEPT = SparkMembers.field(GRADIENT, "fitIntercept");

  private FmHooks() {}

  /** Returns the row's loss. */
  @Around(type = "ml.regression.BaseFactorizationMachinesGradient", method = "compute")
  static double addGradient(
      MethodHandle original,
      BaseFactorizationMachinesGradient model,
      Vector row,
      double label,
      Vector weights,
      Vector sums)
      throws Throwable {
    int factors = (int) FACTORS.invokeExact(model);
    int features = (int) FEATURES.invokeExact(model);
    if (!(weights instanceof DenseVector
        && sums instanceof DenseVector
        && row.size() == features)) {
      return (double) original.invokeExact(model, row, label, weights, sums);
    }
    boolean hasLinear = (boolean) HAS_LINEAR.invokeExact(model);
    boolean hasIntercept = (boolean) HAS_INTERCEPT.invokeExact(model);
    Entries entries = Entries.of(row);
    double[] x = entries.values;
    USES.enter(8L * (factors + 2) * x.length);
    int[] indices = entries.indices == null ? upTo(features) : entries.indices;
    double[] w = weights.toArray();
    int linear = factors * features;

    double[] factorSums = new double[factors];
    double prediction = hasIntercept ? w[w.length - 1] : 0;
    for (int entry = 0; hasLinear && entry < x.length; entry++) {
      prediction += w[linear + indices[entry]] * x[entry];
    }
    prediction += Ml.dpairsum(factors, features, x.length, indices, 0, x, 0, w, 0, factorSums, 0);
    double slope = model.getMultiplier(prediction, label);
    if (!Double.isFinite(prediction * slope)) {
      USES.leave();
      NOT_FINITE.run();
      // Spark's own code decides how far NaN spreads.
      return (double) original.invokeExact(model, row, label, weights, sums);
    }

    double[] gradient = sums.toArray();
    Ml.dpairgrad(
        factors, features, x.length, indices, 0, x, 0, w, 0, factorSums, 0, slope, gradient, 0);
    for (int entry = 0; hasLinear && entry < x.length; entry++) {
      gradient[linear + indices[entry]] += slope * x[entry];
    }
    if (hasIntercept) {
      gradient[w.length - 1] += slope;
    }
    USES.leave();
    USES.count();
    return model.getLoss(prediction, label);
  }

  /** Returns the new coefficients, and their penalty. */
  @Around(type = "ml.regression.AdamWUpdater", method = "compute")
  static Object step(
      MethodHandle original,
      AdamWUpdater adam,
      Vector weights,
      Vector gradient,
      double rate,
      int iteration,
      double decay)
      throws Throwable {
    if (!(rate > 0 && gradient.size() == weights.size() && adam.m().length() == weights.size())) {
      return original.invokeExact(adam, weights, gradient, rate, iteration, decay);
    }
    USES.enter(8L * weights.size());
    double[] moved = AdamStep.take(adam, weights.toArray(), gradient.toArray(), rate, decay);
    USES.leave();
    return new Tuple2<>(
        new DenseVector(moved), 0.5 * decay * Blas.ddot(moved.length, moved, 0, 1, moved, 0, 1));
  }

  @AtCall(
      type = "ml.regression.FactorizationMachines$",
      method = "getRawPrediction",
      inLambda = true,
      call = "ml.linalg.Vector.foreachNonZero")
  static void forEachNonZero(
      MethodHandle original, org.apache.spark.ml.linalg.Vector row, Function2<?, ?, ?> action) {
    Entries.of(row).forEachNonZero(action);
  }

  private static int[] upTo(int size) {
    int[] indices = new int[size];
    Arrays.setAll(indices, index -> index);
    return indices;
  }
}
