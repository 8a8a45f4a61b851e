package dev.ferroblas.tests.spark.draws;

/** Names one generated fit. The same name gives the same options and data in any JVM. */
public final class Draw {
  /** The class's full name. */
  public final String estimator;

  public final long seed;

  /** 0 for the input as drawn. Each other number changes its last bits in another way. */
  public final int nudge;

  /** How many times as many rows there are as in a test. */
  public final int scale;

  public Draw(String estimator, long seed, int nudge, int scale) {
    this.estimator = estimator;
    this.seed = seed;
    this.nudge = nudge;
    this.scale = scale;
  }

  /** Reads what {@link #toString} gives. */
  public static Draw parse(String name) {
    String[] parts = name.split(":");
    return new Draw(
        parts[0], Long.parseLong(parts[1]), Integer.parseInt(parts[2]), Integer.parseInt(parts[3]));
  }

  public Draw nudged(int number) {
    return new Draw(estimator, seed, number, scale);
  }

  public Draw scaled(int times) {
    return new Draw(estimator, seed, nudge, times);
  }

  public String simpleName() {
    return estimator.substring(estimator.lastIndexOf('.') + 1);
  }

  public boolean is(Trait trait) {
    return simpleName().matches(trait.estimators);
  }

  @Override
  public String toString() {
    return estimator + ":" + seed + ":" + nudge + ":" + scale;
  }

  /** What the generator cannot learn from an estimator's options and schema. Most have none. */
  public enum Trait {
    /** Its cost grows with the square of the features, or faster. */
    QUADRATIC("PCA|(Row|Block)Matrix|GaussianMixture|(Generalized)?LinearRegression"),
    /** Its features count words. */
    COUNTS("LDA|NaiveBayes"),
    /** It takes labels of 0 and 1 only. */
    BINARY("LinearSVC|FMClassifier"),
    /** It takes classes, though it is no classifier of the DataFrame API. */
    CLASSES("ClusteringEvaluator|LogisticRegressionWithLBFGS"),
    /** It computes in single precision. */
    SINGLE("ALS|Word2Vec"),
    /** Stock takes digamma from Commons Math, where it is off by up to 3e-9. Ours is not. */
    COARSE("LDA"),
    /** Its results' signs are arbitrary. */
    UNSIGNED("PCA|RowMatrix");

    private final String estimators;

    Trait(String estimators) {
      this.estimators = estimators;
    }
  }
}
