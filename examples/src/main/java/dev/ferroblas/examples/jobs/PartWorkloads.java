package dev.ferroblas.examples.jobs;

import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.Model;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.classification.LinearSVC;
import org.apache.spark.ml.classification.LogisticRegression;
import org.apache.spark.ml.classification.MultilayerPerceptronClassifier;
import org.apache.spark.ml.classification.NaiveBayes;
import org.apache.spark.ml.clustering.BisectingKMeans;
import org.apache.spark.ml.clustering.KMeans;
import org.apache.spark.ml.clustering.LDA;
import org.apache.spark.ml.evaluation.ClusteringEvaluator;
import org.apache.spark.ml.evaluation.RegressionEvaluator;
import org.apache.spark.ml.feature.CountVectorizerModel;
import org.apache.spark.ml.feature.HashingTF;
import org.apache.spark.ml.feature.IDF;
import org.apache.spark.ml.feature.MinHashLSH;
import org.apache.spark.ml.feature.PCA;
import org.apache.spark.ml.feature.Tokenizer;
import org.apache.spark.ml.feature.Word2Vec;
import org.apache.spark.ml.feature.Word2VecModel;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.recommendation.ALS;
import org.apache.spark.ml.recommendation.ALSModel;
import org.apache.spark.ml.regression.LinearRegression;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/** The jobs of {@link JobSet#PART} that fit, score or make vectors. */
final class PartWorkloads {
  private static final long SEED = 1;

  private final Data data;
  private final PublicData publicData;
  private final Size size;

  PartWorkloads(Data data, Size size) {
    this.data = data;
    this.size = size;
    publicData = new PublicData(data);
  }

  /** Caches the job's input and returns the work to time, which gives the numbers to compare. */
  Supplier<double[]> prepare(Job job) {
    switch (job) {
      case SVC:
        return fit(
            new LinearSVC().setRegParam(0.01).setMaxIter(size.pick(40, 2)),
            twoGroups(),
            model -> model.coefficients().toArray());
      case LASSO:
        return fit(
            new LogisticRegression()
                .setRegParam(0.002)
                .setElasticNetParam(0.8)
                .setTol(0)
                .setMaxIter(size.pick(40, 2)),
            twoGroups(),
            model -> model.coefficients().toArray());
      case HUBER:
        return fit(
            new LinearRegression().setLoss("huber").setTol(0).setMaxIter(size.pick(30, 2)),
            data.points(size.pick(200_000, 600), 100, 5),
            model -> model.coefficients().toArray());
      case PERCEPTRON:
        return fit(
            new MultilayerPerceptronClassifier()
                .setLayers(new int[] {100, 64, 64, 10})
                .setSeed(SEED)
                .setMaxIter(size.pick(15, 2)),
            data.points(size.pick(40_000, 600), 100, 10),
            model -> model.weights().toArray());
      case DIGITS_PCA:
        return fit(
            new PCA().setInputCol("features").setOutputCol("components").setK(10),
            digits(50_000),
            Answers::components);
      case DIGITS_KMEANS:
        return fit(
            new KMeans().setK(size.pick(50, 8)).setSeed(SEED).setMaxIter(size.pick(10, 2)),
            digits(20_000),
            Answers::centres);
      case BISECTING:
        return fit(
            new BisectingKMeans().setK(size.pick(16, 3)).setSeed(SEED).setMaxIter(size.pick(10, 2)),
            digits(20_000),
            model -> new double[] {model.summary().trainingCost()});
      case POSTS_LDA:
        return fit(
            new LDA().setK(20).setSeed(SEED).setMaxIter(size.pick(20, 2)),
            hashedPosts(1 << 13),
            model -> model.topicsMatrix().toArray());
      case ALS_SCORES:
        return alsScores();
      case SILHOUETTE:
        Dataset<Row> points = data.points(size.pick(300_000, 600), 32, 100);
        return () ->
            new double[] {new ClusteringEvaluator().setPredictionCol("label").evaluate(points)};
      case BAYES_SCORES:
        return scores(new NaiveBayes(), 10);
      case LOGISTIC_SCORES:
        return scores(new LogisticRegression().setMaxIter(1).setRegParam(1), 1);
      case SYNONYMS:
        return synonyms();
      case HASHING:
        return transform(
            new HashingTF().setInputCol("words").setOutputCol("output"), tokens(), 4, "output");
      case COUNTING:
        Dataset<Row> tokens = tokens();
        String[] words =
            tokens
                .selectExpr("explode(words) as word")
                .distinct()
                .sort("word")
                .collectAsList()
                .stream()
                .map(row -> row.getString(0))
                .toArray(String[]::new);
        return transform(
            new CountVectorizerModel(words).setInputCol("words").setOutputCol("output"),
            tokens,
            4,
            "output");
      case WEIGHTING:
        Dataset<Row> counts = hashedPosts(1 << 16);
        return transform(
            new IDF().setInputCol("features").setOutputCol("output").fit(counts),
            counts,
            30,
            "output");
      case MINHASH:
        Dataset<Row> sets = hashedPosts(1 << 16);
        MinHashLSH hashing =
            new MinHashLSH()
                .setInputCol("features")
                .setOutputCol("hashes")
                .setNumHashTables(64)
                .setSeed(SEED);
        return transform(hashing.fit(sets), sets, 1, "hashes[63]");
      default:
        return new MatrixWorkloads(data, size, this).prepare(job);
    }
  }

