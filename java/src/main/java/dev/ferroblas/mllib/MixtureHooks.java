package dev.ferroblas.mllib;

import java.lang.invoke.MethodHandle;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.linalg.DenseVector;
import scala.Tuple2;

/** GaussianMixture's expectation step, by blocks of rows. */
final class MixtureHooks {
  private MixtureHooks() {}

  /** Where the hook goes. */
  static final class Sites {
    static Replacement describe() {
      String mixture = "ml/clustering/GaussianMixture";
      String sums = "ml/clustering/ExpectationAggregator";
      return new Replacement("gaussian-mixture", "GaussianMixture", Sites.class)
          .atCall(mixture, Replacement.lambdaIn("trainImpl") + ".*", sums + ".<init>", "newSums")
          .reliesOn(mixture, "trainImpl")
          .reliesOn(
              sums,
              "<init>",
              "add",
              "count",
              "logLikelihood",
              "weights",
              "means",
              "covs",
              "gaussians")
          .reliesOn("ml/stat/distribution/MultivariateGaussian", "pdf", "logpdf", "tuple")
          .reliesOn("ml/linalg/BLAS$", "spr");
    }
  }

  static Object newSums(
      MethodHandle original,
      int features,
      Broadcast<double[]> weights,
      Broadcast<Tuple2<DenseVector, DenseVector>[]> gaussians) {
    return BatchedExpectation.of(features, weights, gaussians);
  }
}
