package dev.ferroblas.mllib.summarizer;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.stat.SummarizerBuffer;
import org.junit.jupiter.api.Test;

/** Beside Spark's own buffer. */
class SummarizerHooksTest {
  @Test
  void everyStatisticHasSparksBits() throws Throwable {
    SummarizerBuffer found = new SummarizerBuffer();
    SummarizerBuffer expected = new SummarizerBuffer();
    Random random = new Random(1);
    for (int i = 0; i < 200; i++) {
      Vector dense =
          Vectors.dense(random.doubles(43, -1, 1).map(x -> Math.abs(x) < 0.3 ? 0 : x).toArray());
      Vector row = i % 2 == 0 ? dense : dense.toSparse();
      SummarizerHooks.add(null, found, row, i % 5 * 0.3);
      expected.add(row, i % 5 * 0.3);
    }
    assertEquals(statistics(expected), statistics(found));
  }

  private static List<Vector> statistics(SummarizerBuffer of) {
    return Arrays.asList(
        of.mean(), of.variance(), of.max(), of.min(), of.normL1(), of.normL2(), of.numNonzeros());
  }
}
