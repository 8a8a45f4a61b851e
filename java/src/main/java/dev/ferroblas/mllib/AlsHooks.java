package dev.ferroblas.mllib;

import java.lang.invoke.MethodHandle;
import org.apache.spark.ml.recommendation.ALS.CholeskySolver;
import org.apache.spark.ml.recommendation.ALS.RatingBlock;
import org.apache.spark.ml.recommendation.ALS.UncompressedInBlock;
import scala.Tuple2;
import scala.Tuple4;
import scala.math.Ordering;

/**
 * ALS's training: each user's or item's equations from all its ratings at once, and a radix sort.
 */
final class AlsHooks {
  private static final RowCounts USES = new RowCounts("als");
  private static final MethodHandle ORDERING = SparkMembers.field(UncompressedInBlock.class, "ord");

  private AlsHooks() {}

  /** Where the hooks go. */
  static final class Sites {
    static Replacement describe() {
      String als = "ml/recommendation/ALS$";
      String lambda = Replacement.lambdaIn("computeFactors") + ".*";
      return new Replacement("als", "ALS", Sites.class)
          .atCall(als, lambda, als + "NormalEquation.<init>", "newEquation")
          .atCall(als, lambda, als + "LeastSquaresNESolver.solve", "solve")
          .around(als + "UncompressedInBlock", ".*\\$\\$sort\\(\\)V", "sort")
          .around(
              als,
              Replacement.lambdaIn("makeBlocks") + ".*/Ordering;Lscala/Tuple2;\\).*",
              "indexBlock")
          .reliesOn(als, "computeFactors", "makeBlocks")
          .reliesOn(als + "NormalEquation", "<init>", "add", "copyToDouble", "merge", "reset")
          .reliesOn(als + "CholeskySolver", "solve")
          .reliesOn(als + "UncompressedInBlock", "sort")
          .reliesOn(als + "UncompressedInBlockSort", "getKey", "swap")
          .reliesOn(als + "KeyWrapper", "compare");
    }
  }

  static Object newEquation(MethodHandle original, int rank) {
    return BatchedEquation.of(rank);
  }

  static float[] solve(MethodHandle original, Object solver, Object equation, double lambda)
      throws Throwable {
    if (equation instanceof BatchedEquation) {
      USES.count();
      BatchedEquation batched = (BatchedEquation) equation;
      float[] solution = solver instanceof CholeskySolver ? batched.solveDual(lambda) : null;
      if (solution != null) {
        return solution;
      }
      batched.flush();
    }
    return (float[]) original.invokeExact(solver, equation, lambda);
  }

  /** Gives each rating's partner its place among the block's distinct partners. */
  static Object indexBlock(
      MethodHandle original,
      Object idClass,
      Object ordering,
      Tuple2<Tuple2<?, ?>, RatingBlock<?>> keyed)
      throws Throwable {
    RatingBlock<?> block = keyed._2();
    boolean areInts = block.dstIds() instanceof int[] && ordering == Ordering.Int$.MODULE$;
    int[] places = areInts ? RatingSort.ranks((int[]) block.dstIds()) : null;
    if (places == null) {
      return original.invokeExact(idClass, ordering, keyed);
    }
    return new Tuple2<>(
        keyed._1()._1(), new Tuple4<>(keyed._1()._2(), block.srcIds(), places, block.ratings()));
  }

  static void sort(MethodHandle original, UncompressedInBlock<?> block) throws Throwable {
    Object ordering = (Ordering<?>) ORDERING.invokeExact(block);
    boolean areInts = block.srcIds() instanceof int[] && ordering == Ordering.Int$.MODULE$;
    if (!(areInts
        && RatingSort.sort((int[]) block.srcIds(), block.dstEncodedIndices(), block.ratings()))) {
      original.invokeExact(block);
    }
  }
}
