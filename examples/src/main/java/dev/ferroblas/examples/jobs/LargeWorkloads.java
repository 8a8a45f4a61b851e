package dev.ferroblas.examples.jobs;

import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.ml.classification.FMClassifier;
import org.apache.spark.ml.classification.LogisticRegression;
import org.apache.spark.ml.clustering.GaussianMixture;
import org.apache.spark.ml.clustering.KMeans;
import org.apache.spark.ml.clustering.LDA;
import org.apache.spark.ml.feature.PCA;
import org.apache.spark.ml.feature.Word2Vec;
import org.apache.spark.ml.feature.Word2VecModel;
import org.apache.spark.ml.recommendation.ALS;
import org.apache.spark.ml.regression.GeneralizedLinearRegression;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Each job of {@link JobSet#LARGE} as plain MLlib code. A tolerance of 0 makes every contender run
 * the same number of iterations.
 */
final class LargeWorkloads {
  private static final long SEED = 1;
  private static final int WORDS_COMPARED = 10;

  private final Data data;
  private final LargeData large;
  private final Size size;

  LargeWorkloads(Data data, Size size) {
    this.data = data;
    this.large = new LargeData(data);
    this.size = size;
  }

  /** Caches the job's input and returns the work to time, which gives the numbers to compare. */
  Supplier<double[]> prepare(Job job) {
    switch (job) {
      case LARGE_PCA:
        return principalComponents();
      case LARGE_GLM:
        return poissonRegression();
      case LARGE_ALS:
        return recommendations();
      case LARGE_KMEANS:
        return kMeans();
      case LARGE_LOGISTIC:
        return textClassifier();
      case LARGE_GMM:
        return gaussianMixture();
      case LARGE_WORD2VEC:
        return wordVectors();
      case LARGE_LDA:
        return topics();
      case LARGE_FM:
        return factorizationMachine();
      default:
        throw new AssertionError(job);
    }
  }

  private Supplier<double[]> principalComponents() {
    Dataset<Row> points = data.points(size.pick(90_000, 600), size.pick(1200, 80), 1);
    PCA pca = new PCA().setInputCol("features").setOutputCol("components").setK(10);
    return () -> Answers.components(pca.fit(points));
  }

  private Supplier<double[]> poissonRegression() {
    Dataset<Row> counts = large.counts(size.pick(65_000, 600), size.pick(750, 80));
    GeneralizedLinearRegression regression = new GeneralizedLinearRegression().setFamily("poisson");
    regression.setRegParam(0.01).setTol(0).setMaxIter(size.pick(4, 2));
    return () -> regression.fit(counts).coefficients().toArray();
  }

  private Supplier<double[]> recommendations() {
    Dataset<Row> ratings = large.ratings(size.pick(44_000, 200), size.pick(10_000, 200), 25);
    ALS als = new ALS().setRank(64).setNumBlocks(Data.PARTITIONS).setSeed(SEED);
    als.setMaxIter(size.pick(5, 2));
    return () -> Answers.topScores(als.fit(ratings));
  }

  private Supplier<double[]> kMeans() {
    int clusters = size.pick(300, 20);
    Dataset<Row> points = data.points(size.pick(115_000, 600), size.pick(128, 32), clusters);
    KMeans kMeans = new KMeans().setK(clusters).setSeed(SEED).setTol(0);
    kMeans.setMaxIter(size.pick(5, 2));
    return () -> Answers.centres(kMeans.fit(points));
  }

  private Supplier<double[]> textClassifier() {
    Dataset<Row> documents = large.documents(size.pick(100_000, 600), size.pick(20_000, 2000), 20);
    LogisticRegression regression = new LogisticRegression().setRegParam(0.01).setTol(0);
    regression.setMaxIter(size.pick(20, 3));
    return () -> Answers.sample(regression.fit(documents).coefficientMatrix().toArray());
  }

  private Supplier<double[]> gaussianMixture() {
    int clusters = size.pick(16, 3);
    Dataset<Row> points = large.mixture(size.pick(125_000, 600), size.pick(64, 16), clusters);
    GaussianMixture mixture = new GaussianMixture().setK(clusters).setSeed(SEED).setTol(0);
    mixture.setMaxIter(size.pick(10, 2));
    return () -> Answers.means(mixture.fit(points));
  }

  /** Trains in one partition, Spark's default, since only then does a seed fix the result. */
  private Supplier<double[]> wordVectors() {
    int vocabulary = size.pick(20_000, 500);
    int topics = 20;
    Dataset<Row> sentences = large.sentences(size.pick(3_300_000, 10_000), vocabulary, topics);
    Word2Vec word2Vec = new Word2Vec().setInputCol("words").setOutputCol("vector");
    word2Vec.setVectorSize(100).setNumPartitions(1).setSeed(SEED);
    return () -> {
      Word2VecModel model = word2Vec.fit(sentences);
      // The nearness of topic words' neighbours hangs less on rounding than coordinates do.
      return IntStream.range(0, WORDS_COMPARED)
          .mapToObj(i -> LargeData.spell(i * (vocabulary / (topics + 1))))
          .flatMap(word -> Arrays.stream(model.findSynonymsArray(word, WORDS_COMPARED)))
          .mapToDouble(neighbour -> (Double) neighbour._2())
          .toArray();
    };
  }

  /** Twenty batches of a twentieth each, Spark's default, make one pass over the documents. */
  private Supplier<double[]> topics() {
    int topics = size.pick(50, 10);
    Dataset<Row> documents =
        large.documents(size.pick(32_000, 600), size.pick(10_000, 500), topics);
    LDA lda = new LDA().setOptimizer("online").setK(topics).setSeed(SEED);
    lda.setSubsamplingRate(0.05).setMaxIter(size.pick(20, 2));
    return () -> Answers.sample(lda.fit(documents).topicsMatrix().toArray());
  }

  private Supplier<double[]> factorizationMachine() {
    Dataset<Row> documents = large.documents(size.pick(35_000, 600), size.pick(20_000, 2000), 2);
    FMClassifier machine = new FMClassifier().setFactorSize(16).setSeed(SEED);
    machine.setStepSize(0.01).setTol(0).setMaxIter(size.pick(20, 2));
    return () -> Answers.sample(machine.fit(documents).factors().toArray());
  }
}
