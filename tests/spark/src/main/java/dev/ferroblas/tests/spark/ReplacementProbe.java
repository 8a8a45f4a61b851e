package dev.ferroblas.tests.spark;

import dev.ferroblas.examples.jobs.Report;
import dev.ferroblas.examples.jobs.Witness;
import java.io.IOException;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.ml.clustering.KMeans;
import org.apache.spark.ml.clustering.KMeansModel;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.regression.GeneralizedLinearRegression;
import org.apache.spark.ml.regression.LinearRegression;
import org.apache.spark.mllib.linalg.Vector;
import org.apache.spark.mllib.linalg.Vectors;
import org.apache.spark.mllib.linalg.distributed.RowMatrix;
import org.apache.spark.mllib.recommendation.ALS;
import org.apache.spark.mllib.recommendation.Rating;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Runs the estimators whose loops are replaced, on awkward data. Each case's name starts with that
 * of its replacement. The second argument is a pattern for the cases to run.
 */
public final class ReplacementProbe {
  private final SparkSession spark;
  private final JavaSparkContext context;
  private final String wanted;
  private final Report report = new Report();
  private final List<String> names = new ArrayList<>();

  private ReplacementProbe(SparkSession spark, String wanted) {
    this.spark = spark;
    this.wanted = wanted;
    context = new JavaSparkContext(spark.sparkContext());
  }

  /** See the class's comment for the arguments. */
  public static void main(String[] args) throws IOException {
    SparkConf conf = new SparkConf();
    // A second try for each task, as on a cluster.
    conf.setMaster(conf.get("spark.master").replace("local[2]", "local[2,2]"));
    SparkSession spark = SparkSession.builder().config(conf).getOrCreate();
    ReplacementProbe probe = new ReplacementProbe(spark, args[1]);
    probe.kMeans();
    probe.gramians();
    probe.leastSquares();
    probe.als();
    probe.report.put("cases", String.join(";", probe.names));
    probe.report.write(Paths.get(args[0]));
    spark.stop();
  }

  private void kMeans() {
    run("kmeans/blobs", () -> clusters(blobs(1500, 250, 0), 70));
    run("kmeans/far from the origin", () -> clusters(blobs(900, 20, 1e9), 12));
    run("kmeans/ties", () -> clusters(rounded(blobs(900, 3, 0)), 25));
    run("kmeans/ties far away", () -> clusters(rounded(blobs(900, 3, 1e9)), 25));
    run("kmeans/mixed rows", () -> clusters(mixed(blobs(900, 30, 0), 50), 8));
    run("kmeans/sparse rows, declined", () -> clusters(mixed(blobs(300, 30, 0), 1), 8));
    run("kmeans/a short row", () -> clusters(plus(blobs(300, 9, 0), Vectors.dense(1, 2)), 8));
    run(
        "kmeans/frame",
        () -> {
          KMeans kMeans = new KMeans().setK(9).setSeed(1).setMaxIter(3).setWeightCol("weight");
          Dataset<Row> points = frame(blobs(900, 12, 0));
          KMeansModel model = kMeans.fit(points);
          DoubleStream assigned =
              model.transform(points).select("prediction").collectAsList().stream()
                  .mapToDouble(row -> row.getInt(0));
          return DoubleStream.concat(assigned, DoubleStream.of(model.summary().trainingCost()))
              .toArray();
        });
  }

  private void gramians() {
    run(
        "gramian/wide",
        () -> sample(matrix(blobs(300, 1100, 0), 2).computeGramianMatrix().toArray()));
    run(
        "gramian/mixed rows",
        () -> matrix(mixed(blobs(700, 150, 0), 3), 2).computeGramianMatrix().toArray());
    run(
        "gramian/one row, empty partitions",
        () -> matrix(blobs(1, 17, 0), 9).computeGramianMatrix().toArray());
    run(
        "gramian/covariance far away",
        () -> matrix(blobs(700, 40, 1e9), 9).computeCovariance().toArray());
    run(
        "gramian/NaN",
        () -> {
          double[] row = blobs(1, 20, 0).get(0).toArray();
          row[7] = Double.NaN;
          double[] sums =
              matrix(plus(blobs(50, 20, 0), Vectors.dense(row)), 2)
                  .computeGramianMatrix()
                  .toArray();
          return Arrays.stream(sums).map(sum -> Double.isNaN(sum) ? 1e3 : sum).toArray();
        });
    run(
        "gramian/a long row",
        () ->
            matrix(plus(blobs(50, 20, 0), blobs(1, 21, 0).get(0)), 2)
                .computeGramianMatrix()
                .toArray());
    run(
        "gramian/retried task",
        () -> {
          List<Vector> rows = blobs(100, 20, 0);
          Vector fatal = rows.get(30);
          JavaRDD<Vector> flaky =
              context
                  .parallelize(rows, 2)
                  .map(
                      row -> {
                        if (row.equals(fatal) && TaskContext.get().attemptNumber() == 0) {
                          throw new IllegalStateException("a planned failure");
                        }
                        return row;
                      });
          return new RowMatrix(flaky.rdd(), 100, 20).computeGramianMatrix().toArray();
        });
  }

