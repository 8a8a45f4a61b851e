package dev.ferroblas.mllib.als;

import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.AtCall;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.SparkMembers;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.RadixSort;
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
@Replaces(name = "als", estimators = "ml.recommendation.ALS")
@ReliesOn(
    type = "ml.recommendation.ALS$UncompressedInBlockSort",
    methods = {"getKey", "swap"})
@ReliesOn(type = "ml.recommendation.ALS$KeyWrapper", methods = "compare")
final class AlsHooks {
  private static final String ALS = "ml.recommendation.ALS$";

  private static final UseCount USES = new UseCount(AlsHooks.class);
  private static final Runnable NO_ROOM = USES.declining("the heap has no room for its buffers");
  private static final MethodHandle ORDERING = SparkMembers.field(UncompressedInBlock.class, "ord");

  private AlsHooks() {}

  @AtCall(
      type = ALS,
      method = "computeFactors",
      inLambda = true,
      call = ALS + "NormalEquation.<init>")
  static Object newEquation(MethodHandle original, int rank) {
    return BatchedNormalEquation.of(rank);
  }

  @AtCall(
      type = ALS,
      method = "computeFactors",
      inLambda = true,
      call = ALS + "LeastSquaresNESolver.solve")
  static float[] solve(MethodHandle original, Object solver, Object equation, double lambda)
      throws Throwable {
    if (equation instanceof BatchedNormalEquation) {
      USES.count();
      BatchedNormalEquation batched = (BatchedNormalEquation) equation;
      USES.enter(batched.cost());
      float[] solution = solver instanceof CholeskySolver ? batched.solveDual(lambda) : null;
      if (solution == null) {
        batched.flush();
      }
      USES.leave();
      if (solution != null) {
        return solution;
      }
    } else {
      NO_ROOM.run();
    }
    return (float[]) original.invokeExact(solver, equation, lambda);
  }

  /** Gives each rating's partner its place among the block's distinct partners. */
  @Around(type = ALS, method = "makeBlocks", inLambda = true)
  static Object indexBlock(
      MethodHandle original,
      Object idClass,
      Ordering<?> ordering,
      Tuple2<Tuple2<?, ?>, RatingBlock<?>> keyed)
      throws Throwable {
    RatingBlock<?> block = keyed._2();
    boolean areInts = block.dstIds() instanceof int[] && Ordering.Int$.MODULE$.equals(ordering);
    int[] places = areInts ? RadixSort.ranks((int[]) block.dstIds()) : null;
    if (places == null) {
      return original.invokeExact(idClass, ordering, keyed);
    }
    return new Tuple2<>(
        keyed._1()._1(), new Tuple4<>(keyed._1()._2(), block.srcIds(), places, block.ratings()));
  }

  @Around(type = ALS + "UncompressedInBlock", method = "sort")
  static void sort(MethodHandle original, UncompressedInBlock<?> block) throws Throwable {
    Object ordering = (Ordering<?>) ORDERING.invokeExact(block);
    boolean areInts = block.srcIds() instanceof int[] && ordering == Ordering.Int$.MODULE$;
    if (!(areInts
        && RadixSort.sort((int[]) block.srcIds(), block.dstEncodedIndices(), block.ratings()))) {
      original.invokeExact(block);
    }
  }
}
