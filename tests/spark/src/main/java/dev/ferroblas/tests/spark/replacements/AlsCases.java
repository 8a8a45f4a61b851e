package dev.ferroblas.tests.spark.replacements;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.apache.spark.ml.recommendation.ALSModel;
import org.apache.spark.mllib.recommendation.ALS;
import org.apache.spark.mllib.recommendation.Rating;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;

/** ALS's training and its recommendations. */
final class AlsCases {
  private final ReplacementProbe probe;

  AlsCases(ReplacementProbe probe) {
    this.probe = probe;
  }

  void run() {
    probe.run("als/explicit", 1e-5, () -> factors(als(50), ratings(1)));
    probe.run("als/implicit", 1e-5, () -> factors(als(50).setImplicitPrefs(true), ratings(1)));
    probe.run("als/non-negative", 1e-4, () -> factors(als(50).setNonnegative(true), ratings(1)));
    probe.run("als/rank 1, scattered ids", 1e-5, () -> factors(als(1), ratings(-9_999_991)));
    probe.run(
        "als/rank 7, hardly regularised",
        1e-3,
        () -> factors(als(7).setLambda(1e-8).setIterations(1), ratings(1)));
    probe.run("als/one rating", 1e-5, () -> factors(als(10), Arrays.asList(new Rating(1, 1, 4))));
    probe.refuse("als/singular", () -> factors(als(50).setLambda(0), ratings(1)));
    probe.run("recommend/best five", 1e-6, () -> recommendations(5, 1));
    probe.run("recommend/more than there are", 1e-6, () -> recommendations(400, 1));
    probe.run("recommend/equal items", 1e-6, () -> recommendations(3, 20));
  }

  /** Eighths make every score exact, so ties are stock's too. One item in so many has a twin. */
  private double[] recommendations(int wanted, int twinEvery) {
    ALSModel model = new ALSModel("als", 9, randomFactors(300, 1), randomFactors(150, twinEvery));
    Map<Integer, List<Row>> byUser = new TreeMap<>();
    for (Row user :
        model
            .setBlockSize(140)
            .setUserCol("user")
            .setItemCol("item")
            .recommendForAllUsers(wanted)
            .collectAsList()) {
      byUser.put(user.getInt(0), user.getList(1));
    }
    return byUser.values().stream()
        .flatMap(List::stream)
        .flatMapToDouble(item -> DoubleStream.of(item.getInt(0), item.getFloat(1)))
        .toArray();
  }

  private Dataset<Row> randomFactors(int count, int twinEvery) {
    List<Row> rows = new ArrayList<>();
    for (int id = 0; id < count; id++) {
      Random random =
          new Random(7919L * (count + (twinEvery > 1 && id % twinEvery == 1 ? id - 1 : id)));
      Object factors =
          random.ints(9, -500, 500).mapToObj(eighths -> eighths / 8f).toArray(Float[]::new);
      rows.add(RowFactory.create(id, factors));
    }
    StructType schema = new StructType().add("id", "int").add("features", "array<float>");
    return probe.spark.createDataFrame(probe.context.parallelize(rows, 1), schema);
  }

  private static ALS als(int rank) {
    return new ALS().setRank(rank).setIterations(2).setLambda(0.1).setBlocks(2).setSeed(1);
  }

  /** Users have fewer ratings than the higher ranks, and one item more than a block has rows. */
  private static List<Rating> ratings(int idStep) {
    Random random = new Random(3);
    List<Rating> ratings = new ArrayList<>();
    for (int i = 0; i < 4000; i++) {
      int user = (random.nextInt(400) - 200) * idStep;
      ratings.add(new Rating(user, i % 10 == 0 ? 0 : random.nextInt(60), random.nextInt(6) - 1));
    }
    return ratings;
  }

  private double[] factors(ALS als, List<Rating> ratings) {
    return als
        .run(probe.context.parallelize(ratings, 2))
        .userFeatures()
        .toJavaRDD()
        .collect()
        .stream()
        .sorted(Comparator.comparing(user -> (Integer) user._1()))
        .flatMapToDouble(user -> Arrays.stream(user._2()))
        .toArray();
  }
}
