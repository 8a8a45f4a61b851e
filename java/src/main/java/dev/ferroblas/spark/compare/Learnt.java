package dev.ferroblas.spark.compare;

import java.util.HashMap;
import java.util.Map;

/** Which accessors give what each of MLlib's models has learnt. */
final class Learnt {
  /**
   * By the model's class. Groups are set apart by spaces. A plus joins accessors whose numbers have
   * one scale, so that an intercept near zero is judged beside the coefficients.
   */
  private static final Map<String, String> ACCESSORS = new HashMap<>();

  /** Iterative fits stop at a tolerance of their own, and amplify rounding on the way to it. */
  private static final double USUAL_TOLERANCE = 1e-4;

  static {
    learn("coefficientMatrix+interceptVector", "LogisticRegression");
    learn("coefficients+intercept", "LinearSVC", "GeneralizedLinearRegression");
    learn("coefficients+intercept scale", "LinearRegression", "AFTSurvivalRegression");
    learn("linear+intercept factors", "FMClassification", "FMRegression");
    learn("weights", "MultilayerPerceptronClassification");
    learn("pi theta sigma", "NaiveBayes");
    learn("boundaries predictions", "IsotonicRegression");
    learn("rootNode", "DecisionTreeClassification", "DecisionTreeRegression");
    learn("trees treeWeights", "RandomForestClassification", "RandomForestRegression");
    learn("trees treeWeights", "GBTClassification", "GBTRegression");
    learn("models", "OneVsRest");
    learn("clusterCenters", "KMeans", "BisectingKMeans");
    learn("weights gaussians", "GaussianMixture");
    learn("topicsMatrix estimatedDocConcentration", "LocalLDA", "DistributedLDA");
    learn("userFactors+itemFactors", "ALS");
    learn("pc explainedVariance", "PCA");
    learn("getVectors", "Word2Vec");
    learn("idf", "IDF");
    learn("mean+std", "StandardScaler");
    learn("originalMin+originalMax", "MinMaxScaler");
    learn("maxAbs", "MaxAbsScaler");
    learn("median+range", "RobustScaler");
    learn("vocabulary", "CountVectorizer");
    learn("labelsArray", "StringIndexer");
    learn("categorySizes", "OneHotEncoder");
    learn("surrogateDF", "Imputer");
    learn("randCoefficients", "MinHashLSH");
    learn("randUnitVectors", "BucketedRandomProjectionLSH");
    learn("selectedFeatures", "ChiSqSelector", "UnivariateFeatureSelector");
    learn("selectedFeatures", "VarianceThresholdSelector");
    learn("stages", "Pipeline");
    learn("pipelineModel", "RFormula");
    learn("avgMetrics bestModel", "CrossValidator");
    learn("validationMetrics bestModel", "TrainValidationSplit");
  }

  private Learnt() {}

  /** Null for a model that is not MLlib's own, or that we cannot read. */
  static String[] groupsOf(Object model) {
    boolean isSparks = model.getClass().getName().startsWith("org.apache.spark.ml.");
    String groups = isSparks ? ACCESSORS.get(model.getClass().getSimpleName()) : null;
    return groups == null ? null : groups.split(" ");
  }

  /** The largest relative difference that counts as rounding. */
  static double toleranceOf(Object model) {
    switch (model.getClass().getSimpleName()) {
      case "ALSModel":
        // It keeps its factors in single precision.
        return 1e-3;
      case "Word2VecModel":
        // Single precision and a tabulated sigmoid, over steps that each build on the last.
        return 5e-2;
      default:
        return USUAL_TOLERANCE;
    }
  }

  private static void learn(String groups, String... estimators) {
    for (String estimator : estimators) {
      ACCESSORS.put(estimator + "Model", groups);
    }
  }
}
