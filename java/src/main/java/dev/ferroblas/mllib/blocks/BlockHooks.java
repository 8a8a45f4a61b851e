package dev.ferroblas.mllib.blocks;

import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.BatchSize;
import dev.ferroblas.mllib.rows.BreezeArrays;
import dev.ferroblas.mllib.rows.Entries;
import dev.ferroblas.routines.Blas;
import dev.ferroblas.routines.Ml;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import org.apache.spark.ml.linalg.DenseMatrix;
import org.apache.spark.ml.linalg.Matrix;
import org.apache.spark.ml.linalg.SparseMatrix;
import scala.Tuple2;
import scala.Tuple3;

/**
 * A BlockMatrix product. Spark makes each sparse right block dense, and copies at each addition.
 */
@Replaces(name = "block-products", estimators = "mllib.linalg.distributed.BlockMatrix")
final class BlockHooks {
  private static final String MATRIX = "mllib.linalg.distributed.BlockMatrix";

  /**
   * With a dense left block, the dense product wins unless fewer elements than one in so many are
   * stored.
   */
  private static final int SPARSE_FROM = 12;

  private static final UseCount USES = new UseCount(BlockHooks.class);
  private static final Runnable NOT_FINITE =
      USES.declining("a block has NaN, infinity or indices out of order");

  private BlockHooks() {}

  @Around(type = MATRIX, method = "multiply", inLambda = true)
  static Object multiply(
      MethodHandle original,
      org.apache.spark.mllib.linalg.Matrix left,
      int row,
      Tuple3<?, ?, org.apache.spark.mllib.linalg.Matrix> right)
      throws Throwable {
    USES.enter(Long.MAX_VALUE);
    DenseMatrix product = product(left.asML(), right._3().asML());
    USES.leave();
    if (product == null) {
      return original.invokeExact(left, row, right);
    }
    USES.count();
    return new Tuple2<>(new Tuple2<>(row, right._2()), product.asBreeze());
  }

  /** Both are products or sums of them, which nothing else refers to. */
  @Around(type = MATRIX, method = "multiply", inLambda = true)
  static Object add(
      MethodHandle original, breeze.linalg.Matrix<?> sum, breeze.linalg.Matrix<?> more)
      throws Throwable {
    double[] y = BreezeArrays.of(sum);
    double[] x = BreezeArrays.of(more);
    if (y == null || x == null || x.length != y.length || sum.rows() != more.rows()) {
      return original.invokeExact(sum, more);
    }
    USES.count();
    Blas.daxpy(x.length, 1, x, 0, 1, y, 0, 1);
    return sum;
  }

  /** Null if Spark's own code is to find it. */
  static DenseMatrix product(Matrix left, Matrix right) {
    int m = left.numRows();
    int k = left.numCols();
    int n = right.numCols();
    boolean gains =
        left instanceof SparseMatrix || (long) SPARSE_FROM * right.numActives() < (long) k * n;
    if (!(right instanceof SparseMatrix)
        || !gains
        || k != right.numRows()
        || m == 0
        || (long) m * n > Integer.MAX_VALUE) {
      return null;
    }
    if (!isPlain(left) || !isPlain(right)) {
      NOT_FINITE.run();
      return null;
    }
    SparseMatrix b = byColumns(right);
    SparseMatrix a = left instanceof SparseMatrix ? byColumns(left) : null;
    double[] dense = a == null ? left.toDenseColMajor().values() : null;
    double[] c = new double[m * n];
    int atOnce = BatchSize.pinned(n, (long) (2.0 * left.numActives() / k * b.numActives() / n));
    for (int j = 0; j < n; j += atOnce) {
      int count = Math.min(atOnce, n - j);
      int first = b.colPtrs()[j];
      if (a == null) {
        Ml.dgather(
            m,
            count,
            k,
            b.colPtrs(),
            j,
            b.rowIndices(),
            first,
            b.values(),
            first,
            dense,
            0,
            c,
            j * m);
      } else {
        Ml.dspgemm(
            m,
            count,
            k,
            a.colPtrs(),
            0,
            a.rowIndices(),
            0,
            a.values(),
            0,
            b.colPtrs(),
            j,
            b.rowIndices(),
            first,
            b.values(),
            first,
            c,
            j * m);
      }
    }
    return new DenseMatrix(m, n, c);
  }

  /** By a counting sort, where Spark's own transposition compares. */
  private static SparseMatrix byColumns(Matrix matrix) {
    SparseMatrix sparse = (SparseMatrix) matrix;
    if (!sparse.isTransposed()) {
      return sparse;
    }
    int[] rowStarts = sparse.colPtrs();
    int[] columns = sparse.rowIndices();
    int stored = rowStarts[sparse.numRows()];
    int[] starts = new int[sparse.numCols() + 1];
    for (int entry = 0; entry < stored; entry++) {
      starts[columns[entry] + 1]++;
    }
    for (int column = 0; column < sparse.numCols(); column++) {
      starts[column + 1] += starts[column];
    }
    int[] next = starts.clone();
    int[] rows = new int[stored];
    double[] values = new double[stored];
    for (int row = 0; row < sparse.numRows(); row++) {
      for (int entry = rowStarts[row]; entry < rowStarts[row + 1]; entry++) {
        int place = next[columns[entry]]++;
        rows[place] = row;
        values[place] = sparse.values()[entry];
      }
    }
    return new SparseMatrix(sparse.numRows(), sparse.numCols(), starts, rows, values);
  }

  /** Finite, since Spark multiplies by the zeros that we skip; and with its indices in order. */
  private static boolean isPlain(Matrix matrix) {
    if (matrix instanceof DenseMatrix) {
      return new Entries(0, null, ((DenseMatrix) matrix).values()).areFinite();
    }
    SparseMatrix sparse = (SparseMatrix) matrix;
    int[] starts = sparse.colPtrs();
    int size = sparse.isTransposed() ? sparse.numCols() : sparse.numRows();
    boolean isPlain = starts[0] == 0 && new Entries(0, null, sparse.values()).areFinite();
    for (int line = 0; isPlain && line + 1 < starts.length; line++) {
      isPlain =
          starts[line] <= starts[line + 1]
              && starts[line + 1] <= sparse.values().length
              && new Entries(
                      size,
                      Arrays.copyOfRange(sparse.rowIndices(), starts[line], starts[line + 1]),
                      null)
                  .isWellFormed();
    }
    return isPlain;
  }
}
