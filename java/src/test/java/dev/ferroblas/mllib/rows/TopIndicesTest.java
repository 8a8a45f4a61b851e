package dev.ferroblas.mllib.rows;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Against sorting, in both precisions. */
class TopIndicesTest {
  @Test
  void theBestOfAStretchAreThoseThatSortingFinds() {
    double[] scores = new Random(1).doubles(500, -1, 1).toArray();
    float[] narrow = new float[scores.length];
    IntStream.range(0, scores.length).forEach(i -> narrow[i] = (float) scores[i]);
    for (int wanted : new int[] {1, 7, 299, 300, 301}) {
      int[] expected =
          IntStream.range(0, 300)
              .boxed()
              .sorted(Comparator.comparing(i -> -scores[100 + i]))
              .limit(wanted)
              .mapToInt(i -> i)
              .toArray();
      assertArrayEquals(expected, new TopIndices().best(scores, 100, 300, wanted));
      assertArrayEquals(expected, new TopIndices().best(narrow, 100, 300, wanted));
    }
  }
}
