package dev.ferroblas.examples.jobs;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.spark.ml.classification.LogisticRegression;
import org.apache.spark.ml.classification.MultilayerPerceptronClassifier;
import org.apache.spark.ml.clustering.GaussianMixture;
import org.apache.spark.ml.clustering.KMeans;
import org.apache.spark.ml.feature.PCA;
import org.apache.spark.ml.recommendation.ALS;
import org.apache.spark.ml.regression.LinearRegression;
import org.apache.spark.mllib.linalg.distributed.BlockMatrix;
import org.apache.spark.mllib.linalg.distributed.RowMatrix;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Each job of {@link JobSet#SMALL} as plain MLlib code. Nothing here knows of ferroblas. */
final class Workloads {
  private static final long SEED = 1;
  private static final int ITEMS_COMPARED = 40;

  private final Data data;
  private final Size size;

  Workloads(Data data, Size size) {
    this.data = data;
    this.size = size;
  }

  /** Caches the job's input and returns the work to time, which gives the numbers to compare. */
  Supplier<double[]> prepare(Job job) {
    switch (job) {
      case ALS10:
        return als(10, data.ratings(size.pick(40_000, 200), size.pick(5_000, 100), 50));
      case ALS100:
        return als(100, data.ratings(size.pick(8_000, 100), size.pick(2_000, 100), 50));
      case LOGISTIC:
        return logisticRegression();
      case MLP:
        return perceptron();
      case PCA:
        return principalComponents();
      case LINEAR:
        return leastSquares();
      case GMM:
        return gaussianMixture();
      case KMEANS:
        return kMeans();
      case SVD:
        return truncatedSvd();
      case PRODUCT:
        return blockProduct();
      default:
        throw new AssertionError(job);
    }
  }

  private Supplier<double[]> als(int rank, Dataset<Row> ratings) {
    ALS als = new ALS().setRank(rank).setNumBlocks(Data.PARTITIONS).setSeed(SEED);
    als.setMaxIter(size.pick(5, 2));
    return () -> {
      Map<Integer, Row> items = new TreeMap<>();
      for (Row item :
          als.fit(ratings).itemFactors().where("id < " + ITEMS_COMPARED).collectAsList()) {
        items.put(item.getInt(0), item);
      }
      return items.values().stream()
          .flatMap(item -> item.<Float>getList(1).stream())
          .mapToDouble(Float::doubleValue)
          .toArray();
    };
  }

  private Supplier<double[]> logisticRegression() {
    Dataset<Row> points = data.points(size.pick(30_000, 400), size.pick(500, 40), size.pick(50, 5));
    LogisticRegression regression = new LogisticRegression().setRegParam(0.01).setTol(0);
    regression.setMaxIter(size.pick(10, 3));
    return () -> regression.fit(points).coefficientMatrix().toArray();
  }

  private Supplier<double[]> perceptron() {
    int[] layers = {size.pick(500, 40), size.pick(300, 20), 10};
    Dataset<Row> points = data.points(size.pick(10_000, 400), layers[0], layers[2]);
    MultilayerPerceptronClassifier network = new MultilayerPerceptronClassifier();
    network.setLayers(layers).setSeed(SEED).setMaxIter(size.pick(5, 3));
    return () -> network.fit(points).weights().toArray();
  }

  private Supplier<double[]> principalComponents() {
    Dataset<Row> points = data.points(size.pick(10_000, 300), size.pick(1000, 80), 1);
    PCA pca = new PCA().setInputCol("features").setOutputCol("components").setK(5);
    return () -> Answers.components(pca.fit(points));
  }

  private Supplier<double[]> leastSquares() {
    Dataset<Row> points = data.points(size.pick(20_000, 400), size.pick(1000, 80), 10);
    LinearRegression regression = new LinearRegression().setSolver("normal").setRegParam(0.01);
    return () -> regression.fit(points).coefficients().toArray();
  }

  private Supplier<double[]> gaussianMixture() {
    int clusters = size.pick(8, 2);
    Dataset<Row> points = data.points(size.pick(10_000, 400), size.pick(100, 12), clusters);
    GaussianMixture mixture = new GaussianMixture().setK(clusters).setSeed(SEED).setTol(0);
    mixture.setMaxIter(size.pick(5, 2));
    return () -> Answers.means(mixture.fit(points));
  }

  private Supplier<double[]> kMeans() {
    int clusters = size.pick(100, 4);
    Dataset<Row> points = data.points(size.pick(40_000, 400), size.pick(200, 20), clusters);
    KMeans kMeans = new KMeans().setK(clusters).setSeed(SEED).setMaxIter(size.pick(3, 2));
    return () ->
        Arrays.stream(kMeans.fit(points).clusterCenters())
            .flatMapToDouble(centre -> Arrays.stream(centre.toArray()))
            .toArray();
  }

  /** Spark turns to ARPACK from 100 columns on. */
  private Supplier<double[]> truncatedSvd() {
    RowMatrix matrix = data.rowMatrix(size.pick(4000, 200), size.pick(3000, 120));
    return () -> matrix.computeSVD(size.pick(10, 3), false, 1e-9).s().toArray();
  }

  private Supplier<double[]> blockProduct() {
    BlockMatrix matrix = data.blockMatrix(3, size.pick(1024, 48));
    return () ->
        matrix
            .multiply(matrix)
            .blocks()
            .toJavaRDD()
            .map(block -> Arrays.stream(block._2().toArray()).map(Math::abs).sum())
            .collect()
            .stream()
            .mapToDouble(Double::doubleValue)
            .sorted()
            .toArray();
  }
}