  private void leastSquares() {
    LinearRegression normal = new LinearRegression().setSolver("normal").setWeightCol("weight");
    run(
        "least-squares/mixed rows",
        () -> normal.fit(frame(mixed(blobs(900, 140, 0), 3))).coefficients().toArray());
    run(
        "least-squares/constant feature",
        () -> {
          List<Vector> rows = blobs(900, 20, 0);
          rows.forEach(row -> row.toArray()[4] = 1);
          return normal.setRegParam(0.1).fit(frame(rows)).coefficients().toArray();
        });
    run(
        "least-squares/a short row",
        () ->
            normal
                .fit(frame(plus(blobs(90, 20, 0), Vectors.dense(1, 2))))
                .coefficients()
                .toArray());
    run(
        "least-squares/poisson",
        () -> {
          GeneralizedLinearRegression poisson =
              new GeneralizedLinearRegression().setFamily("poisson");
          return poisson
              .setMaxIter(3)
              .setWeightCol("weight")
              .fit(frame(blobs(600, 20, 0)))
              .coefficients()
              .toArray();
        });
  }

  private void als() {
    run("als/explicit", () -> factors(new ALS()));
    run("als/implicit", () -> factors(new ALS().setImplicitPrefs(true)));
    run("als/non-negative", () -> factors(new ALS().setNonnegative(true)));
  }

  /** Records the numbers, or the failure's first cause, and the rows that were replaced. */
  private void run(String name, Supplier<double[]> work) {
    if (!name.matches(wanted)) {
      return;
    }
    names.add(name);
    String counter = "mllib-" + name.substring(0, name.indexOf('/')) + ".JAVA";
    long before = count(counter);
    try {
      report.putNumbers(name + ".result", work.get());
    } catch (Exception failure) {
      Throwable cause = failure;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      report.put(name + ".failure", failure.getClass() + " from " + cause.getClass());
    }
    report.put(name + ".replaced", count(counter) - before);
  }

  /** Over the executors, each of which may answer several times. */
  private long count(String counter) {
    List<String> answers =
        context
            .parallelize(Arrays.asList(1, 2, 3, 4), 4)
            .map(
                task -> {
                  Map<String, Long> calls = Witness.calls(ReplacementProbe.class.getClassLoader());
                  return SparkEnv.get().executorId() + " " + calls.getOrDefault(counter, 0L);
                })
            .collect();
    return answers.stream()
        .distinct()
        .mapToLong(answer -> Long.parseLong(answer.split(" ")[1]))
        .sum();
  }

  private double[] clusters(List<Vector> points, int k) {
    JavaRDD<Vector> rows = context.parallelize(points, 2);
    org.apache.spark.mllib.clustering.KMeansModel model =
        new org.apache.spark.mllib.clustering.KMeans()
            .setK(k)
            .setSeed(1)
            .setMaxIterations(3)
            .run(rows.rdd());
    DoubleStream centres =
        Arrays.stream(model.clusterCenters())
            .flatMapToDouble(centre -> Arrays.stream(centre.toArray()));
    DoubleStream assigned =
        model.predict(rows).collect().stream().mapToDouble(Integer::doubleValue);
    return DoubleStream.concat(centres, assigned).toArray();
  }

  private double[] factors(ALS als) {
    Random random = new Random(3);
    List<Rating> ratings = new ArrayList<>();
    for (int i = 0; i < 4000; i++) {
      // One item has more ratings than a block has rows.
      ratings.add(
          new Rating(
              random.nextInt(400), i % 10 == 0 ? 0 : random.nextInt(60), random.nextInt(6) - 1));
    }
    als.setRank(50).setIterations(2).setLambda(0.1).setBlocks(2).setSeed(1);
    return als.run(context.parallelize(ratings, 2)).productFeatures().toJavaRDD().collect().stream()
        .sorted((one, other) -> (Integer) one._1() - (Integer) other._1())
        .flatMapToDouble(item -> Arrays.stream(item._2()))
        .toArray();
  }

  private RowMatrix matrix(List<Vector> rows, int partitions) {
    return new RowMatrix(context.parallelize(rows, partitions).rdd());
  }

  /** A tenth of the weights are zero. */
  private Dataset<Row> frame(List<Vector> points) {
    Random random = new Random(2);
    List<Row> rows = new ArrayList<>();
    for (Vector point : points) {
      rows.add(
          RowFactory.create(point.asML(), (double) random.nextInt(5), random.nextInt(10) * 0.3));
    }
    StructType schema =
        new StructType()
            .add("features", SQLDataTypes.VectorType())
            .add("label", "double")
            .add("weight", "double");
    return spark.createDataFrame(context.parallelize(rows, 2), schema);
  }

  private static List<Vector> blobs(int count, int features, double offset) {
    Random random = new Random(features);
    List<Vector> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Random centre = new Random(random.nextInt(40) * 7919L);
      rows.add(
          Vectors.dense(
              random
                  .doubles(features, -1, 1)
                  .map(noise -> offset + centre.nextGaussian() + noise)
                  .toArray()));
    }
    return rows;
  }

  private static List<Vector> rounded(List<Vector> rows) {
    rows.replaceAll(row -> Vectors.dense(Arrays.stream(row.toArray()).map(Math::rint).toArray()));
    return rows;
  }

  /**
   * Every so many rows are mostly zero; they are sparse, but for one in ten if others are dense.
   */
  private static List<Vector> mixed(List<Vector> rows, int every) {
    for (int i = 0; i < rows.size(); i += every) {
      Vector thin =
          Vectors.dense(Arrays.stream(rows.get(i).toArray()).map(x -> x > 1.5 ? x : 0).toArray());
      rows.set(i, every > 1 && i % 10 == 0 ? thin : thin.toSparse());
    }
    return rows;
  }

  private static List<Vector> plus(List<Vector> rows, Vector last) {
    rows.add(last);
    return rows;
  }

  /** A prime step visits every column, at ever other rows. */
  private static double[] sample(double[] elements) {
    double[] some = new double[elements.length / 53];
    Arrays.setAll(some, i -> elements[53 * i]);
    return some;
  }
}
