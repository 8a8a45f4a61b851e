package dev.ferroblas.mllib.terms;

import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.RadixSort;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.function.ToIntFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.feature.CountVectorizerModel;
import org.apache.spark.ml.feature.FeatureHasher$;
import org.apache.spark.ml.feature.HashingTF;
import org.apache.spark.ml.feature.HashingTF$;
import org.apache.spark.ml.linalg.SparseVector;
import org.apache.spark.ml.linalg.Vector;
import scala.Function1;
import scala.Option;
import scala.collection.IndexedSeq;
import scala.collection.Iterator;
import scala.collection.Map;
import scala.collection.Seq;

/** Counts of a document's terms. Spark's own go through a map, a list of pairs and a boxed sort. */
@Replaces(
    name = "terms",
    estimators = {"ml.feature.HashingTF", "ml.feature.CountVectorizer"})
@ReliesOn(type = "ml.feature.HashingTF", methods = "indexOf")
@ReliesOn(type = "ml.linalg.Vectors$", methods = "sparse")
final class TermHooks {
  private static final String COUNTING = "ml.feature.CountVectorizerModel";

  private static final UseCount USES = new UseCount(TermHooks.class);

  private TermHooks() {}

  @Around(type = "ml.feature.HashingTF", method = "transform", inLambda = true)
  static Vector hash(
      MethodHandle original,
      HashingTF hashing,
      Function1<Object, Object> increment,
      int size,
      Seq<Object> terms)
      throws Throwable {
    if (terms == null
        || hashing.hashFuncVersion() != HashingTF$.MODULE$.SPARK_3_MURMUR3_HASH()
        || hashing.getNumFeatures() != size) {
      return (Vector) original.invokeExact(hashing, increment, size, terms);
    }
    boolean isBinary = increment.apply$mcDD$sp(1) == 1;
    return tally(
        terms,
        term -> Math.floorMod(FeatureHasher$.MODULE$.murmur3Hash(term), size),
        size,
        0,
        isBinary);
  }

  /** Before Spark 4. */
  @Around(type = COUNTING, method = "transform", inLambda = true, optional = true)
  static Vector countForModel(
      MethodHandle original,
      CountVectorizerModel model,
      Broadcast<Map<Object, Object>> words,
      double least,
      Seq<Object> terms)
      throws Throwable {
    return terms == null
        ? (Vector) original.invokeExact(model, words, least, terms)
        : lookUp(terms, words.value(), least, model.getBinary());
  }

  @Around(type = COUNTING, method = "transform", inLambda = true, optional = true)
  static Vector count(
      MethodHandle original,
      Broadcast<Map<Object, Object>> words,
      double least,
      boolean isBinary,
      Seq<Object> terms)
      throws Throwable {
    return terms == null
        ? (Vector) original.invokeExact(words, least, isBinary, terms)
        : lookUp(terms, words.value(), least, isBinary);
  }

  private static Vector lookUp(
      Seq<Object> terms, Map<Object, Object> words, double least, boolean isBinary) {
    ToIntFunction<Object> indexOf =
        term -> {
          Option<Object> index = words.get(term);
          return index.isEmpty() ? -1 : (Integer) index.get();
        };
    return tally(terms, indexOf, words.size(), least, isBinary);
  }

  /**
   * Leaves out terms whose index is negative.
   *
   * @param least the least count that is kept; below one, as a share of all the terms
   */
  static Vector tally(
      Seq<Object> terms, ToIntFunction<Object> indexOf, int size, double least, boolean isBinary) {
    USES.count();
    int[] indices = new int[terms.length()];
    USES.enter(32L * indices.length);
    Iterator<Object> each = terms instanceof IndexedSeq ? null : terms.iterator();
    for (int i = 0; i < indices.length; i++) {
      indices[i] = indexOf.applyAsInt(each == null ? terms.apply(i) : each.next());
    }
    RadixSort.sort(indices);
    double leastCount = least >= 1 ? least : indices.length * least;
    double[] counts = new double[indices.length];
    int kept = 0;
    for (int first = 0, end = 0; first < indices.length; first = end) {
      while (end < indices.length && indices[end] == indices[first]) {
        end++;
      }
      if (indices[first] >= 0 && end - first >= leastCount) {
        indices[kept] = indices[first];
        counts[kept++] = isBinary ? 1 : end - first;
      }
    }
    USES.leave();
    return new SparseVector(size, Arrays.copyOf(indices, kept), Arrays.copyOf(counts, kept));
  }
}
