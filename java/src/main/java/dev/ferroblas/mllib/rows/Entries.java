package dev.ferroblas.mllib.rows;

import dev.ferroblas.mllib.patch.ReliesOn;
import java.util.Arrays;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.SparseVector;
import org.apache.spark.ml.linalg.Vector;
import scala.Function2;

/** The stored elements of a vector from either of Spark's packages, dense or sparse. */
@ReliesOn(
    type = "ml.linalg.Vector",
    methods = {"nonZeroIterator", "foreachNonZero"})
@ReliesOn(
    type = "ml.linalg.DenseVector",
    methods = {"activeIterator", "numNonzeros", "iterator"})
@ReliesOn(
    type = "ml.linalg.SparseVector",
    methods = {"activeIterator", "numNonzeros"})
@ReliesOn(
    type = "mllib.linalg.Vector",
    methods = {"nonZeroIterator", "foreachNonZero"})
@ReliesOn(
    type = "mllib.linalg.DenseVector",
    methods = {"activeIterator", "numNonzeros", "iterator"})
@ReliesOn(
    type = "mllib.linalg.SparseVector",
    methods = {"activeIterator", "numNonzeros"})
public final class Entries {
  public final int size;

  /** Null if the vector is dense. */
  public final int[] indices;

  public final double[] values;

  public Entries(int size, int[] indices, double[] values) {
    this.size = size;
    this.indices = indices;
    this.values = values;
  }

  public static Entries of(Vector vector) {
    if (vector instanceof DenseVector) {
      return new Entries(vector.size(), null, ((DenseVector) vector).values());
    }
    SparseVector sparse = (SparseVector) vector;
    return new Entries(sparse.size(), sparse.indices(), sparse.values());
  }

  public static Entries of(org.apache.spark.mllib.linalg.Vector vector) {
    if (vector instanceof org.apache.spark.mllib.linalg.DenseVector) {
      return new Entries(vector.size(), null, vector.toArray());
    }
    org.apache.spark.mllib.linalg.SparseVector sparse =
        (org.apache.spark.mllib.linalg.SparseVector) vector;
    return new Entries(sparse.size(), sparse.indices(), sparse.values());
  }

  public int index(int entry) {
    return indices == null ? entry : indices[entry];
  }

  double get(int index) {
    int entry = indices == null ? index : Arrays.binarySearch(indices, index);
    return entry < 0 ? 0 : values[entry];
  }

  /** Whether the indices ascend within the size, which the older package does not check. */
  public boolean isWellFormed() {
    int last = -1;
    for (int entry = 0; indices != null && entry < indices.length; entry++) {
      if (indices[entry] <= last) {
        return false;
      }
      last = indices[entry];
    }
    return last < size;
  }

  public int countNonZero() {
    int count = 0;
    for (double value : values) {
      count += value != 0 ? 1 : 0;
    }
    return count;
  }

  /** Spark's own makes a pair of boxes for each element. */
  public void forEachNonZero(Function2<?, ?, ?> action) {
    for (int entry = 0; entry < values.length; entry++) {
      if (values[entry] != 0) {
        action.apply$mcVID$sp(index(entry), values[entry]);
      }
    }
  }

  /** Writes all {@link #size} elements. */
  public void copyTo(double[] target, int offset) {
    if (indices == null) {
      System.arraycopy(values, 0, target, offset, size);
      return;
    }
    Arrays.fill(target, offset, offset + size, 0);
    for (int entry = 0; entry < values.length; entry++) {
      target[offset + indices[entry]] = values[entry];
    }
  }
}
