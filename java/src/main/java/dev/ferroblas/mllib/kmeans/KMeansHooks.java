package dev.ferroblas.mllib.kmeans;

import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.AtCall;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.Replaces;
import java.lang.invoke.MethodHandle;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.mllib.clustering.DistanceMeasure;
import org.apache.spark.mllib.clustering.EuclideanDistanceMeasure;
import org.apache.spark.mllib.clustering.VectorWithNorm;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.collection.JavaConverters;

/** KMeans. Every assignment is Spark's own, and Spark's code measures the distance. */
@Replaces(name = "kmeans", estimators = "ml.clustering.KMeans")
@ReliesOn(
    type = "mllib.clustering.DistanceMeasure",
    methods = {"computeStatistics", "cost"})
@ReliesOn(
    type = "mllib.clustering.EuclideanDistanceMeasure",
    methods = {"cost", "distance", "computeStatistics"})
@ReliesOn(
    type = "mllib.clustering.CosineDistanceMeasure",
    methods = {"distance", "computeStatistics"})
@ReliesOn(type = "mllib.clustering.EuclideanDistanceMeasure$", methods = "fastSquaredDistance")
@ReliesOn(type = "mllib.util.MLUtils$", methods = "fastSquaredDistance")
@ReliesOn(
    type = "mllib.linalg.Vectors$",
    methods = {"sqdist", "norm"})
@ReliesOn(type = "mllib.linalg.BLAS$", methods = "dot")
final class KMeansHooks {
  private static final String MEASURE = "mllib.clustering.DistanceMeasure";
  private static final String EUCLIDEAN = "mllib.clustering.EuclideanDistanceMeasure";

  /** About half a second of the driver's time, where Spark would launch a task for each centre. */
  private static final double MOST_LOCAL_WORK = 1e9;

  private KMeansHooks() {}

  @Around(type = MEASURE, method = "findClosest")
  @Around(type = EUCLIDEAN, method = "findClosest")
  static Object closest(
      MethodHandle original,
      DistanceMeasure measure,
      VectorWithNorm[] centres,
      VectorWithNorm point)
      throws Throwable {
    CentreSearch search = TaskSearches.of(measure, centres);
    if (search == null) {
      return original.invokeExact(measure, centres, point);
    }
    Object found = search.find(measure, centres, null, point);
    return search.finish(found != null ? found : original.invokeExact(measure, centres, point));
  }

  @Around(type = EUCLIDEAN, method = "findClosest")
  @Around(type = "mllib.clustering.CosineDistanceMeasure", method = "findClosest")
  static Object closestWithStatistics(
      MethodHandle original,
      DistanceMeasure measure,
      VectorWithNorm[] centres,
      double[] statistics,
      VectorWithNorm point)
      throws Throwable {
    CentreSearch search = TaskSearches.of(measure, centres);
    if (search == null) {
      return original.invokeExact(measure, centres, statistics, point);
    }
    Object found = search.find(measure, centres, statistics, point);
    return search.finish(
        found != null ? found : original.invokeExact(measure, centres, statistics, point));
  }

  @Around(type = "mllib.clustering.KMeans", method = "runAlgorithmWithWeight", inLambda = true)
  static Object trainOnPartition(
      MethodHandle original,
      Broadcast<VectorWithNorm[]> centres,
      Object statistics,
      DistanceMeasure measure,
      Object cost,
      Iterator<VectorWithNorm> points)
      throws Throwable {
    CentreSearch search = TaskSearches.of(measure, centres.value());
    Iterator<VectorWithNorm> ranked =
        search == null
            ? points
            : JavaConverters.asScalaIterator(new ReadAhead(search, centres.value(), points));
    return original.invokeExact(centres, statistics, measure, cost, ranked);
  }

  @Around(type = MEASURE, method = "computeStatisticsDistributedly")
  static double[] statistics(
      MethodHandle original,
      DistanceMeasure measure,
      Object context,
      Broadcast<VectorWithNorm[]> broadcast)
      throws Throwable {
    VectorWithNorm[] centres = broadcast.value();
    if (centres.length > 0
        && (double) centres.length * centres.length * centres[0].vector().size()
            <= MOST_LOCAL_WORK) {
      try {
        return measure.computeStatistics(centres);
      } catch (IllegalArgumentException | AssertionError badCentre) {
        // Spark's own code will meet the same fault, and report it as a failed job.
      }
    }
    return (double[]) original.invokeExact(measure, context, broadcast);
  }

  @AtCall(
      type = "mllib.clustering.LocalKMeans$",
      method = "kMeansPlusPlus",
      call = EUCLIDEAN + ".<init>")
  static Object measureOnDriver(MethodHandle original) {
    return new DriverMeasure();
  }

  /**
   * For clustering the first candidates, which happens outside any task. It is never serialised.
   */
  @SuppressWarnings("serial")
  private static final class DriverMeasure extends EuclideanDistanceMeasure {
    private final CentreRanking ranking = new CentreRanking();
    private VectorWithNorm firstPoint;
    private CentreSearch search;

    @Override
    public Tuple2<Object, Object> findClosest(VectorWithNorm[] centres, VectorWithNorm point) {
      // Spark takes the points in the same order in each round, with new centres in the same array.
      if (firstPoint == null || point == firstPoint) {
        firstPoint = point;
        search =
            CentreSearch.suits(centres)
                ? new CentreSearch(SharedCentres.unshared(), ranking)
                : null;
      }
      if (search == null) {
        return super.findClosest(centres, point);
      }
      Tuple2<Object, Object> found = search.find(this, centres, null, point);
      return search.finish(found != null ? found : super.findClosest(centres, point));
    }
  }
}
