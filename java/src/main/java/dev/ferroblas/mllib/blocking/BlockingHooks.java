package dev.ferroblas.mllib.blocking;

import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.AtCall;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.Entries;
import java.lang.invoke.MethodHandle;
import org.apache.spark.ml.linalg.DenseMatrix;
import org.apache.spark.ml.linalg.Matrices$;
import org.apache.spark.ml.linalg.SparseMatrix;
import org.apache.spark.ml.linalg.Vector;
import scala.collection.Iterator;
import scala.collection.Seq;

/** Stacks a linear model's rows into blocks without boxing. */
@Replaces(
    name = "blocking",
    estimators = {"ml.classification.LinearSVC", "ml.regression.LinearRegression"})
@ReliesOn(type = "ml.linalg.DenseMatrix$", methods = "fromVectors")
@ReliesOn(type = "ml.linalg.SparseMatrix$", methods = "fromVectors")
final class BlockingHooks {
  private static final UseCount USES = new UseCount(BlockingHooks.class);

  private BlockingHooks() {}

  @AtCall(
      type = "ml.feature.InstanceBlock$$anon$1",
      method = "next",
      call = "ml.linalg.Vector.numNonzeros")
  static int countNonZero(MethodHandle original, Vector row) {
    return Entries.of(row).countNonZero();
  }

  /** In whichever form Spark reckons the smaller. */
  @Around(type = "ml.linalg.Matrices$", method = "fromVectors")
  static Object stack(MethodHandle original, Matrices$ matrices, Seq<Vector> vectors)
      throws Throwable {
    Entries[] rows = new Entries[vectors.size()];
    int[] starts = new int[rows.length + 1];
    boolean areAlike = rows.length > 0;
    Iterator<Vector> each = vectors.iterator();
    for (int row = 0; row < rows.length; row++) {
      rows[row] = Entries.of(each.next());
      starts[row + 1] = starts[row] + rows[row].countNonZero();
      areAlike &= rows[row].size == rows[0].size;
    }
    if (!areAlike) {
      return original.invokeExact(matrices, vectors);
    }
    USES.count();
    long sparseBytes = matrices.getSparseSize(starts[rows.length], starts.length);
    USES.enter(4L * starts[rows.length]);
    boolean isDense = matrices.getDenseSize(rows[0].size, rows.length) < sparseBytes;
    Object block = isDense ? dense(rows) : sparse(rows, starts);
    USES.leave();
    return block;
  }

  private static DenseMatrix dense(Entries[] rows) {
    int features = rows[0].size;
    double[] values = new double[rows.length * features];
    for (int row = 0; row < rows.length; row++) {
      rows[row].copyTo(values, row * features);
    }
    return new DenseMatrix(rows.length, features, values, true);
  }

  private static SparseMatrix sparse(Entries[] rows, int[] starts) {
    int[] indices = new int[starts[rows.length]];
    double[] values = new double[indices.length];
    int stored = 0;
    for (Entries row : rows) {
      for (int entry = 0; entry < row.values.length; entry++) {
        if (row.values[entry] != 0) {
          indices[stored] = row.index(entry);
          values[stored++] = row.values[entry];
        }
      }
    }
    return new SparseMatrix(rows.length, rows[0].size, starts, indices, values, true);
  }
}
