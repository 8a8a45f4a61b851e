package dev.ferroblas.mllib.aggregate;

import breeze.linalg.DenseVector;
import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.AtCall;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.UseCount;
import java.lang.invoke.MethodHandle;
import org.apache.spark.mllib.clustering.OnlineLDAOptimizer;
import org.apache.spark.mllib.linalg.Vector;
import org.apache.spark.rdd.RDD;
import scala.Function2;

/**
 * The sum over the data in each step of an iterative fit. Unless the data is large, most of a
 * step's time goes into preparing its job: see {@link Step}.
 */
@Replaces(
    name = "aggregate",
    estimators = {
      "ml.classification.LinearSVC",
      "ml.classification.MultilayerPerceptronClassifier",
      "ml.regression.FMRegressor",
      "ml.regression.AFTSurvivalRegression",
      "ml.clustering.LDA",
      "mllib.linalg.distributed.RowMatrix"
    })
final class AggregateHooks {
  private static final String LOSS = "ml.optim.loss.RDDLossFunction";
  private static final String COST = "mllib.optimization.LBFGS$CostFun";
  private static final String DESCENT = "mllib.optimization.GradientDescent$";
  private static final String TOPICS = "mllib.clustering.OnlineLDAOptimizer";
  private static final String MATRIX = "mllib.linalg.distributed.RowMatrix";
  private static final String TREE = "rdd.RDD.treeAggregate";

  private static final UseCount USES = new UseCount(AggregateHooks.class);

  /** The doubles in a sum, which each hooked method states on entry for the call that it makes. */
  private static final ThreadLocal<Integer> LENGTH = new ThreadLocal<>();

  private AggregateHooks() {}

  @Around(type = LOSS, method = "calculate")
  @Around(type = COST, method = "calculate")
  @Around(type = MATRIX, method = "multiplyGramianMatrixBy")
  static Object atPoint(MethodHandle original, Object function, DenseVector<?> point)
      throws Throwable {
    LENGTH.set(point.length());
    return original.invokeExact(function, point);
  }

  @Around(type = DESCENT, method = "runMiniBatchSGD")
  static Object descend(
      MethodHandle original,
      Object descent,
      Object rows,
      Object gradient,
      Object updater,
      double step,
      int steps,
      double penalty,
      double fraction,
      Vector start,
      double tolerance)
      throws Throwable {
    LENGTH.set(start == null ? 0 : start.size());
    return original.invokeExact(
        descent, rows, gradient, updater, step, steps, penalty, fraction, start, tolerance);
  }

  @Around(type = TOPICS, method = "submitMiniBatch")
  static Object learnTopics(MethodHandle original, OnlineLDAOptimizer optimiser, Object batch)
      throws Throwable {
    LENGTH.set(optimiser.getLambda().rows() * (optimiser.getLambda().cols() + 1));
    return original.invokeExact(optimiser, batch);
  }

  /** Up to Spark 4.0. */
  @AtCall(type = LOSS, method = "calculate", call = TREE, optional = true)
  @AtCall(type = COST, method = "calculate", call = TREE, optional = true)
  @AtCall(type = MATRIX, method = "multiplyGramianMatrixBy", call = TREE, optional = true)
  @AtCall(type = DESCENT, method = "runMiniBatchSGD", call = TREE, optional = true)
  @AtCall(type = TOPICS, method = "submitMiniBatch", call = TREE, optional = true)
  static Object sum(
      MethodHandle original,
      RDD<Object> rows,
      Object zero,
      Object add,
      Function2<Object, Object, Object> merge,
      int depth,
      Object tag)
      throws Throwable {
    USES.count();
    return new Step(
            zero,
            add,
            merge,
            LENGTH.get(),
            over -> original.invokeExact(over, zero, add, merge, depth, tag))
        .run(rows);
  }

  @AtCall(type = LOSS, method = "calculate", call = TREE, optional = true)
  @AtCall(type = COST, method = "calculate", call = TREE, optional = true)
  @AtCall(type = MATRIX, method = "multiplyGramianMatrixBy", call = TREE, optional = true)
  @AtCall(type = DESCENT, method = "runMiniBatchSGD", call = TREE, optional = true)
  @AtCall(type = TOPICS, method = "submitMiniBatch", call = TREE, optional = true)
  static Object sumOnExecutor(
      MethodHandle original,
      RDD<Object> rows,
      Object zero,
      Object add,
      Function2<Object, Object, Object> merge,
      int depth,
      boolean endsOnExecutor,
      Object tag)
      throws Throwable {
    USES.count();
    return new Step(
            zero,
            add,
            merge,
            LENGTH.get(),
            over -> original.invokeExact(over, zero, add, merge, depth, endsOnExecutor, tag))
        .run(rows);
  }
}
