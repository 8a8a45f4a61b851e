package dev.ferroblas.examples.jobs;

import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.classification.LogisticRegression;
import org.apache.spark.ml.clustering.KMeans;
import org.apache.spark.ml.evaluation.ClusteringEvaluator;
import org.apache.spark.ml.evaluation.MulticlassClassificationEvaluator;
import org.apache.spark.ml.evaluation.RankingEvaluator;
import org.apache.spark.ml.evaluation.RegressionEvaluator;
import org.apache.spark.ml.feature.HashingTF;
import org.apache.spark.ml.feature.IDF;
import org.apache.spark.ml.feature.Normalizer;
import org.apache.spark.ml.feature.PCA;
import org.apache.spark.ml.feature.Tokenizer;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.recommendation.ALS;
import org.apache.spark.ml.recommendation.ALSModel;
import org.apache.spark.ml.tuning.CrossValidator;
import org.apache.spark.ml.tuning.CrossValidatorModel;
import org.apache.spark.ml.tuning.ParamGridBuilder;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/** Each job of {@link JobSet#PIPELINE} as a data scientist would write it. */
public final class PipelineWorkloads {
  /** The system property that says how many copies of the data to take. */
  public static final String COPIES = "examples.copies";

  private static final long SEED = 1;
  private static final int RECOMMENDED = 10;

  private final PublicData data;
  private final Size size;

  PipelineWorkloads(Data data, Size size) {
    this.data = new PublicData(data);
    this.size = size;
  }

  /** Caches the raw columns and returns the work to time, which gives the metrics. */
  Supplier<double[]> prepare(Job job) {
    switch (job) {
      case EMBEDDINGS:
        return embeddings();
      case TEXT:
        return text();
      case RECOMMENDER:
        return recommender();
      default:
        throw new AssertionError(job);
    }
  }

  private Supplier<double[]> embeddings() {
    Dataset<Row> raw = copies(data.rawDigits(size.pick(50_000, 600), size.pick(784, 140)));
    Normalizer normalizer = new Normalizer().setInputCol("vector").setOutputCol("unit");
    PCA pca = new PCA().setInputCol("unit").setOutputCol("features").setK(size.pick(128, 8));
    KMeans kMeans = new KMeans().setK(size.pick(256, 8)).setSeed(SEED).setMaxIter(size.pick(20, 2));
    return () -> {
      Dataset<Row> vectors =
          raw.select(org.apache.spark.ml.functions.array_to_vector(raw.col("pixels")).as("vector"));
      PipelineModel model = pipeline(normalizer, pca, kMeans).fit(vectors);
      return new double[] {new ClusteringEvaluator().evaluate(model.transform(vectors))};
    };
  }

  private Supplier<double[]> text() {
    Dataset<Row> posts = copies(data.posts(size.pick(1, 40)));
    Tokenizer tokenizer = new Tokenizer().setInputCol("text").setOutputCol("words");
    HashingTF hashing =
        new HashingTF()
            .setInputCol("words")
            .setOutputCol("counts")
            .setNumFeatures(size.pick(1 << 16, 1 << 10));
    IDF weighting = new IDF().setInputCol("counts").setOutputCol("features").setMinDocFreq(2);
    LogisticRegression regression = new LogisticRegression().setMaxIter(size.pick(15, 2));
    CrossValidator validator =
        new CrossValidator()
            .setEstimator(pipeline(tokenizer, hashing, weighting, regression))
            .setEstimatorParamMaps(
                new ParamGridBuilder()
                    .addGrid(regression.regParam(), new double[] {0.01, 0.3})
                    .build())
            .setEvaluator(new MulticlassClassificationEvaluator())
            .setNumFolds(2)
            .setSeed(SEED);
    return () -> validator.fit(posts).avgMetrics();
  }

  private Supplier<double[]> recommender() {
    Dataset<Row> ratings = copies(data.ratings(size.pick(1, 50)));
    ALS als = new ALS().setMaxIter(size.pick(10, 1)).setColdStartStrategy("drop").setSeed(SEED);
    als.setNumBlocks(Data.PARTITIONS);
    ParamMap[] grid =
        new ParamGridBuilder()
            .addGrid(als.rank(), new int[] {size.pick(64, 4), size.pick(128, 32)})
            .addGrid(als.regParam(), new double[] {0.05, 0.15})
            .build();
    CrossValidator validator =
        new CrossValidator()
            .setEstimator(als)
            .setEstimatorParamMaps(grid)
            .setEvaluator(new RegressionEvaluator().setLabelCol("rating"))
            .setNumFolds(2)
            .setSeed(SEED);
    return () -> {
      Dataset<Row>[] parts = ratings.randomSplit(new double[] {0.8, 0.2}, SEED);
      CrossValidatorModel tuned = validator.fit(parts[0]);
      Dataset<Row> liked =
          parts[1]
              .where("rating >= 4")
              .groupBy("user")
              .agg(functions.expr("collect_list(double(item)) as label"));
      Dataset<Row> recommended =
          ((ALSModel) tuned.bestModel())
              .recommendForAllUsers(RECOMMENDED)
              .selectExpr("user", "cast(recommendations.item as array<double>) as prediction");
      double gain =
          new RankingEvaluator()
              .setMetricName("ndcgAtK")
              .setK(RECOMMENDED)
              .evaluate(recommended.join(liked, "user"));
      return DoubleStream.concat(Arrays.stream(tuned.avgMetrics()), DoubleStream.of(gain))
          .toArray();
    };
  }

  /** Each copy has partitions of its own, and users of its own if it has any. */
  private Dataset<Row> copies(Dataset<Row> rows) {
    Dataset<Row> all = rows;
    boolean hasUsers = Arrays.asList(rows.columns()).contains("user");
    for (int copy = 1; copy < size.pick(Integer.getInteger(COPIES, 1), 1); copy++) {
      all = all.union(hasUsers ? rows.withColumn("user", rows.col("user").plus(copy << 16)) : rows);
    }
    return all;
  }

  private static Pipeline pipeline(PipelineStage... stages) {
    return new Pipeline().setStages(stages);
  }
}
