package dev.ferroblas.mllib.recommend;

import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.TaskLocal;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import scala.Tuple3;
import scala.collection.JavaConverters;
import scala.runtime.ObjectRef;

/** ALS's {@code recommendFor} methods: scores by matrix products, and a heap of indices. */
@Replaces(name = "recommend", estimators = "ml.recommendation.ALS", since = "3.2")
@ReliesOn(type = "ml.recommendation.ALSModel$$anon$1", methods = "compare")
final class RecommendHooks {
  private static final UseCount USES = new UseCount(RecommendHooks.class);

  private static final TaskLocal<TopScores> SCORES = new TaskLocal<>(TopScores::new);

  private RecommendHooks() {}

  /** The best few of a block of targets, for one row of a block of sources. */
  @Around(type = "ml.recommendation.ALSModel", method = "recommendForAll", inLambda = true)
  static Object recommendForOne(
      MethodHandle original,
      Object model,
      int targetCount,
      float[] targets,
      float[] sources,
      ObjectRef<float[]> sparksScores,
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
    USES.count();
    int[] best = scores.best(sources, source, targets, targetCount, wanted);
    if (best == null) {
      scores.copyTo(sparksScores.elem, targetCount);
      best = inSparksOrder(sparksOrdering.elem, targetCount, wanted);
    }
    List<Object> rows = new ArrayList<>(best.length);
    for (int target : best) {
      rows.add(new Tuple3<>(sourceIds[source], targetIds[target], scores.of(target)));
    }
    return JavaConverters.asScalaIterator(rows.iterator());
  }

  /** Spark's selector breaks ties in a way of its own. It is Guava's, under another name. */
  private static int[] inSparksOrder(Object ordering, int targetCount, int wanted)
      throws ReflectiveOperationException {
    Method select = ordering.getClass().getMethod("greatestOf", Iterator.class, int.class);
    List<?> best =
        (List<?>) select.invoke(ordering, IntStream.range(0, targetCount).iterator(), wanted);
    return best.stream().mapToInt(Integer.class::cast).toArray();
  }
}
