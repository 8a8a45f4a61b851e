package dev.ferroblas.mllib.blocking;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.spark.ml.linalg.Matrices$;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.collection.JavaConverters;
import scala.collection.Seq;

/** Beside Spark's own stacking. */
class BlockingHooksTest {
  @ParameterizedTest
  @ValueSource(doubles = {0, 0.1, 0.6, 0.7, 1})
  void aBlockHasSparksElementsAndStorage(double density) throws Throwable {
    Random random = new Random(1);
    List<Vector> rows = new ArrayList<>();
    for (int i = 0; i < 30; i++) {
      Vector dense = Vectors.dense(random.doubles(25).map(x -> x < density ? x : 0).toArray());
      rows.add(i % 2 == 0 ? dense : dense.toSparse());
    }
    Seq<Vector> block = JavaConverters.asScalaBuffer(rows);
    Object expected = Matrices$.MODULE$.fromVectors(block);
    Object found = BlockingHooks.stack(null, Matrices$.MODULE$, block);
    assertEquals(expected, found);
    assertEquals(expected.getClass(), found.getClass());
  }
}
