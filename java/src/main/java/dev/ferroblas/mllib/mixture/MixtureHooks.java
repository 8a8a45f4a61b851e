package dev.ferroblas.mllib.mixture;

import dev.ferroblas.mllib.patch.AtCall;
import dev.ferroblas.mllib.patch.Replaces;
import java.lang.invoke.MethodHandle;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.linalg.DenseVector;
import scala.Tuple2;

/** GaussianMixture's expectation step, by blocks of rows. */
@Replaces(name = "gaussian-mixture", estimators = "ml.clustering.GaussianMixture")
final class MixtureHooks {
  private MixtureHooks() {}

  @AtCall(
      type = "ml.clustering.GaussianMixture",
      method = "trainImpl",
      inLambda = true,
      call = "ml.clustering.ExpectationAggregator.<init>")
  static Object newSums(
      MethodHandle original,
      int features,
      Broadcast<double[]> weights,
      Broadcast<Tuple2<DenseVector, DenseVector>[]> gaussians) {
    return BatchedExpectation.of(features, weights, gaussians);
  }
}
