package dev.ferroblas.examples.jobs;

import java.util.function.Supplier;
import org.apache.spark.ml.classification.LogisticRegression;
import org.apache.spark.ml.clustering.KMeans;
import org.apache.spark.ml.feature.HashingTF;
import org.apache.spark.ml.feature.PCA;
import org.apache.spark.ml.feature.Tokenizer;
import org.apache.spark.ml.recommendation.ALS;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Each job of {@link JobSet#DEMO} as plain MLlib code. Nothing here knows of ferroblas. */
final class DemoWorkloads {
  private static final long SEED = 1;

  private final PublicData data;
  private final Size size;

  DemoWorkloads(Data data, Size size) {
    this.data = new PublicData(data);
    this.size = size;
  }

  /** Caches the job's input and returns the work to time, which gives the numbers to compare. */
  Supplier<double[]> prepare(Job job) {
    switch (job) {
      case DEMO_KMEANS:
        return clusterDigits();
      case DEMO_ALS:
        return recommendFilms();
      case DEMO_PCA:
        return compressDigits();
      case DEMO_TEXT:
        return classifyPosts();
      default:
        throw new AssertionError(job);
    }
  }

  private Supplier<double[]> clusterDigits() {
    Dataset<Row> digits = data.digits(size.pick(10_000, 600), size.pick(784, 56));
    KMeans kMeans = new KMeans().setK(size.pick(100, 20)).setSeed(SEED);
    kMeans.setMaxIter(size.pick(10, 2));
    return () -> Answers.centres(kMeans.fit(digits));
  }

  private Supplier<double[]> recommendFilms() {
    Dataset<Row> ratings = data.ratings(size.pick(1, 50));
    ALS als = new ALS().setRank(size.pick(100, 32)).setNumBlocks(Data.PARTITIONS).setSeed(SEED);
    als.setMaxIter(size.pick(10, 2));
    return () -> Answers.topScores(als.fit(ratings));
  }

  private Supplier<double[]> compressDigits() {
    Dataset<Row> digits = data.digits(size.pick(50_000, 600), size.pick(784, 56));
    PCA pca = new PCA().setInputCol("features").setOutputCol("components").setK(10);
    return () -> Answers.components(pca.fit(digits));
  }

  private Supplier<double[]> classifyPosts() {
    Tokenizer tokenizer = new Tokenizer().setInputCol("text").setOutputCol("words");
    HashingTF hashing = new HashingTF().setInputCol("words").setOutputCol("features");
    hashing.setNumFeatures(size.pick(1 << 13, 1 << 10));
    Dataset<Row> words = tokenizer.transform(data.posts(size.pick(1, 40)));
    Dataset<Row> counts = hashing.transform(words).select("label", "features").cache();
    counts.count();
    LogisticRegression regression = new LogisticRegression().setRegParam(0.01);
    regression.setMaxIter(size.pick(30, 3));
    return () -> Answers.sample(regression.fit(counts).coefficientMatrix().toArray());
  }
}
