package dev.ferroblas.mllib.perceptron;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import breeze.linalg.DenseMatrix;
import dev.ferroblas.mllib.rows.BreezeArrays;
import java.util.Random;
import org.apache.spark.ml.ann.FunctionalLayer;
import org.apache.spark.ml.ann.FunctionalLayerModel;
import org.apache.spark.ml.ann.SigmoidFunction;
import org.apache.spark.ml.linalg.Matrices;
import org.junit.jupiter.api.Test;

/** Beside Spark's own layer. */
class PerceptronHooksTest {
  private final FunctionalLayerModel layer =
      new FunctionalLayerModel(new FunctionalLayer(new SigmoidFunction()));

  @Test
  void aLayerWorksInPlaceAndPassesTheGradientBack() throws Throwable {
    DenseMatrix<Object> expected = matrix(1);
    DenseMatrix<Object> found = matrix(1);
    layer.eval(expected, expected);
    PerceptronHooks.activate(null, layer, found, found);
    assertArrayEquals(BreezeArrays.of(expected), BreezeArrays.of(found), 1e-15);

    DenseMatrix<Object> delta = matrix(3);
    layer.computePrevDelta(matrix(2), expected, delta);
    PerceptronHooks.propagate(null, layer, matrix(2), expected, found);
    assertArrayEquals(BreezeArrays.of(delta), BreezeArrays.of(found), 0.0);
  }

  private static DenseMatrix<Object> matrix(int seed) {
    double[] values = new Random(seed).doubles(7 * 19, -30, 30).toArray();
    return (DenseMatrix<Object>) Matrices.dense(7, 19, values).asBreeze();
  }
}
