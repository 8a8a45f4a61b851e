package dev.ferroblas.mllib;

import dev.ferroblas.bytecode.Hook;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where one estimator's hooks go, and which of Spark's methods they rely on. It names no class of
 * Spark's, since loading one would be too late to change it.
 */
public final class Replacement {
  private static final String SPARK = "org/apache/spark/";

  /** It runs the merging function within the task, before the result is serialised. */
  private static final String TREE_AGGREGATE = "treeAggregate|fold";

  public static final List<Replacement> ALL =
      Arrays.asList(kMeans(), gramian(), leastSquares(), als());

  public final String name;
  public final String estimators;
  final String hooksClass;

  /** By class, superclasses first. */
  final Map<String, List<Hook>> hooks = new LinkedHashMap<>();

  /** By class, a pattern for the names of the methods to fingerprint, with their lambdas. */
  final Map<String, String> reliesOn = new LinkedHashMap<>();

  private Replacement(String name, String estimators, String hooksClass) {
    this.name = name;
    this.estimators = estimators;
    this.hooksClass = "dev.ferroblas.mllib." + hooksClass;
  }

  private static Replacement kMeans() {
    String measure = "mllib/clustering/DistanceMeasure";
    String euclidean = "mllib/clustering/EuclideanDistanceMeasure";
    return new Replacement("kmeans", "KMeans", "KMeansHooks")
        .around(measure, "computeStatisticsDistributedly\\(.*", "statistics")
        .around(euclidean, "findClosest\\(.*;\\[D.*", "closestWithStatistics")
        .around(euclidean, "findClosest\\([^;]*;L.*", "closest")
        .reliesOn(measure, "computeStatistics|computeStatisticsDistributedly")
        .reliesOn(euclidean, "findClosest|cost|distance|computeStatistics")
        .reliesOn(euclidean + "$", "fastSquaredDistance")
        .reliesOn("mllib/util/MLUtils$", "fastSquaredDistance")
        .reliesOn("mllib/linalg/Vectors$", "sqdist");
  }

  private static Replacement gramian() {
    String matrix = "mllib/linalg/distributed/RowMatrix";
    String methods = "computeGramianMatrix|computeDenseVectorCovariance";
    String lambda = "\\$anonfun\\$(" + methods + ")\\$\\d+";
    return new Replacement(
            "gramian", "PCA, SVD by Gramian, covariance, Correlation", "GramianHooks")
        .atCall(matrix, lambda + "\\(I.*", "mllib/linalg/BLAS$.spr", "addRow")
        .around(matrix, lambda + "\\((Lbreeze/linalg/DenseVector;){2}\\).*", "merge")
        .reliesOn(matrix, methods)
        .reliesOn("mllib/linalg/BLAS$", "spr")
        .reliesOn("rdd/RDD", TREE_AGGREGATE);
  }

  private static Replacement leastSquares() {
    String sums = "ml/optim/WeightedLeastSquares$Aggregator";
    return new Replacement(
            "least-squares",
            "LinearRegression (normal), GeneralizedLinearRegression",
            "LeastSquaresHooks")
        .atCall(sums, "add\\(.*", "ml/linalg/BLAS$.spr", "addRow")
        .around(sums, "merge\\(.*", "merge")
        .reliesOn(sums, "add|merge")
        .reliesOn("ml/optim/WeightedLeastSquares", "fit")
        .reliesOn("ml/linalg/BLAS$", "spr")
        .reliesOn("rdd/RDD", TREE_AGGREGATE);
  }

  private static Replacement als() {
    String als = "ml/recommendation/ALS$";
    String lambda = "\\$anonfun\\$computeFactors\\$.*";
    return new Replacement("als", "ALS", "AlsHooks")
        .atCall(als, lambda, als + "NormalEquation.add", "addRating")
        .atCall(als, lambda, als + "LeastSquaresNESolver.solve", "solve")
        .reliesOn(als, "computeFactors")
        .reliesOn(als + "NormalEquation", "add|copyToDouble");
  }

  private Replacement around(String type, String method, String hook) {
    return with(type, Hook.around(method, name + "." + hook));
  }

  private Replacement atCall(String type, String method, String call, String hook) {
    return with(type, Hook.atCall(method, SPARK + call, name + "." + hook));
  }

  private Replacement with(String type, Hook hook) {
    hooks.putIfAbsent(SPARK + type, new ArrayList<Hook>());
    hooks.get(SPARK + type).add(hook);
    return this;
  }

  private Replacement reliesOn(String type, String methods) {
    reliesOn.put(SPARK + type, "(\\$anonfun\\$)?(" + methods + ")(\\$.*)?");
    return this;
  }
}
