package dev.ferroblas.mllib.penalties;

import breeze.optimize.FirstOrderMinimizer;
import breeze.optimize.OWLQN;
import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.AtCall;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.SparkMembers;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.BatchSize;
import dev.ferroblas.mllib.rows.BreezeArrays;
import dev.ferroblas.routines.Ml;
import java.lang.invoke.MethodHandle;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.IntToDoubleFunction;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.optim.loss.L2Regularization;
import scala.Function1;
import scala.Option;
import scala.Tuple2;

/**
 * The driver's loops over all the coefficients of a linear model: the L2 penalty, and the steps of
 * OWL-QN, which has the L1 penalty. Spark's own box each coefficient, and look up an option for it.
 */
@Replaces(
    name = "penalties",
    estimators = {
      "ml.classification.LogisticRegression",
      "ml.classification.LinearSVC",
      "ml.regression.LinearRegression"
    })
@ReliesOn(type = "breeze.optimize.OWLQN", methods = "computeOrthant")
final class PenaltyHooks {
  private static final String LASSO = "breeze.optimize.OWLQN";

  /** As a divisor, it exempts a coefficient. */
  private static final double EXEMPT = -1;

  private static final UseCount USES = new UseCount(PenaltyHooks.class);
  private static final MethodHandle APPLIES =
      SparkMembers.field(L2Regularization.class, "shouldApply");
  private static final MethodHandle DEVIATIONS =
      SparkMembers.field(L2Regularization.class, "applyFeaturesStd");
  private static final MethodHandle WEIGHTS = SparkMembers.field(OWLQN.class, "l1reg");

  /** By penalty or optimiser, a number for each coefficient. */
  private static final Map<Object, SoftReference<double[]>> TABLES =
      Collections.synchronizedMap(new WeakHashMap<>());

  private PenaltyHooks() {}

  @Around(type = "ml.optim.loss.L2Regularization", method = "calculate")
  static Object ridge(MethodHandle original, L2Regularization penalty, Vector coefficients)
      throws Throwable {
    if (!(coefficients instanceof DenseVector)) {
      return original.invokeExact(penalty, coefficients);
    }
    Function1<?, ?> applies = (Function1<?, ?>) APPLIES.invokeExact(penalty);
    Option<?> deviations = (Option<?>) DEVIATIONS.invokeExact(penalty);
    double[] x = coefficients.toArray();
    USES.enter(8L * x.length);
    double[] divisors =
        table(penalty, x.length, i -> applies.apply$mcZI$sp(i) ? divisor(deviations, i) : EXEMPT);
    double[] gradient = new double[x.length];
    double strength = penalty.regParam();
    double sum =
        BatchSize.inPinnedParts(
            x.length, (at, count) -> Ml.dridge(count, strength, divisors, at, x, at, gradient, at));
    USES.leave();
    USES.count();
    return new Tuple2<>(0.5 * sum * strength, new DenseVector(gradient));
  }

  @Around(type = LASSO, method = "adjust")
  static Object lasso(
      MethodHandle original, OWLQN<?, ?> optimiser, Object point, Object gradient, double loss)
      throws Throwable {
    double[][] arrays = arrays(point, gradient);
    Function1<?, ?> weights = (Function1<?, ?>) WEIGHTS.invokeExact(optimiser);
    // Only Spark's functions are known to give the same weights each time, and none below zero.
    if (arrays == null || !weights.getClass().getName().startsWith("org.apache.spark.ml.")) {
      return original.invokeExact(optimiser, point, gradient, loss);
    }
    double[] y = arrays[2];
    USES.enter(8L * y.length);
    double[] table = table(optimiser, y.length, i -> atLeastZero(weights.apply$mcDI$sp(i)));
    double sum =
        BatchSize.inPinnedParts(
            y.length,
            (at, count) -> Ml.dlasso(count, table, at, arrays[0], at, arrays[1], at, y, at));
    USES.leave();
    if (Double.isNaN(sum)) {
      return original.invokeExact(optimiser, point, gradient, loss);
    }
    USES.count();
    return new Tuple2<>(loss + sum, BreezeArrays.vector(y));
  }

  @Around(type = LASSO, method = "takeStep")
  static Object step(
      MethodHandle original,
      Object optimiser,
      FirstOrderMinimizer.State<?, ?, ?> state,
      Object direction,
      double size)
      throws Throwable {
    double[][] arrays = arrays(state.x(), direction, state.adjustedGradient());
    if (arrays == null) {
      return original.invokeExact(optimiser, state, direction, size);
    }
    BatchSize.inPinnedParts(
        arrays[0].length,
        (at, count) -> {
          Ml.dorthant(count, size, arrays[0], at, arrays[1], at, arrays[2], at, arrays[3], at);
          return 0;
        });
    return BreezeArrays.vector(arrays[3]);
  }

  @AtCall(
      type = LASSO,
      method = "chooseDescentDirection",
      call = "breeze.linalg.support.CanZipMapValues.map$mcDD$sp")
  static Object downhill(
      MethodHandle original, Object zip, Object direction, Object gradient, Object rule)
      throws Throwable {
    double[][] arrays = arrays(direction, gradient);
    if (arrays == null) {
      return original.invokeExact(zip, direction, gradient, rule);
    }
    BatchSize.inPinnedParts(
        arrays[0].length,
        (at, count) -> {
          Ml.ddownhill(count, arrays[0], at, arrays[1], at, arrays[2], at);
          return 0;
        });
    return BreezeArrays.vector(arrays[2]);
  }

  private static double divisor(Option<?> deviations, int coefficient) {
    double deviation =
        deviations.isEmpty() ? 1 : ((Function1<?, ?>) deviations.get()).apply$mcDI$sp(coefficient);
    return deviation == 0 ? EXEMPT : deviation * deviation;
  }

  /** NaN otherwise, which sends the call to Breeze's own code and its exception. */
  private static double atLeastZero(double weight) {
    return weight >= 0 ? weight : Double.NaN;
  }

  /** Those of dense vectors of one length, and then a new one for a result; else null. */
  private static double[][] arrays(Object... vectors) {
    double[][] arrays = new double[vectors.length + 1][];
    for (int i = 0; i < vectors.length; i++) {
      arrays[i] =
          vectors[i] instanceof breeze.linalg.DenseVector ? BreezeArrays.of(vectors[i]) : null;
      if (arrays[i] == null || arrays[i].length != arrays[0].length) {
        return null;
      }
    }
    arrays[vectors.length] = new double[arrays[0].length];
    return arrays;
  }

  private static double[] table(Object owner, int length, IntToDoubleFunction element) {
    SoftReference<double[]> kept = TABLES.get(owner);
    double[] table = kept == null ? null : kept.get();
    if (table == null || table.length != length) {
      table = new double[length];
      Arrays.setAll(table, element);
      TABLES.put(owner, new SoftReference<>(table));
    }
    return table;
  }
}
