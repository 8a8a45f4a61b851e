package dev.ferroblas.tests.spark.replacements;

import static dev.ferroblas.tests.spark.replacements.Samples.blobs;
import static dev.ferroblas.tests.spark.replacements.Samples.mixed;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.spark.ml.classification.LogisticRegression;
import org.apache.spark.ml.clustering.GaussianMixture;
import org.apache.spark.ml.linalg.Matrix;
import org.apache.spark.ml.recommendation.ALSModel;
import org.apache.spark.ml.regression.LinearRegression;
import org.apache.spark.mllib.linalg.Vector;
import org.apache.spark.mllib.linalg.Vectors;
import org.apache.spark.mllib.linalg.distributed.RowMatrix;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;

/**
 * Equal columns and equal items, and constant ones. A case with "twin" in its name counts the
 * numbers that should be equal, and those that are not. The latter must be none, even where stock's
 * Vector code has some.
 */
final class TwinCases {
  /** Every column, or item, repeats one of so many. The tiles' sizes have no such factor. */
  private static final int DISTINCT = 7;

  private final ReplacementProbe probe;

  TwinCases(ReplacementProbe probe) {
    this.probe = probe;
  }

  void run() {
    for (int features : new int[] {23, 1153}) {
      probe.run(
          "gramian/" + features + " twin columns", 0, () -> gramian(twins(600, features, 1e3)));
    }
    probe.run("gramian/twin columns, mixed rows", 0, () -> gramian(mixed(twins(600, 23, 0), 3)));
    probe.run("gramian/constant twin columns", 0, () -> gramian(withConstantTwins()));
    probe.run(
        "gramian/a constant that rounds",
        0,
        () -> new double[] {matrix(withConstantTwins()).apply(0, 0)});
    probe.run(
        "least-squares/a constant that rounds",
        1e-10,
        () -> {
          List<Vector> rows = mixed(blobs(900, 20, 0), 3);
          rows.replaceAll(TwinCases::withConstant);
          LinearRegression normal = new LinearRegression().setSolver("normal").setRegParam(0.1);
          return normal.setWeightCol("weight").fit(probe.frame(rows)).coefficients().toArray();
        });
    probe.run(
        "logistic/twin features",
        0,
        () -> {
          LogisticRegression regression =
              new LogisticRegression().setMaxIter(2).setMaxBlockSizeInMB(8);
          Matrix weights =
              regression.fit(probe.frame(twins(600, 1153, 0), 37, 1)).coefficientMatrix();
          return unequal(
              37 * 1153,
              at -> weights.apply(at / 1153, at % 1153),
              at -> weights.apply(at / 1153, at % 1153 % DISTINCT));
        });
    probe.run(
        "gaussian-mixture/twin features",
        0,
        () -> {
          GaussianMixture mixture = new GaussianMixture().setK(21).setSeed(1).setMaxIter(1);
          double[] mean =
              mixture.fit(probe.frame(twins(300, 9, 0), 2, 1)).gaussians()[3].mean().toArray();
          return unequal(mean.length, i -> mean[i], i -> mean[i % DISTINCT]);
        });
    probe.run("recommend/twin items", 0, this::recommendations);
  }

  private double[] gramian(List<Vector> rows) {
    org.apache.spark.mllib.linalg.Matrix sums = matrix(rows);
    int n = sums.numRows();
    return unequal(
        n * n,
        at -> sums.apply(at % n, at / n),
        at -> sums.apply(at % n % DISTINCT, at / n % DISTINCT));
  }

  private org.apache.spark.mllib.linalg.Matrix matrix(List<Vector> rows) {
    return new RowMatrix(probe.context.parallelize(rows, 1).rdd()).computeGramianMatrix();
  }

  /** The last block of each side has a single row, and the first is long enough for the library. */
  private double[] recommendations() {
    int items = 1030;
    ALSModel model = new ALSModel("als", 130, factors(items, items), factors(items, DISTINCT));
    List<Row> users =
        model
            .setBlockSize(items - 1)
            .setUserCol("user")
            .setItemCol("item")
            .recommendForAllUsers(items / DISTINCT)
            .collectAsList();
    int wanted = items / DISTINCT;
    IntToDoubleFunction score =
        at -> users.get(at / wanted).<Row>getList(1).get(at % wanted).getFloat(1);
    return unequal(users.size() * wanted, score, at -> score.applyAsDouble(at - at % wanted));
  }

  private Dataset<Row> factors(int count, int distinct) {
    List<Row> rows = new ArrayList<>();
    for (int id = 0; id < count; id++) {
      Random random = new Random(7919L * (id % distinct + distinct));
      Object factors = random.doubles(130, -1, 1).mapToObj(x -> (float) x).toArray(Float[]::new);
      rows.add(RowFactory.create(id, factors));
    }
    StructType schema = new StructType().add("id", "int").add("features", "array<float>");
    return probe.spark.createDataFrame(probe.context.parallelize(rows, 1), schema);
  }

  private static List<Vector> twins(int count, int features, double offset) {
    List<Vector> rows = blobs(count, DISTINCT, offset);
    rows.replaceAll(
        row ->
            Vectors.dense(
                IntStream.range(0, features).mapToDouble(i -> row.apply(i % DISTINCT)).toArray()));
    return rows;
  }

  private static List<Vector> withConstantTwins() {
    List<Vector> rows = twins(600, 23, 0);
    rows.forEach(row -> IntStream.of(0, 7, 14, 21).forEach(i -> row.toArray()[i] = 0.1));
    return rows;
  }

  private static Vector withConstant(Vector row) {
    double[] values = Arrays.copyOf(row.toArray(), row.size());
    values[4] = 0.1;
    return Vectors.dense(values).compressed();
  }

  private static double[] unequal(int count, IntToDoubleFunction one, IntToDoubleFunction other) {
    return new double[] {
      count,
      IntStream.range(0, count).filter(i -> one.applyAsDouble(i) != other.applyAsDouble(i)).count()
    };
  }
}
