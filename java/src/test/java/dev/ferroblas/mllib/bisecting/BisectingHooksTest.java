package dev.ferroblas.mllib.bisecting;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.mllib.clustering.DistanceMeasure;
import org.apache.spark.mllib.clustering.EuclideanDistanceMeasure;
import org.apache.spark.mllib.clustering.VectorWithNorm;
import org.junit.jupiter.api.Test;

/** Beside Spark's own search. */
class BisectingHooksTest {
  @Test
  void pointsNearTheMiddleGoWhereSparkSendsThem() {
    Random random = new Random(1);
    DistanceMeasure measure = new EuclideanDistanceMeasure();
    for (int trial = 0; trial < 3000; trial++) {
      double offset = trial % 3 * 1e4;
      double[] x = random.doubles(50, offset, offset + 1).toArray();
      double[] y = random.doubles(50, offset, offset + 1).toArray();
      double share = 0.5 + random.nextGaussian() * Math.pow(10, -random.nextInt(18));
      VectorWithNorm point =
          of(IntStream.range(0, 50).mapToDouble(i -> x[i] + share * (y[i] - x[i])).toArray());
      assertEquals(
          measure.findClosest(new VectorWithNorm[] {of(x), of(y)}, point)._1(),
          BisectingHooks.nearer(measure, of(x), of(y), point));
    }
  }

  private static VectorWithNorm of(double[] values) {
    return new VectorWithNorm(values);
  }
}
