package dev.ferroblas.spark;

import dev.ferroblas.register.Loaders;
import dev.ferroblas.spark.activity.Activity;
import dev.ferroblas.spark.compare.Comparison;
import dev.ferroblas.spark.compare.Trial;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.Transformer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;

/** What a Spark program in Java or Scala can ask of ferroblas, to see what it gains. */
public final class FerroblasSpark {
  private static final int ROUNDS = 2;

  private FerroblasSpark() {}

  /**
   * Until the result is closed, this thread's jobs run as they would without ferroblas. Other
   * threads' jobs stay served.
   */
  public static Disabled disabled(SparkSession spark) {
    requireOwnJvm(spark);
    return new Disabled(spark);
  }

  /** As {@link #compare(Estimator, Dataset, int)}, with two timed fits of each side. */
  public static Comparison compare(Estimator<?> estimator, Dataset<?> data) {
    return compare(estimator, data, ROUNDS);
  }

  /**
   * Fits an estimator, or each estimator of a pipeline, without ferroblas and with it. Prints the
   * times, and how far the models differ.
   *
   * @param rounds the timed fits of each side, after one that warms up
   * @throws IllegalStateException if ferroblas does not serve the session
   */
  public static Comparison compare(Estimator<?> estimator, Dataset<?> data, int rounds) {
    SparkSession spark = data.sparkSession();
    Trial trial = trial(spark, rounds);
    List<PipelineStage> stages = new ArrayList<>();
    addStages(estimator, stages);
    while (!stages.isEmpty() && !(stages.get(stages.size() - 1) instanceof Estimator)) {
      stages.remove(stages.size() - 1);
    }
    Dataset<?> input = data;
    for (int i = 0; i < stages.size(); i++) {
      PipelineStage stage = stages.get(i);
      if (stage instanceof Estimator) {
        stage = fitBothWays((Estimator<?>) stage, input, trial);
      } else {
        trial.addTransformer(stage.getClass().getSimpleName());
      }
      input = i + 1 < stages.size() ? ((Transformer) stage).transform(input) : input;
    }
    Comparison comparison = trial.result();
    System.out.println(comparison);
    return comparison;
  }

  /** For the Python package, which runs the fits itself. */
  public static Trial trial(SparkSession spark, int rounds) {
    requireOwnJvm(spark);
    Trial trial = new Trial(rounds);
    if (spark.sparkContext().getLocalProperty(Activity.DISABLED) != null) {
      throw new IllegalStateException("there is nothing to compare while ferroblas is disabled");
    }
    if (servingBackend().equals("off")) {
      throw new IllegalStateException(
          "there is nothing to compare, as ferroblas does not serve this session; its status says"
              + " why");
    }
    return trial;
  }

  /**
   * Returns a model fitted without us. Both sides of later stages go on from that one, so that they
   * get the same input even where a component's sign is arbitrary.
   */
  private static Transformer fitBothWays(Estimator<?> estimator, Dataset<?> input, Trial trial) {
    trial.beginEstimator(estimator.getClass().getSimpleName());
    Transformer stock = null;
    while (trial.wantsFit()) {
      Disabled disabled = trial.isNextServed() ? null : disabled(input.sparkSession());
      long start = System.nanoTime();
      Transformer model;
      double seconds;
      try {
        // A new Dataset, since one keeps its RDD, and with that the results of its shuffles.
        model = estimator.fit(input.as("input"));
        seconds = (System.nanoTime() - start) / 1e9;
      } finally {
        if (disabled != null) {
          disabled.close();
        }
      }
      stock = stock == null ? model : stock;
      trial.addFit(seconds, model);
    }
    return stock;
  }

  private static void addStages(PipelineStage stage, List<PipelineStage> stages) {
    if (stage instanceof Pipeline) {
      for (PipelineStage inner : ((Pipeline) stage).getStages()) {
        addStages(inner, stages);
      }
    } else {
      stages.add(stage);
    }
  }

  /**
   * An application with its own netlib has a second copy of ferroblas, which Spark does not use.
   */
  private static Object servingBackend() {
    try {
      ClassLoader serving = Loaders.serving(SparkContext.class.getClassLoader());
      return Class.forName("dev.ferroblas.Ferroblas", true, serving)
          .getMethod("backend")
          .invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("ferroblas does not serve this session", e);
    }
  }

  private static void requireOwnJvm(SparkSession spark) {
    if (spark.getClass().getName().contains(".connect.")) {
      throw new UnsupportedOperationException(
          "ferroblas cannot be disabled over Spark Connect, where a client cannot mark the jobs of"
              + " a fit. Run this in a classic session, as with spark-submit.");
    }
  }
}
