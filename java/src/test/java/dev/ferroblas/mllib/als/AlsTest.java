package dev.ferroblas.mllib.als;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ferroblas.mllib.rows.InTask;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.ml.recommendation.ALS.CholeskySolver;
import org.apache.spark.ml.recommendation.ALS.NormalEquation;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Beside Spark's own equations, and Java's stable sort. */
@ExtendWith(InTask.class)
class AlsTest {
  private static final int RANK = 40;

  @ParameterizedTest
  @ValueSource(ints = {1, 31, 39, 40, 600})
  void eitherSystemGivesSparksFactors(int ratings) {
    BatchedNormalEquation batched = (BatchedNormalEquation) BatchedNormalEquation.of(RANK);
    NormalEquation plain = new NormalEquation(RANK);
    Random random = new Random(ratings);
    for (int i = 0; i < ratings; i++) {
      float[] factor = new float[RANK];
      IntStream.range(0, RANK).forEach(j -> factor[j] = random.nextFloat() - 0.5f);
      batched.add(factor, i % 5, 1);
      plain.add(factor, i % 5, 1);
    }
    float[] found = batched.solveDual(0.1);
    assertEquals(ratings < RANK, found != null);
    if (found == null) {
      batched.flush();
      found = new CholeskySolver().solve(batched, 0.1);
    }
    assertArrayEquals(new CholeskySolver().solve(plain, 0.1), found, 1e-5f);
  }
}
