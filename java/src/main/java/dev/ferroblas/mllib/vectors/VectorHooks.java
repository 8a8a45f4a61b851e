package dev.ferroblas.mllib.vectors;

import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.AtCall;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.Entries;
import java.lang.invoke.MethodHandle;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.Vector;
import scala.Function1;
import scala.collection.Iterator;
import scala.collection.LinearSeq;
import scala.collection.Seq;
import scala.collection.mutable.ArrayOps;

/**
 * The making of vectors: from a column of arrays, and the check that a sparse one's indices ascend.
 */
@Replaces(name = "vectors", estimators = "ml.feature.IDF")
@ReliesOn(type = "ml.linalg.SparseVector", methods = "new")
final class VectorHooks {
  private static final String SPARSE = "ml.linalg.SparseVector";

  private static final UseCount USES = new UseCount(VectorHooks.class);

  private VectorHooks() {}

  /** With Scala 2.13 an array may come as a linked list, into which Spark indexes. */
  @Around(type = "ml.util.DatasetUtils$", method = "columnToVector", inLambda = true)
  static Vector fromArray(MethodHandle original, Seq<Number> elements) throws Throwable {
    if (!(elements instanceof LinearSeq)) {
      return (Vector) original.invokeExact(elements);
    }
    double[] values = new double[elements.length()];
    USES.enter(8L * values.length);
    Iterator<Number> each = elements.iterator();
    for (int i = 0; i < values.length; i++) {
      Number element = each.next();
      // Scala unboxes null as zero.
      values[i] = element == null ? 0 : element.doubleValue();
    }
    USES.leave();
    USES.count();
    return new DenseVector(values);
  }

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
