package dev.ferroblas.mllib.logistic;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ferroblas.mllib.rows.InTask;
import dev.ferroblas.mllib.rows.LocalBroadcast;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Random;
import org.apache.spark.ml.feature.InstanceBlock;
import org.apache.spark.ml.linalg.DenseMatrix;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.Matrix;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.optim.aggregator.MultinomialLogisticBlockAggregator;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Beside Spark's own aggregator. */
@ExtendWith(InTask.class)
class LogisticLossTest {
  private static final int FEATURES = 11;
  private static final int CLASSES = 5;
  private static final int ROWS = 700;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void lossAndGradientAreSparks(boolean isSparse) throws Throwable {
    Random random = new Random(1);
    DenseMatrix rows =
        new DenseMatrix(
            ROWS,
            FEATURES,
            random.doubles(ROWS * FEATURES).map(x -> x < 0.6 ? 0 : x).toArray(),
            true);
    Matrix matrix = isSparse ? rows.toSparseRowMajor() : rows;
    double[] labels = random.ints(ROWS, 0, CLASSES).asDoubleStream().toArray();
    InstanceBlock block =
        new InstanceBlock(labels, random.ints(ROWS, 0, 3).asDoubleStream().toArray(), matrix);
    MultinomialLogisticBlockAggregator found = aggregator();
    MultinomialLogisticBlockAggregator expected = aggregator().add(block);

    LogisticHooks.addMultinomial(null, found, block);
    MethodHandle merged = MethodHandles.constant(Object.class, found);
    LogisticHooks.merge(
        MethodHandles.dropArguments(merged, 0, Object.class, Object.class), null, null);
    assertEquals(expected.loss(), found.loss(), 1e-12);
    assertArrayEquals(expected.gradient().toArray(), found.gradient().toArray(), 1e-13);
  }

  private static MultinomialLogisticBlockAggregator aggregator() {
    Random random = new Random(2);
    LocalBroadcast<double[]> positive = new LocalBroadcast<>(random.doubles(FEATURES).toArray());
    Vector coefficients = new DenseVector(random.doubles(CLASSES * (FEATURES + 1)).toArray());
    return new MultinomialLogisticBlockAggregator(
        positive, positive, true, true, new LocalBroadcast<>(coefficients));
  }
}
