package dev.ferroblas.mllib.kept;

import dev.ferroblas.mllib.patch.AtCall;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.Lineage;
import java.lang.invoke.MethodHandle;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.storage.StorageStatus;

/**
 * Spark keeps a fit's decoded rows only if its input is not cached. Cached input it decodes and
 * checks again in every step. Where there is room for both, this tells it that the input is not.
 */
@Replaces(
    name = "kept-rows",
    estimators = {
      "ml.clustering.KMeans",
      "ml.clustering.BisectingKMeans",
      "ml.clustering.GaussianMixture",
      "ml.clustering.LDA",
      "ml.classification.FMClassifier",
      "ml.regression.FMRegressor"
    })
final class KeptRowsHooks {
  private static final String LEVEL = "sql.Dataset.storageLevel";

  /** Decoded rows take up to twice the room of cached ones, as when those have floats. */
  private static final int GROWTH = 3;

  private static final UseCount USES = new UseCount(KeptRowsHooks.class);
  private static final Runnable NO_ROOM =
      USES.declining("the cache has no room for the decoded rows");

  private KeptRowsHooks() {}

  @AtCall(
      type = "ml.clustering.KMeans",
      method = "fit",
      inLambda = true,
      call = LEVEL,
      optional = true)
  @AtCall(type = "ml.clustering.KMeans", method = "trainWithRow", call = LEVEL, optional = true)
  @AtCall(type = "ml.clustering.BisectingKMeans", method = "fit", inLambda = true, call = LEVEL)
  @AtCall(type = "ml.clustering.GaussianMixture", method = "fit", inLambda = true, call = LEVEL)
  @AtCall(type = "ml.clustering.LDA", method = "fit", inLambda = true, call = LEVEL)
  @AtCall(type = "ml.classification.FMClassifier", method = "train", inLambda = true, call = LEVEL)
  @AtCall(type = "ml.regression.FMRegressor", method = "train", inLambda = true, call = LEVEL)
  static StorageLevel level(MethodHandle original, Dataset<?> input) throws Throwable {
    StorageLevel level = (StorageLevel) original.invokeExact(input);
    if (!level.useMemory() || level.useOffHeap() || !fillsCache(input)) {
      return level;
    }
    if (!hasRoom(input.sparkSession().sparkContext())) {
      NO_ROOM.run();
      return level;
    }
    USES.count();
    return StorageLevel.NONE();
  }

  /**
   * A cache is lazy, and has no size until it is full. The fit's first pass would fill it anyway.
   */
  private static boolean fillsCache(Dataset<?> input) throws Throwable {
    // Under another name, since a Dataset keeps the plan that it has once made.
    for (RDD<?> rows : Lineage.of(input.as("input").queryExecution().toRdd())) {
      if (rows.getStorageLevel().useMemory()) {
        rows.count();
        return true;
      }
    }
    return false;
  }

  /** Within the part of each executor's memory from which running tasks evict nothing. */
  private static boolean hasRoom(SparkContext context) {
    double protectedShare = context.conf().getDouble("spark.memory.storageFraction", 0.5);
    for (StorageStatus status : context.env().blockManager().master().getStorageStatus()) {
      if (GROWTH * status.memUsed() > protectedShare * status.maxMem()) {
        return false;
      }
    }
    return true;
  }
}
