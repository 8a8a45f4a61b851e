package dev.ferroblas.mllib;

import java.lang.invoke.MethodHandle;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.mllib.clustering.DistanceMeasure;
import org.apache.spark.mllib.clustering.EuclideanDistanceMeasure;
import org.apache.spark.mllib.clustering.VectorWithNorm;
import scala.Tuple2;

/** Euclidean KMeans on dense rows. Every assignment and distance has the bits that Spark's has. */
final class KMeansHooks {
  /** With fewer centres, Spark measures hardly more distances than we must. */
  private static final int LEAST_CENTRES = 6;

  /** About half a second of the driver's time, where Spark would launch a task for each centre. */
  private static final double MOST_LOCAL_WORK = 1e9;

  private static final Uses USES = new Uses("kmeans");

  private static final TaskLocal<CentreSearch> SEARCH =
      new TaskLocal<CentreSearch>() {
        @Override
        CentreSearch create() {
          return new CentreSearch();
        }
      };

  private KMeansHooks() {}

  static Object closest(
      MethodHandle original,
      DistanceMeasure measure,
      VectorWithNorm[] centres,
      VectorWithNorm point)
      throws Throwable {
    Object found = find(measure, centres, point);
    return found != null ? found : original.invokeExact(measure, centres, point);
  }

  static Object closestWithStatistics(
      MethodHandle original,
      DistanceMeasure measure,
      VectorWithNorm[] centres,
      double[] statistics,
      VectorWithNorm point)
      throws Throwable {
    Object found = find(measure, centres, point);
    return found != null ? found : original.invokeExact(measure, centres, statistics, point);
  }

  static double[] statistics(
      MethodHandle original,
      DistanceMeasure measure,
      Object context,
      Broadcast<VectorWithNorm[]> broadcast)
      throws Throwable {
    VectorWithNorm[] centres = broadcast.value();
    if (measure instanceof EuclideanDistanceMeasure
        && centres.length > 0
        && (double) centres.length * centres.length * centres[0].vector().size()
            <= MOST_LOCAL_WORK) {
      try {
        return measure.computeStatistics(centres);
      } catch (IllegalArgumentException badCentre) {
        // Spark's own way meets it too, and reports it as a failed job.
      }
    }
    return (double[]) original.invokeExact(measure, context, broadcast);
  }

  /** Null if Spark's own code must search. */
  private static Object find(
      DistanceMeasure measure, VectorWithNorm[] centres, VectorWithNorm point) {
    CentreSearch search = centres.length < LEAST_CENTRES ? null : SEARCH.get();
    int nearest = search == null ? -1 : search.nearest(centres, point);
    if (nearest < 0) {
      return null;
    }
    USES.count();
    return new Tuple2<>(nearest, measure.cost(point, centres[nearest]));
  }
}
