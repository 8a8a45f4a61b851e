package dev.ferroblas.mllib.multinomial;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Random;
import org.apache.spark.mllib.linalg.DenseVector;
import org.apache.spark.mllib.linalg.Vector;
import org.apache.spark.mllib.linalg.Vectors;
import org.apache.spark.mllib.optimization.LogisticGradient;
import org.junit.jupiter.api.Test;

/** Beside Spark's own gradient. */
class MultinomialHooksTest {
  @Test
  void denseAndSparseRowsOfEachClassAgree() throws Throwable {
    Random random = new Random(1);
    LogisticGradient gradient = new LogisticGradient(4);
    Vector weights = new DenseVector(random.doubles(3 * 41, -2, 2).toArray());
    Vector expected = Vectors.zeros(weights.size());
    Vector found = expected.copy();
    for (int i = 0; i < 8; i++) {
      Vector row = new DenseVector(random.doubles(41, -1, 1).map(x -> Math.max(x, 0)).toArray());
      row = i < 4 ? row : row.toSparse();
      assertEquals(
          gradient.compute(row, i % 4, weights, expected),
          MultinomialHooks.add(null, gradient, row, i % 4, weights, found),
          1e-13);
    }
    assertArrayEquals(expected.toArray(), found.toArray(), 1e-14);
  }
}
