package dev.ferroblas.mllib.perceptron;

import breeze.linalg.DenseMatrix;
import breeze.linalg.DenseVector;
import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.BatchSize;
import dev.ferroblas.mllib.rows.BreezeArrays;
import dev.ferroblas.routines.Ml;
import java.lang.invoke.MethodHandle;
import org.apache.spark.ml.ann.AffineLayerModel;
import org.apache.spark.ml.ann.BreezeUtil$;
import org.apache.spark.ml.ann.FunctionalLayerModel;
import org.apache.spark.ml.ann.SigmoidFunction;

/**
 * A perceptron's layers. Spark's own walk across the rows of column-major matrices, through Breeze.
 */
@Replaces(name = "perceptron", estimators = "ml.classification.MultilayerPerceptronClassifier")
@ReliesOn(
    type = "ml.ann.SigmoidFunction",
    methods = {"eval", "derivative"})
@ReliesOn(type = "ml.ann.ApplyInPlace$", methods = "apply")
final class PerceptronHooks {
  private static final String ACTIVATION = "ml.ann.FunctionalLayerModel";

  private static final UseCount USES = new UseCount(PerceptronHooks.class);

  private PerceptronHooks() {}

  @Around(type = "ml.ann.AffineLayerModel", method = "eval")
  static void affine(
      MethodHandle original,
      AffineLayerModel layer,
      DenseMatrix<Object> input,
      DenseMatrix<Object> output)
      throws Throwable {
    double[] y = BreezeArrays.of(output);
    DenseVector<Object> bias = layer.b();
    if (y == null || output.rows() != bias.length()) {
      original.invokeExact(layer, input, output);
      return;
    }
    for (int at = 0; at < y.length; at += bias.length()) {
      System.arraycopy(bias.data(), bias.offset(), y, at, bias.length());
    }
    BreezeUtil$.MODULE$.dgemm(1, layer.w(), input, 1, output);
  }

  @Around(type = ACTIVATION, method = "eval")
  static void activate(
      MethodHandle original,
      FunctionalLayerModel layer,
      DenseMatrix<?> input,
      DenseMatrix<?> output)
      throws Throwable {
    if (!suits(layer, input, output)) {
      original.invokeExact(layer, input, output);
      return;
    }
    double[] y = BreezeArrays.of(output);
    BatchSize.inPinnedParts(
        y.length,
        (at, count) -> {
          Ml.dsigmoid(count, BreezeArrays.of(input), at, y, at);
          return 0;
        });
    USES.count();
  }

  @Around(type = ACTIVATION, method = "computePrevDelta")
  static void propagate(
      MethodHandle original,
      FunctionalLayerModel layer,
      DenseMatrix<?> next,
      DenseMatrix<?> values,
      DenseMatrix<?> delta)
      throws Throwable {
    if (!suits(layer, next, delta) || !suits(layer, values, delta) || next.data() == delta.data()) {
      original.invokeExact(layer, next, values, delta);
      return;
    }
    double[] y = BreezeArrays.of(delta);
    BatchSize.inPinnedParts(
        y.length,
        (at, count) -> {
          Ml.dsigmoidback(count, BreezeArrays.of(values), at, BreezeArrays.of(next), at, y, at);
          return 0;
        });
  }

  private static boolean suits(
      FunctionalLayerModel layer, DenseMatrix<?> one, DenseMatrix<?> other) {
    return layer.layer().activationFunction().getClass() == SigmoidFunction.class
        && one.rows() == other.rows()
        && one.cols() == other.cols()
        && BreezeArrays.of(one) != null
        && BreezeArrays.of(other) != null;
  }
}
