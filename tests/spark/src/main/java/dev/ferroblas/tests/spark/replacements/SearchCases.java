package dev.ferroblas.tests.spark.replacements;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.mllib.clustering.EuclideanDistanceMeasure;
import org.apache.spark.mllib.clustering.KMeans;
import org.apache.spark.mllib.clustering.KMeansModel;
import org.apache.spark.mllib.clustering.VectorWithNorm;
import org.apache.spark.mllib.linalg.Vector;
import org.apache.spark.mllib.linalg.Vectors;

/**
 * Searches for the nearest centre in which a table could cost more than it saves. They are larger
 * than the other cases, so their names start with no replacement's, and only a pattern that names
 * them runs them.
 */
public final class SearchCases {
  public static final String PREFIX = "search/";
  public static final int CENTRES = 2000;
  public static final int DOMINATED_ROWS = 40_000;

  private final ReplacementProbe probe;

  SearchCases(ReplacementProbe probe) {
    this.probe = probe;
  }

  void run() {
    probe.run(PREFIX + "sixteen tasks", 0, () -> cost(shared(4000), rows(16 * 12, 4000, 16, 1)));
    probe.run(PREFIX + "tiny partitions", 0, () -> cost(shared(50), rows(40 * 6, 50, 40, 1)));
    probe.run(
        PREFIX + "two models in turn",
        0,
        () -> {
          KMeansModel[] models = {model(20, 1, 1), model(20, 2, 1)};
          return rows(3000, 20, 1, 1)
              .zipWithIndex()
              .map(row -> models[(int) (row._2() / 6 % 2)].predict(row._1()))
              .collect()
              .stream()
              .mapToDouble(Integer::doubleValue)
              .toArray();
        });
    probe.run(
        PREFIX + "one feature dominates",
        0,
        () -> {
          KMeans kMeans =
              new KMeans().setK(CENTRES).setMaxIterations(1).setInitialModel(model(100, 1, 1e6));
          return new double[] {kMeans.run(rows(DOMINATED_ROWS, 100, 1, 1e6).rdd()).trainingCost()};
        });
    probe.run(
        PREFIX + "centres changed in place",
        0,
        () -> {
          Broadcast<VectorWithNorm[]> centres = shared(20);
          JavaRDD<Vector> rows = rows(2000, 20, 1, 1);
          double[] before = cost(centres, rows);
          for (VectorWithNorm centre : centres.value()) {
            centre.vector().toArray()[0] *= -1;
          }
          return Samples.joined(before, cost(centres, rows));
        });
  }

  /** A model's own methods would copy it into each task, and first measure all pairs of centres. */
  private static double[] cost(Broadcast<VectorWithNorm[]> centres, JavaRDD<Vector> rows) {
    return rows
        .map(
            row ->
                new EuclideanDistanceMeasure().pointCost(centres.value(), new VectorWithNorm(row)))
        .collect()
        .stream()
        .mapToDouble(Double::doubleValue)
        .toArray();
  }

  private Broadcast<VectorWithNorm[]> shared(int features) {
    return probe.context.broadcast(
        Arrays.stream(model(features, 1, 1).clusterCenters())
            .map(VectorWithNorm::new)
            .toArray(VectorWithNorm[]::new));
  }

  private static KMeansModel model(int features, int seed, double dominance) {
    return new KMeansModel(
        IntStream.range(0, CENTRES)
            .mapToObj(i -> row(-i - seed * CENTRES, features, dominance))
            .toArray(Vector[]::new));
  }

  private JavaRDD<Vector> rows(int count, int features, int partitions, double dominance) {
    List<Integer> seeds = IntStream.range(0, count).boxed().collect(Collectors.toList());
    return probe.context.parallelize(seeds, partitions).map(seed -> row(seed, features, dominance));
  }

  private static Vector row(int seed, int features, double dominance) {
    double[] values = new Random(seed * 0x9E3779B97F4A7C15L).doubles(features).toArray();
    values[0] *= dominance;
    return Vectors.dense(values);
  }
}
