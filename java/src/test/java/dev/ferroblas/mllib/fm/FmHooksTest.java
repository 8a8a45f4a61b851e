package dev.ferroblas.mllib.fm;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.Random;
import org.apache.spark.ml.regression.AdamWUpdater;
import org.apache.spark.ml.regression.MSEFactorizationMachinesGradient;
import org.apache.spark.mllib.linalg.Vector;
import org.apache.spark.mllib.linalg.Vectors;
import org.junit.jupiter.api.Test;

/** Beside Spark's own gradient and updater. */
class FmHooksTest {
  private static final int FEATURES = 7;
  private static final int FACTORS = 9;
  private static final int SIZE = (FACTORS + 1) * FEATURES + 1;

  private final Random random = new Random(1);

  @Test
  void theGradientIsSparks() throws Throwable {
    MSEFactorizationMachinesGradient model =
        new MSEFactorizationMachinesGradient(FACTORS, true, true, FEATURES);
    Vector weights = drawn(SIZE);
    Vector found = Vectors.zeros(SIZE);
    Vector expected = Vectors.zeros(SIZE);
    for (Vector row :
        Arrays.asList(
            drawn(FEATURES), Vectors.sparse(FEATURES, new int[] {1, 6}, new double[] {2, -3}))) {
      double loss = FmHooks.addGradient(null, model, row, 0.5, weights, found);
      assertEquals(model.compute(row, 0.5, weights, expected), loss, 1e-11);
    }
    assertArrayEquals(expected.toArray(), found.toArray(), 1e-11);
  }

  @Test
  void eachStepOfAdamIsSparks() {
    AdamWUpdater ours = new AdamWUpdater(SIZE);
    AdamWUpdater sparks = new AdamWUpdater(SIZE);
    for (int step = 1; step < 4; step++) {
      Vector weights = drawn(SIZE);
      Vector gradient = drawn(SIZE);
      double[] found = AdamStep.take(ours, weights.toArray(), gradient.toArray(), 0.1, 0.01);
      assertArrayEquals(
          sparks.compute(weights, gradient, 0.1, step, 0.01)._1().toArray(), found, 1e-14);
    }
  }

  private Vector drawn(int size) {
    return Vectors.dense(random.doubles(size, -1, 1).toArray());
  }
}
