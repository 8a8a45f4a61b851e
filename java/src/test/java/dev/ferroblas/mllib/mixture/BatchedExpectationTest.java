package dev.ferroblas.mllib.mixture;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.mllib.rows.InTask;
import dev.ferroblas.mllib.rows.LocalBroadcast;
import java.util.Random;
import org.apache.spark.ml.clustering.ExpectationAggregator;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.Vector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import scala.Tuple2;

/** Beside Spark's own aggregator. */
@ExtendWith(InTask.class)
class BatchedExpectationTest {
  @Test
  @SuppressWarnings({"unchecked", "rawtypes"})
  void sumsAreSparks() {
    LocalBroadcast<double[]> weights = new LocalBroadcast<>(new double[] {0.3, 0.7});
    LocalBroadcast<Tuple2<DenseVector, DenseVector>[]> gaussians =
        new LocalBroadcast<>(
            new Tuple2[] {
              new Tuple2<>(vector(0, 0), vector(1, 0.5, 2)),
              new Tuple2<>(vector(1, -1), vector(3, -1, 1))
            });
    ExpectationAggregator found = BatchedExpectation.of(2, weights, gaussians);
    ExpectationAggregator expected = new ExpectationAggregator(2, weights, gaussians);
    Random random = new Random(1);
    for (int i = 0; i < 300; i++) {
      Tuple2<Vector, Object> row =
          new Tuple2<>(vector(random.nextGaussian(), random.nextGaussian()), i % 3 * 0.5);
      found.add(row);
      expected.add(row);
    }
    assertTrue(found instanceof BatchedExpectation);
    assertEquals(expected.logLikelihood(), found.logLikelihood(), 1e-10);
    assertEquals(expected.count(), found.count());
    assertArrayEquals(expected.weights(), found.weights(), 1e-11);
    assertArrayEquals(expected.means()[1].values(), found.means()[1].values(), 1e-11);
    assertArrayEquals(expected.covs()[1].values(), found.covs()[1].values(), 1e-11);
  }

  private static DenseVector vector(double... values) {
    return new DenseVector(values);
  }
}
