package dev.ferroblas.mllib.bisecting;

import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.routines.Own;
import java.lang.invoke.MethodHandle;
import org.apache.spark.mllib.clustering.DistanceMeasure;
import org.apache.spark.mllib.clustering.EuclideanDistanceMeasure;
import org.apache.spark.mllib.clustering.VectorWithNorm;
import org.apache.spark.mllib.linalg.DenseVector;
import scala.Function1;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.Map;
import scala.collection.immutable.Set;

/** BisectingKMeans's choice between two children, for which Spark builds five collections a row. */
@Replaces(name = "bisecting", estimators = "ml.clustering.BisectingKMeans")
@ReliesOn(
    type = "mllib.clustering.BisectingKMeans$",
    methods = {"leftChildIndex", "rightChildIndex"})
@ReliesOn(type = "mllib.clustering.EuclideanDistanceMeasure", methods = "findClosest")
@ReliesOn(type = "mllib.util.MLUtils$", methods = "fastSquaredDistance")
final class BisectingHooks {
  /** With fewer, Spark's own sums of squares take no longer than a call of ours. */
  private static final int LEAST_FEATURES = 32;

  private static final UseCount USES = new UseCount(BisectingHooks.class);

  private BisectingHooks() {}

  @Around(type = "mllib.clustering.BisectingKMeans$", method = "updateAssignments", inLambda = true)
  static Object assign(
      MethodHandle original,
      Set<Object> divisible,
      Map<Object, VectorWithNorm> centres,
      DistanceMeasure measure,
      Tuple2<Object, VectorWithNorm> row)
      throws Throwable {
    if (!((Function1<Object, Object>) divisible).apply(row._1()).equals(true)) {
      return row;
    }
    long left = 2 * (Long) row._1();
    Option<VectorWithNorm> first =
        ((scala.collection.Map<Object, VectorWithNorm>) centres).get(left);
    Option<VectorWithNorm> second =
        ((scala.collection.Map<Object, VectorWithNorm>) centres).get(left + 1);
    if (left <= 0 || first.isEmpty() || second.isEmpty()) {
      return original.invokeExact(divisible, centres, measure, row);
    }
    USES.count();
    return new Tuple2<>(left + nearer(measure, first.get(), second.get(), row._2()), row._2());
  }

  /** 0 or 1, as Spark would choose. */
  static int nearer(
      DistanceMeasure measure, VectorWithNorm first, VectorWithNorm second, VectorWithNorm point) {
    int size = point.vector().size();
    if (measure instanceof EuclideanDistanceMeasure
        && size >= LEAST_FEATURES
        && isDense(point, size)
        && isDense(first, size)
        && isDense(second, size)) {
      double[] x = point.vector().toArray();
      double lead =
          Own.dsqdist(size, x, 0, first.vector().toArray(), 0)
              - Own.dsqdist(size, x, 0, second.vector().toArray(), 0);
      // Our two distances, Spark's two, and its bound from the norms are each off by less than
      // size + 4 roundings of this square. The last term covers underflow.
      double reach = point.norm() + Math.max(first.norm(), second.norm());
      if (Math.abs(lead)
          > 4 * (size + 4.0) * Math.ulp(1.0) * reach * reach + size * Double.MIN_NORMAL) {
        return lead < 0 ? 0 : 1;
      }
    }
    return measure.findClosest(new VectorWithNorm[] {first, second}, point)._1$mcI$sp();
  }

  private static boolean isDense(VectorWithNorm point, int size) {
    return point.vector() instanceof DenseVector && point.vector().size() == size;
  }
}
