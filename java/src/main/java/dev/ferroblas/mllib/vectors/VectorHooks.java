package dev.ferroblas.mllib.vectors;

import dev.ferroblas.mllib.patch.AtCall;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.Entries;
import java.lang.invoke.MethodHandle;
import scala.Function1;
import scala.collection.mutable.ArrayOps;

/** The check that a sparse vector's indices ascend, which runs whenever one is decoded. */
@Replaces(name = "vectors", estimators = "ml.feature.IDF")
@ReliesOn(type = "ml.linalg.SparseVector", methods = "new")
final class VectorHooks {
  private static final String SPARSE = "ml.linalg.SparseVector";

  private static final UseCount USES = new UseCount(VectorHooks.class);

  private VectorHooks() {}

  /** With Scala 2.13. */
  @AtCall(
      type = SPARSE,
      method = "<init>",
      call = "scala.collection.ArrayOps$.foreach$extension",
      optional = true)
  static void checkIndices(
      MethodHandle original, Object operations, Object indices, Function1<Object, Object> check)
      throws Throwable {
    if (!checksLast((int[]) indices, check)) {
      original.invokeExact(operations, indices, check);
    }
  }

  /** With Scala 2.12. */
  @AtCall(
      type = SPARSE,
      method = "<init>",
      call = "scala.collection.mutable.ArrayOps$ofInt.foreach",
      optional = true)
  static void checkWrappedIndices(
      MethodHandle original, Object indices, Function1<Object, Object> check) throws Throwable {
    if (!checksLast(((ArrayOps.ofInt) indices).repr(), check)) {
      original.invokeExact(indices, check);
    }
  }

  /**
   * If the indices ascend, Spark's check need see only the last, which it compares with the size.
   */
  static boolean checksLast(int[] indices, Function1<Object, Object> check) {
    if (indices.length == 0 || !new Entries(Integer.MAX_VALUE, indices, null).isWellFormed()) {
      return false;
    }
    USES.count();
    check.apply$mcVI$sp(indices[indices.length - 1]);
    return true;
  }
}
