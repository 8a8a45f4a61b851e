package dev.ferroblas.mllib.leastsquares;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ferroblas.mllib.rows.InTask;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Random;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.Vector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.netlib.blas.Dspr;

/** Beside the update that stock Spark calls. */
@ExtendWith(InTask.class)
class LeastSquaresHooksTest {
  @Test
  void aConstantFeatureHasSparksBits() throws Throwable {
    Random random = new Random(1);
    DenseVector found = new DenseVector(new double[210]);
    DenseVector expected = found.copy();
    for (int i = 0; i < 300; i++) {
      double[] values = random.doubles(20).toArray();
      values[0] = 0.1;
      Vector row = new DenseVector(values);
      double weight = 0.1 + random.nextDouble();
      LeastSquaresHooks.addRow(null, null, weight, row, found);
      Dspr.dspr("U", 20, weight, values, 0, 1, expected.values(), 0);
    }
    MethodHandle merged = MethodHandles.constant(Object.class, found);
    LeastSquaresHooks.merge(
        MethodHandles.dropArguments(merged, 0, Object.class, Object.class), null, null);
    assertEquals(expected.apply(0), found.apply(0));
    assertArrayEquals(expected.values(), found.values(), 1e-11);
  }
}
