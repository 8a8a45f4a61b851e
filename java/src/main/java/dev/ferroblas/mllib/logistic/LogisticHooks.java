package dev.ferroblas.mllib.logistic;

import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.SparkMembers;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.TaskLocal;
import java.lang.invoke.MethodHandle;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.feature.InstanceBlock;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.optim.aggregator.BinaryLogisticBlockAggregator;
import org.apache.spark.ml.optim.aggregator.MultinomialLogisticBlockAggregator;

/** Logistic regression's loss and gradient. Every partition's sum ends in a merge. */
@Replaces(name = "logistic", estimators = "ml.classification.LogisticRegression", since = "3.2")
@ReliesOn(
    type = "ml.optim.aggregator.BinaryLogisticBlockAggregator",
    methods = {"<init>", "coefficientsArray"})
@ReliesOn(
    type = "ml.optim.aggregator.MultinomialLogisticBlockAggregator",
    methods = {"<init>", "coefficientsArray", "linear", "intercept", "marginOffset"})
@ReliesOn(type = "ml.optim.loss.RDDLossFunction", methods = "calculate")
@ReliesOn(
    type = "rdd.RDD",
    methods = {"treeAggregate", "fold"})
final class LogisticHooks {
  private static final Class<?> BINARY = BinaryLogisticBlockAggregator.class;
  private static final MethodHandle BINARY_COEFFICIENTS =
      SparkMembers.method(BINARY, "coefficientsArray");
  private static final MethodHandle BINARY_FEATURES = SparkMembers.field(BINARY, "numFeatures");
  private static final MethodHandle BINARY_HAS_INTERCEPT =
      SparkMembers.field(BINARY, "fitIntercept");
  private static final MethodHandle BINARY_IS_CENTRED = SparkMembers.field(BINARY, "fitWithMean");
  private static final MethodHandle BINARY_OFFSET = SparkMembers.field(BINARY, "marginOffset");
  private static final MethodHandle BINARY_MEANS = SparkMembers.field(BINARY, "bcScaledMean");

  private static final Class<?> MULTI = MultinomialLogisticBlockAggregator.class;
  private static final MethodHandle COEFFICIENTS = SparkMembers.method(MULTI, "coefficientsArray");
  private static final MethodHandle FEATURES = SparkMembers.field(MULTI, "numFeatures");
  private static final MethodHandle CLASSES = SparkMembers.field(MULTI, "numClasses");
  private static final MethodHandle INTERCEPTS = SparkMembers.method(MULTI, "intercept");
  private static final MethodHandle IS_CENTRED = SparkMembers.field(MULTI, "fitWithMean");
  private static final MethodHandle OFFSETS = SparkMembers.method(MULTI, "marginOffset");
  private static final MethodHandle MEANS = SparkMembers.field(MULTI, "bcScaledMean");

  private static final TaskLocal<LogisticLoss> LOSS = new TaskLocal<>(LogisticLoss::new);

  private static final Runnable ZERO_INTERCEPT =
      new UseCount(LogisticHooks.class).declining("at some step a class's intercept was zero");

  private LogisticHooks() {}

  @Around(type = "ml.optim.aggregator.BinaryLogisticBlockAggregator", method = "add")
  static Object addBinary(
      MethodHandle original, BinaryLogisticBlockAggregator sums, InstanceBlock block)
      throws Throwable {
    LogisticLoss loss = LOSS.get();
    if (loss == null || !LogisticLoss.suits(block, (int) BINARY_FEATURES.invokeExact(sums), 2)) {
      return original.invokeExact(sums, block);
    }
    double[] coefficients = (double[]) BINARY_COEFFICIENTS.invokeExact(sums);
    double[] means = null;
    double[] offset = null;
    if ((boolean) BINARY_IS_CENTRED.invokeExact(sums)) {
      means = (double[]) ((Broadcast<?>) BINARY_MEANS.invokeExact(sums)).value();
      offset = new double[] {(double) BINARY_OFFSET.invokeExact(sums)};
    } else if ((boolean) BINARY_HAS_INTERCEPT.invokeExact(sums)) {
      offset = new double[] {coefficients[coefficients.length - 1]};
    }
    loss.add(block, 1, coefficients, offset, means, sums);
    return sums;
  }

  @Around(type = "ml.optim.aggregator.MultinomialLogisticBlockAggregator", method = "add")
  static Object addMultinomial(
      MethodHandle original, MultinomialLogisticBlockAggregator sums, InstanceBlock block)
      throws Throwable {
    LogisticLoss loss = LOSS.get();
    int classes = (int) CLASSES.invokeExact(sums);
    if (loss == null
        || classes < 2
        || !LogisticLoss.suits(block, (int) FEATURES.invokeExact(sums), classes)) {
      return original.invokeExact(sums, block);
    }
    boolean isCentred = (boolean) IS_CENTRED.invokeExact(sums);
    DenseVector offsets = (DenseVector) (isCentred ? OFFSETS : INTERCEPTS).invokeExact(sums);
    // Where an offset is zero, most releases from 3.4 to 4.2 reuse the last block's margins. Their
    // models depend on that, so Spark's code takes the step.
    if (offsets != null && offsets.numNonzeros() < classes) {
      ZERO_INTERCEPT.run();
      return original.invokeExact(sums, block);
    }
    double[] means = isCentred ? (double[]) ((Broadcast<?>) MEANS.invokeExact(sums)).value() : null;
    double[] coefficients = (double[]) COEFFICIENTS.invokeExact(sums);
    loss.add(block, classes, coefficients, offsets == null ? null : offsets.values(), means, sums);
    return sums;
  }

  @Around(type = "ml.optim.aggregator.BinaryLogisticBlockAggregator", method = "merge")
  @Around(type = "ml.optim.aggregator.MultinomialLogisticBlockAggregator", method = "merge")
  static Object merge(MethodHandle original, Object sums, Object more) throws Throwable {
    LogisticLoss loss = LOSS.get();
    if (loss != null) {
      loss.centre();
    }
    return original.invokeExact(sums, more);
  }
}
