package dev.ferroblas.mllib.kmeans;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.mllib.clustering.CosineDistanceMeasure;
import org.apache.spark.mllib.clustering.DistanceMeasure;
import org.apache.spark.mllib.clustering.EuclideanDistanceMeasure;
import org.apache.spark.mllib.clustering.VectorWithNorm;
import org.apache.spark.mllib.linalg.Vector;
import org.apache.spark.mllib.linalg.Vectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Attacks the bound with points ever nearer to a tie between two centres. Whenever the ranking
 * names a centre, it must be the one that each of Spark's searches finds.
 */
class ErrorBoundTest {
  private static final int CENTRES = 8;
  private static final int POINTS = 64;

  private final CentreRanking ranking = new CentreRanking();
  private int named;
  private int declined;

  @ParameterizedTest
  @CsvSource({
    "1, 0, 1, false",
    "3, 0, 1, false",
    "50, 1e9, 1, false",
    "3, 1e13, 1, false",
    "50, 0, 1e-100, false",
    "50, 1e3, 1e100, false",
    "3000, 0, 1, false",
    "3, 0, 1, true",
    "200, 3, 1e-100, true"
  })
  void aNamedCentreIsSparks(int features, double offset, double scale, boolean isCosine) {
    Random random = new Random(features);
    for (int round = 0; round < 6000 / (features + 100) + 2; round++) {
      double[][] centres = new double[CENTRES][];
      // With a few distinct elements, the terms' rounding errors add up instead of cancelling.
      int distinct = round % 2 == 0 ? features : 2;
      for (int j = 0; j < CENTRES; j++) {
        double[] values = random.doubles(distinct, -1, 1).toArray();
        centres[j] =
            IntStream.range(0, features)
                .mapToDouble(i -> (values[i % distinct] + offset) * scale)
                .toArray();
      }
      if (round % 3 == 2) {
        // Two centres that single precision can hardly tell apart.
        Arrays.setAll(centres[1], i -> centres[0][i] + 1e-5 * (centres[1][i] - centres[0][i]));
      }
      attack(centres, isCosine, round % 4 == 3);
    }
    assertTrue(named > 0 && declined > 0, named + " were named, and " + declined + " declined");
  }

  private void attack(double[][] values, boolean isCosine, boolean areSparse) {
    DistanceMeasure measure =
        isCosine ? new CosineDistanceMeasure() : new EuclideanDistanceMeasure();
    VectorWithNorm[] centres =
        Arrays.stream(values).map(x -> point(x, false)).toArray(VectorWithNorm[]::new);
    CentreTable table = CentreTable.of(centres, isCosine);
    double[] statistics = measure.computeStatistics(centres);
    for (int other = 1; other < 3; other++) {
      VectorWithNorm[] block = new VectorWithNorm[POINTS];
      double[] from = values[0];
      double[] to = values[other];
      // On the line between two centres, the tie is where their weights are these.
      double tie = isCosine ? centres[0].norm() / (centres[0].norm() + centres[other].norm()) : 0.5;
      for (int i = 0; i < POINTS; i++) {
        double share = tie + (i % 2 == 0 ? 1 : -1) * Math.pow(2, -1 - 0.55 * i);
        block[i] =
            point(
                IntStream.range(0, from.length)
                    .mapToDouble(j -> from[j] + share * (to[j] - from[j]))
                    .toArray(),
                areSparse);
      }
      int[] inBlock = new int[POINTS];
      ranking.nearest(table, block, POINTS, inBlock);
      for (int i = 0; i < POINTS; i++) {
        for (int found : new int[] {inBlock[i], ranking.nearest(table, block[i])}) {
          named += found < 0 ? 0 : 1;
          declined += found < 0 ? 1 : 0;
          if (found >= 0) {
            assertEquals(measure.findClosest(centres, block[i])._1(), found);
            if (!isCosine || SharedCentres.unshared().prunesSoundly(statistics)) {
              assertEquals(measure.findClosest(centres, statistics, block[i])._1(), found);
            }
          }
        }
      }
    }
  }

  private static VectorWithNorm point(double[] values, boolean isSparse) {
    Vector dense = Vectors.dense(values);
    return new VectorWithNorm(isSparse ? dense.toSparse() : dense);
  }
}
