package dev.ferroblas.mllib;

import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;
import scala.Tuple3;
import scala.collection.JavaConverters;

/** ALS's {@code recommendFor} methods: scores by matrix products, and a heap of indices. */
final class RecommendHooks {
  private static final Uses USES = new Uses("recommend");

  private static final TaskLocal<TopScores> SCORES =
      new TaskLocal<TopScores>() {
        @Override
        TopScores create() {
          return new TopScores();
        }
      };

  private RecommendHooks() {}

  /** Where the hook goes. */
  static final class Sites {
    static Replacement describe() {
      String model = "ml/recommendation/ALSModel";
      String lambda = Replacement.lambdaIn("recommendForAll") + "[^;]*;I\\[F\\[F.*\\[II\\).*";
      return new Replacement("recommend", "ALSModel's recommendations", Sites.class)
          .around(model, lambda, "recommendForOne")
          .reliesOn(model, "recommendForAll");
    }
  }

  /** The best few of a block of targets, for one row of a block of sources. */
  static Object recommendForOne(
      MethodHandle original,
      Object model,
      int targetCount,
      float[] targets,
      float[] sources,
      Object sparksScores,
      int[] sourceIds,
      Object sparksOrdering,
      int wanted,
      int[] targetIds,
      int source)
      throws Throwable {
    TopScores scores = wanted > 0 && targets.length > 0 ? SCORES.get() : null;
    int[] best = scores == null ? null : scores.best(sources, source, targets, targetCount, wanted);
    if (best == null) {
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
    List<Object> rows = new ArrayList<>(best.length);
    for (int target : best) {
      rows.add(new Tuple3<>(sourceIds[source], targetIds[target], scores.of(target)));
    }
    return JavaConverters.asScalaIterator(rows.iterator());
  }
}
