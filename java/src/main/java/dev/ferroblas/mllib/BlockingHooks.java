package dev.ferroblas.mllib;

import java.lang.invoke.MethodHandle;
import org.apache.spark.ml.linalg.DenseMatrix;
import org.apache.spark.ml.linalg.SparseMatrix;
import org.apache.spark.ml.linalg.Vector;
import scala.collection.Iterator;
import scala.collection.Seq;

/** Stacks a linear model's rows into blocks without boxing. */
final class BlockingHooks {
  private static final Uses USES = new Uses("blocking");

  private BlockingHooks() {}

  /** Where the hooks go. */
  static final class Sites {
    static Replacement describe() {
      String matrices = "ml/linalg/Matrices$";
      String blocks = "ml/feature/InstanceBlock$$anon$1";
      String count = "ml/linalg/Vector.numNonzeros";
      return new Replacement("blocking", "the linear models' blocks of rows", Sites.class)
          .atCall(matrices, "fromVectors\\(.*", "ml/linalg/DenseMatrix$.fromVectors", "stackDense")
          .atCall(
              matrices, "fromVectors\\(.*", "ml/linalg/SparseMatrix$.fromVectors", "stackSparse")
          .atCall(matrices, Replacement.lambdaIn("fromVectors") + ".*", count, "countNonZero")
          .atCall(blocks, "next\\(.*", count, "countNonZero")
          .reliesOn(matrices, "fromVectors")
          .reliesOn(blocks, "next")
          .reliesOn("ml/linalg/DenseMatrix$", "fromVectors")
          .reliesOn("ml/linalg/SparseMatrix$", "fromVectors")
          .reliesOn("ml/linalg/Vector", "nonZeroIterator", "foreachNonZero");
    }
  }

  static int countNonZero(MethodHandle original, Vector row) {
    return Entries.of(row).countNonZero();
  }

  static Object stackDense(MethodHandle original, Object companion, Seq<Vector> vectors)
      throws Throwable {
    Entries[] rows = rowsOf(vectors);
    if (rows == null || (long) rows.length * rows[0].size > Integer.MAX_VALUE) {
      return original.invokeExact(companion, vectors);
    }
    int features = rows[0].size;
    double[] values = new double[rows.length * features];
    for (int row = 0; row < rows.length; row++) {
      rows[row].copyTo(values, row * features);
    }
    return new DenseMatrix(rows.length, features, values, true);
  }

  static Object stackSparse(MethodHandle original, Object companion, Seq<Vector> vectors)
      throws Throwable {
    Entries[] rows = rowsOf(vectors);
    if (rows == null) {
      return original.invokeExact(companion, vectors);
    }
    int[] starts = new int[rows.length + 1];
    for (int row = 0; row < rows.length; row++) {
      starts[row + 1] = starts[row] + rows[row].countNonZero();
    }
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

  /** Null unless they are of one size. */
  private static Entries[] rowsOf(Seq<Vector> vectors) {
    Entries[] rows = new Entries[vectors.size()];
    Iterator<Vector> each = vectors.iterator();
    for (int row = 0; row < rows.length; row++) {
      rows[row] = Entries.of(each.next());
      if (rows[row].size != rows[0].size) {
        return null;
      }
    }
    USES.count();
    return rows;
  }
}
