package dev.ferroblas.mllib.recommend;

import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.TaskLocal;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.ml.recommendation.ALSModel;
import scala.Tuple2;
import scala.Tuple3;
import scala.collection.Iterator;
import scala.collection.JavaConverters;
import scala.collection.LinearSeq;
import scala.collection.Seq;
import scala.runtime.ObjectRef;

/** ALS's models, in both APIs: scores by matrix products, and a heap of indices. */
@Replaces(
    name = "recommend",
    estimators = {"ml.recommendation.ALS", "mllib.recommendation.ALS"},
    since = "3.2")
@ReliesOn(type = "ml.recommendation.ALSModel$$anon$1", methods = "compare")
@ReliesOn(type = "mllib.recommendation.MatrixFactorizationModel$$anon$1", methods = "compare")
final class RecommendHooks {
  private static final String MODEL = "ml.recommendation.ALSModel";

  private static final UseCount USES = new UseCount(RecommendHooks.class);
  private static final TaskLocal<TopScores> SCORES = new TaskLocal<>(TopScores::new);

  private RecommendHooks() {}

  /** The best few of a block of targets, for one row of a block of sources. */
  @Around(type = MODEL, method = "recommendForAll", inLambda = true)
  static Object recommendForOne(
      MethodHandle original,
      Object model,
      int targetCount,
      float[] targets,
      float[] sources,
      ObjectRef<?> sparksScores,
      int[] sourceIds,
      ObjectRef<?> sparksOrdering,
      int wanted,
      int[] targetIds,
      int source)
      throws Throwable {
    TopScores scores = wanted > 0 && targets.length > 0 ? SCORES.get() : null;
    if (scores == null) {
      return original.invokeExact(
          model,
          targetCount,
          targets,
          sources,
          sparksScores,
          sourceIds,
          sparksOrdering,
          wanted,
          targetIds,
          source);
    }
    USES.enter(2L * targets.length);
    int[] best = scores.best(sources, source, targets, targetCount, wanted);
    USES.leave();
    List<Object> rows = new ArrayList<>();
    for (int target :
        chosen(
            scores, best, sparksScores, sparksOrdering, sourceIds, source, targetCount, wanted)) {
      rows.add(
          new Tuple3<>(sourceIds[source], targetIds[target], (float) scores.top.score(target)));
    }
    return JavaConverters.asScalaIterator(rows.iterator());
  }

  /** The same in the RDD API. */
  @Around(
      type = "mllib.recommendation.MatrixFactorizationModel$",
      method = "recommendForAll",
      inLambda = true)
  static Object recommendForOneInDouble(
      MethodHandle original,
      int rank,
      int targetCount,
      double[] targets,
      double[] sources,
      ObjectRef<?> sparksScores,
      int[] sourceIds,
      ObjectRef<?> sparksOrdering,
      int wanted,
      int[] targetIds,
      int source)
      throws Throwable {
    TopScores scores = wanted > 0 && targets.length > 0 ? SCORES.get() : null;
    if (scores == null) {
      return original.invokeExact(
          rank,
          targetCount,
          targets,
          sources,
          sparksScores,
          sourceIds,
          sparksOrdering,
          wanted,
          targetIds,
          source);
    }
    USES.enter(2L * targets.length);
    int[] best = scores.best(sources, source, targets, targetCount, wanted);
    USES.leave();
    List<Object> rows = new ArrayList<>();
    for (int target :
        chosen(
            scores, best, sparksScores, sparksOrdering, sourceIds, source, targetCount, wanted)) {
      rows.add(
          new Tuple2<>(
              sourceIds[source], new Tuple2<>(targetIds[target], scores.top.score(target))));
    }
    return JavaConverters.asScalaIterator(rows.iterator());
  }

  /** With Scala 2.13 the factors come as linked lists, into which Spark indexes. */
  @Around(type = MODEL, method = "predict", inLambda = true)
  static float predict(MethodHandle original, ALSModel model, Seq<Float> user, Seq<Float> item)
      throws Throwable {
    if (user instanceof LinearSeq && item instanceof LinearSeq) {
      USES.enter(8L * model.rank());
      Iterator<Float> users = user.iterator();
      Iterator<Float> items = item.iterator();
      float product = 0;
      int left = model.rank();
      for (; left > 0 && users.hasNext() && items.hasNext(); left--) {
        product += users.next() * items.next();
      }
      USES.leave();
      if (left == 0) {
        USES.count();
        return product;
      }
    }
    return (float) original.invokeExact(model, user, item);
  }

  private static int[] chosen(
      TopScores scores,
      int[] best,
      ObjectRef<?> sparksScores,
      ObjectRef<?> sparksOrdering,
      int[] sourceIds,
      int source,
      int targetCount,
      int wanted)
      throws ReflectiveOperationException {
    USES.count();
    if (best != null) {
      return Arrays.copyOf(
          best, scores.running.admit(sparksScores, sourceIds, source, wanted, best, scores.top));
    }
    // Spark's selector breaks ties in a way of its own. It is Guava's, under another name.
    scores.copyTo(sparksScores.elem, targetCount);
    Object ordering = sparksOrdering.elem;
    Method select =
        ordering.getClass().getMethod("greatestOf", java.util.Iterator.class, int.class);
    List<?> tied =
        (List<?>) select.invoke(ordering, IntStream.range(0, targetCount).iterator(), wanted);
    return tied.stream().mapToInt(Integer.class::cast).toArray();
  }
}
