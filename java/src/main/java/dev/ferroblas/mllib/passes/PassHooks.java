package dev.ferroblas.mllib.passes;

import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.AtCall;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.SparkMembers;
import dev.ferroblas.mllib.patch.UseCount;
import java.lang.invoke.MethodHandle;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.clustering.KMeans;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.rdd.PairRDDFunctions;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import scala.Function1;
import scala.Predef$;
import scala.Tuple2;

/** Passes over the input that Spark's clustering makes beside those of the algorithm. */
@Replaces(
    name = "passes",
    estimators = {
      "ml.clustering.KMeans",
      "ml.clustering.BisectingKMeans",
      "ml.clustering.GaussianMixture"
    })
@ReliesOn(type = "ml.clustering.ClusteringSummary", methods = "clusterSizes")
final class PassHooks {
  private static final String KMEANS = "ml.clustering.KMeans";
  private static final String BISECTING = "ml.clustering.BisectingKMeans";
  private static final String MIXTURE = "ml.clustering.GaussianMixture";
  private static final String OLD_KMEANS = "mllib.clustering.KMeans";
  private static final String OLD_BISECTING = "mllib.clustering.BisectingKMeans";
  private static final String LOG = "ml.util.Instrumentation.logNamedValue";

  private static final UseCount USES = new UseCount(PassHooks.class);

  /** Its type differs between Scala 2.12 and 2.13. */
  private static final MethodHandle IDENTITY = SparkMembers.method(Predef$.class, "$conforms");

  /** The rows of the running fit, if it will keep them, and the last function mapped over them. */
  private static final ThreadLocal<RDD<?>> KEPT = new ThreadLocal<>();

  private static final ThreadLocal<Function1<Object, Object>> MAPPED = new ThreadLocal<>();

  private PassHooks() {}

  /** A whole transform, for one line of the log. The summary still counts when it is asked. */
  @AtCall(type = KMEANS, method = "fit", inLambda = true, call = KMEANS + "Summary.clusterSizes")
  @AtCall(
      type = BISECTING,
      method = "fit",
      inLambda = true,
      call = BISECTING + "Summary.clusterSizes")
  @AtCall(type = MIXTURE, method = "fit", inLambda = true, call = MIXTURE + "Summary.clusterSizes")
  static long[] sizes(MethodHandle original, Object summary) {
    USES.count();
    return null;
  }

  @AtCall(type = KMEANS, method = "fit", inLambda = true, call = LOG)
  @AtCall(type = BISECTING, method = "fit", inLambda = true, call = LOG)
  @AtCall(type = MIXTURE, method = "fit", inLambda = true, call = LOG)
  static void logSizes(MethodHandle original, Object log, String name, long[] sizes)
      throws Throwable {
    if (sizes != null) {
      original.invokeExact(log, name, sizes);
    }
  }

  /**
   * Spark summarises every vector to choose, but then adds up the features' indices where it means
   * their counts. That sum is too small for the block solver unless features outnumber rows.
   */
  @Around(type = KMEANS, method = "preferBlockSolver", optional = true)
  static boolean prefersBlocks(MethodHandle original, KMeans estimator, Dataset<?> input)
      throws Throwable {
    String column = estimator.getFeaturesCol();
    if (estimator.getSolver().equals("auto")
        && input.schema().apply(column).dataType().equals(SQLDataTypes.VectorType())) {
      long rows = input.count();
      int features = AttributeGroup.fromStructField(input.schema().apply(column)).size();
      if (rows > 0 && features < 0) {
        Vector first = input.select(column, new String[0]).head().getAs(0);
        features = first == null ? -1 : first.size();
      }
      if (features > 0 && rows >= features) {
        return false;
      }
    }
    return (boolean) original.invokeExact(estimator, input);
  }

  @Around(type = OLD_KMEANS, method = "runWithWeight")
  @Around(type = OLD_BISECTING, method = "runWithWeight")
  static Object fit(
      MethodHandle original, Object algorithm, RDD<?> rows, boolean keepsRows, Object log)
      throws Throwable {
    KEPT.set(keepsRows ? rows : null);
    try {
      return original.invokeExact(algorithm, rows, keepsRows, log);
    } finally {
      KEPT.remove();
      MAPPED.remove();
    }
  }

  @AtCall(type = OLD_KMEANS, method = "runWithWeight", call = "rdd.RDD.map")
  @AtCall(type = OLD_BISECTING, method = "runWithWeight", call = "rdd.RDD.map")
  static Object map(
      MethodHandle original, RDD<?> rows, Function1<Object, Object> function, Object tag)
      throws Throwable {
    MAPPED.set(function);
    return original.invokeExact(rows, function, tag);
  }

  /** Spark zips the rows with their norms, for which it computes all that leads to them twice. */
  @AtCall(type = OLD_KMEANS, method = "runWithWeight", call = "rdd.RDD.zip")
  @AtCall(type = OLD_BISECTING, method = "runWithWeight", call = "rdd.RDD.zip")
  @SuppressWarnings("unchecked")
  static Object withNorms(MethodHandle original, RDD<Object> rows, RDD<?> norms, Object tag)
      throws Throwable {
    if (rows != KEPT.get()) {
      return original.invokeExact(rows, norms, tag);
    }
    RDD<Tuple2<Object, Object>> twice =
        rows.keyBy((Function1<Object, Object>) IDENTITY.invoke(Predef$.MODULE$));
    return new PairRDDFunctions<>(twice, rows.elementClassTag(), rows.elementClassTag(), null)
        .mapValues(MAPPED.get());
  }
}
