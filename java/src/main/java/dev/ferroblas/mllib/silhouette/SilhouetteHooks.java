package dev.ferroblas.mllib.silhouette;

import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.TaskLocal;
import java.lang.invoke.MethodHandle;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.linalg.Vector;

/**
 * A row's silhouette, of either kind. Spark builds two sets for each, and looks each cluster up.
 */
@Replaces(name = "silhouette", estimators = "ml.evaluation.ClusteringEvaluator")
@ReliesOn(type = "ml.evaluation.Silhouette", methods = "pointSilhouetteCoefficient")
@ReliesOn(type = "ml.evaluation.SquaredEuclideanSilhouette$", methods = "compute")
@ReliesOn(type = "ml.evaluation.CosineSilhouette$", methods = "compute")
final class SilhouetteHooks {
  private static final String METHOD = "computeSilhouetteCoefficient";

  private static final UseCount USES = new UseCount(SilhouetteHooks.class);
  private static final Runnable TWO_CLUSTERS =
      USES.declining("with two clusters, Spark's own code is the faster");
  private static final TaskLocal<Clusters> CLUSTERS = new TaskLocal<>(Clusters::new);

  private SilhouetteHooks() {}

  @Around(type = "ml.evaluation.SquaredEuclideanSilhouette$", method = METHOD)
  static double euclidean(
      MethodHandle original,
      Object kind,
      Broadcast<?> sums,
      Vector row,
      double cluster,
      double weight,
      double squaredNorm)
      throws Throwable {
    double found = find(sums, row, cluster, weight, squaredNorm);
    return Double.isNaN(found)
        ? (double) original.invokeExact(kind, sums, row, cluster, weight, squaredNorm)
        : found;
  }

  @Around(type = "ml.evaluation.CosineSilhouette$", method = METHOD)
  static double cosine(
      MethodHandle original,
      Object kind,
      Broadcast<?> sums,
      Vector row,
      double cluster,
      double weight)
      throws Throwable {
    double found = find(sums, row, cluster, weight, 1);
    return Double.isNaN(found)
        ? (double) original.invokeExact(kind, sums, row, cluster, weight)
        : found;
  }

  private static double find(
      Broadcast<?> sums, Vector row, double cluster, double weight, double squaredNorm) {
    Clusters clusters = CLUSTERS.get();
    if (clusters == null || row == null) {
      return Double.NaN;
    }
    if (clusters.of(sums).count() < 3) {
      TWO_CLUSTERS.run();
      return Double.NaN;
    }
    USES.count();
    USES.enter(256L * row.numActives());
    double found = clusters.silhouette(row, cluster, weight, squaredNorm);
    USES.leave();
    return found;
  }
}
