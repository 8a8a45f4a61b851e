package dev.ferroblas.mllib.minhash;

import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.BatchSize;
import dev.ferroblas.mllib.rows.Entries;
import dev.ferroblas.routines.Ml;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import org.apache.spark.ml.feature.MinHashLSH$;
import org.apache.spark.ml.feature.MinHashLSHModel;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.Vector;
import scala.Tuple2;

/** MinHash's hashes and distances. Spark's own box each index, once for each hash function. */
@Replaces(name = "minhash", estimators = "ml.feature.MinHashLSH")
final class MinHashHooks {
  private static final String MODEL = "ml.feature.MinHashLSHModel";

  private static final UseCount USES = new UseCount(MinHashHooks.class);

  private MinHashHooks() {}

  @Around(type = MODEL, method = "hashFunction")
  static Vector[] hash(MethodHandle original, MinHashLSHModel model, Vector row) throws Throwable {
    int prime = MinHashLSH$.MODULE$.HASH_PRIME();
    Tuple2<Object, Object>[] functions = model.randCoefficients();
    int[] members = members(row);
    int[] factors = new int[functions.length];
    int[] addends = new int[functions.length];
    boolean suits = members.length > 0;
    for (int j = 0; j < functions.length; j++) {
      factors[j] = functions[j]._1$mcI$sp();
      addends[j] = functions[j]._2$mcI$sp();
      suits &= Math.min(factors[j], addends[j]) >= 0 && Math.max(factors[j], addends[j]) < prime;
    }
    if (!suits) {
      return (Vector[]) original.invokeExact(model, row);
    }
    USES.count();
    USES.enter(4L * functions.length * (members.length + 8));
    double[] least = new double[functions.length];
    int atOnce = BatchSize.pinned(least.length, 8L * members.length);
    for (int j = 0; j < least.length; j += atOnce) {
      Ml.dminhash(
          Math.min(atOnce, least.length - j),
          members.length,
          prime,
          members,
          0,
          factors,
          j,
          addends,
          j,
          least,
          j);
    }
    Vector[] hashes = new Vector[least.length];
    Arrays.setAll(hashes, j -> new DenseVector(new double[] {least[j]}));
    USES.leave();
    return hashes;
  }

  /** Jaccard's distance. */
  @Around(type = MODEL, method = "keyDistance")
  static double distance(MethodHandle original, Object model, Vector one, Vector other)
      throws Throwable {
    int[] x = members(one);
    int[] y = members(other);
    if (x.length == 0 || y.length == 0) {
      return (double) original.invokeExact(model, one, other);
    }
    int shared = 0;
    for (int i = 0, j = 0; i < x.length && j < y.length; ) {
      int difference = x[i] - y[j];
      shared += difference == 0 ? 1 : 0;
      i += difference <= 0 ? 1 : 0;
      j += difference >= 0 ? 1 : 0;
    }
    return 1 - (double) shared / (x.length + y.length - shared);
  }

  /** The indices of the elements that are not zero. */
  private static int[] members(Vector vector) {
    Entries row = Entries.of(vector);
    int count = row.countNonZero();
    if (row.indices != null && count == row.indices.length) {
      return row.indices;
    }
    int[] members = new int[count];
    for (int entry = 0, at = 0; at < count; entry++) {
      members[at] = row.index(entry);
      at += row.values[entry] != 0 ? 1 : 0;
    }
    return members;
  }
}