  Dataset<Row> digits(int count) {
    return publicData.digits(size.pick(count, 600), size.pick(784, 140));
  }

  Dataset<Row> hashedPosts(int features) {
    HashingTF hashing =
        new HashingTF()
            .setInputCol("words")
            .setOutputCol("features")
            .setNumFeatures(size.pick(features, Math.min(features, 1 << 10)));
    return Data.cached(hashing.transform(tokens()).select("label", "features"));
  }

  private Dataset<Row> tokens() {
    Tokenizer tokenizer = new Tokenizer().setInputCol("text").setOutputCol("words");
    return Data.cached(
        tokenizer
            .transform(publicData.posts(size.pick(1, 40)))
            .where("size(words) > 0")
            .select("label", "words"));
  }

  private Dataset<Row> twoGroups() {
    return Data.cached(hashedPosts(1 << 18).selectExpr("label % 2 as label", "features"));
  }

  private Supplier<double[]> scores(Estimator<?> estimator, int copies) {
    Dataset<Row> posts = hashedPosts(1 << 18);
    return transform(estimator.fit(posts), posts, copies, "probability");
  }

  private Supplier<double[]> alsScores() {
    Dataset<Row> ratings = publicData.ratings(size.pick(1, 50));
    ALSModel model =
        new ALS()
            .setRank(64)
            .setMaxIter(1)
            .setNumBlocks(Data.PARTITIONS)
            .setSeed(SEED)
            .fit(ratings);
    return () ->
        new double[] {
          new RegressionEvaluator()
              .setLabelCol("rating")
              .evaluate(model.transform(repeated(ratings, 10)))
        };
  }

  private Supplier<double[]> synonyms() {
    Dataset<Row> sentences =
        new LargeData(data).sentences(size.pick(200_000, 4000), size.pick(200_000, 500), 20);
    Word2VecModel model =
        new Word2Vec()
            .setInputCol("words")
            .setOutputCol("vector")
            .setVectorSize(50)
            .setMinCount(1)
            .setWindowSize(1)
            .setSeed(SEED)
            .fit(sentences);
    return () ->
        IntStream.range(0, size.pick(3000, 20))
            .mapToDouble(
                query -> (Double) model.findSynonymsArray(LargeData.spell(query % 20), 10)[0]._2())
            .toArray();
  }

  /** Gives the sum of a column of vectors' largest elements and their places. */
  private Supplier<double[]> transform(
      Transformer transformer, Dataset<Row> rows, int copies, String output) {
    return () ->
        new double[] {
          transformer
              .transform(repeated(rows, copies))
              .selectExpr(output)
              .javaRDD()
              .mapToDouble(
                  row -> {
                    Vector vector = row.getAs(0);
                    return vector.argmax() + vector.apply(vector.argmax());
                  })
              .sum()
        };
  }

  private Dataset<Row> repeated(Dataset<Row> rows, int copies) {
    return rows.withColumn(
        "copy", functions.expr("explode(sequence(1, " + size.pick(copies, 1) + "))"));
  }

  private static <M extends Model<M>> Supplier<double[]> fit(
      Estimator<M> estimator, Dataset<Row> rows, Function<M, double[]> answer) {
    return () -> Answers.sample(answer.apply(estimator.fit(rows)));
  }
}
