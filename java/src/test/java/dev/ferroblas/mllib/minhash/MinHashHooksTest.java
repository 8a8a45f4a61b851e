package dev.ferroblas.mllib.minhash;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import org.apache.spark.ml.feature.MinHashLSHModel;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** Beside Spark's own model. */
class MinHashHooksTest {
  @Test
  @SuppressWarnings({"unchecked", "rawtypes"})
  void storedZerosAreNoMembers() throws Throwable {
    MinHashLSHModel model =
        new MinHashLSHModel(
            "model",
            new Tuple2[] {new Tuple2<>(2_038_074_742, 5), new Tuple2<>(99_991, 2_038_074_741)});
    Vector sparse = Vectors.sparse(6, new int[] {0, 2, 5}, new double[] {0, -1, 3});
    Vector dense = Vectors.dense(1, 0, 1, 0, 1, 0);
    for (Vector row : new Vector[] {sparse, dense}) {
      assertArrayEquals(model.hashFunction(row), MinHashHooks.hash(null, model, row));
    }
    assertEquals(
        model.keyDistance(sparse, dense), MinHashHooks.distance(null, model, sparse, dense));
  }
}
