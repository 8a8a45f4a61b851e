package dev.ferroblas.mllib.products;

import breeze.linalg.DenseMatrix;
import breeze.linalg.DenseVector;
import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.BreezeArrays;
import dev.ferroblas.mllib.rows.Entries;
import dev.ferroblas.routines.Own;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.mllib.linalg.SparseVector;
import org.apache.spark.mllib.linalg.Vector;
import scala.collection.Iterator;
import scala.collection.JavaConverters;
import scala.runtime.IntRef;

/** A RowMatrix's products with a local matrix or vector, and the blocks of its QR factorisation. */
@Replaces(name = "row-products", estimators = "mllib.linalg.distributed.RowMatrix")
final class ProductHooks {
  private static final String MATRIX = "mllib.linalg.distributed.RowMatrix";

  private static final UseCount USES = new UseCount(ProductHooks.class);

  private ProductHooks() {}

  @Around(type = MATRIX, method = "multiply", inLambda = true)
  static Object multiply(
      MethodHandle original,
      Broadcast<double[]> factor,
      int columns,
      int features,
      Iterator<Vector> rows)
      throws Throwable {
    if (columns == 0 || features == 0) {
      return original.invokeExact(factor, columns, features, rows);
    }
    USES.count();
    MethodHandle sparks = MethodHandles.insertArguments(original, 0, factor, columns, features);
    return JavaConverters.asScalaIterator(
        new RowProducts(rows, factor.value(), features, columns, sparks));
  }

  @Around(type = MATRIX, method = "tallSkinnyQR", inLambda = true)
  static void copyRow(MethodHandle original, DenseMatrix<?> block, IntRef next, Vector vector)
      throws Throwable {
    double[] zeros = BreezeArrays.of(block);
    Entries row = vector == null ? null : Entries.of(vector);
    if (zeros == null || row == null || row.size != block.cols() || !row.isWellFormed()) {
      original.invokeExact(block, next, vector);
      return;
    }
    for (int entry = 0; entry < row.values.length; entry++) {
      zeros[row.index(entry) * block.rows() + next.elem] = row.values[entry];
    }
    next.elem++;
  }

  /** In the product with the Gramian that ARPACK asks for, up to Spark 3.2. */
  @Around(type = MATRIX, method = "multiplyGramianMatrixBy", inLambda = true, optional = true)
  static Object addRow(MethodHandle original, Broadcast<?> x, DenseVector<?> sum, Vector row)
      throws Throwable {
    return addsSparse(x, sum, row) ? sum : original.invokeExact(x, sum, row);
  }

  @Around(type = MATRIX, method = "multiplyGramianMatrixBy", inLambda = true, optional = true)
  static Object addRowOfLength(
      MethodHandle original, Broadcast<?> x, int length, DenseVector<?> sum, Vector row)
      throws Throwable {
    return addsSparse(x, sum, row) ? sum : original.invokeExact(x, length, sum, row);
  }

  private static boolean addsSparse(Broadcast<?> vector, DenseVector<?> sum, Vector row) {
    double[] y = row instanceof SparseVector ? BreezeArrays.of(sum) : null;
    if (y == null || !(vector.value() instanceof DenseVector)) {
      return false;
    }
    // It is a slice of ARPACK's workspace.
    DenseVector<?> x = (DenseVector<?>) vector.value();
    int n = y.length;
    if (x.stride() != 1 || x.length() != n || row.size() != n) {
      return false;
    }
    Entries entries = Entries.of(row);
    if (!entries.isWellFormed()) {
      return false;
    }
    int[] starts = {0, entries.values.length};
    double[] product = {0};
    Own.dgather(
        1,
        1,
        n,
        starts,
        0,
        entries.indices,
        0,
        entries.values,
        0,
        (double[]) x.data(),
        x.offset(),
        product,
        0);
    Own.dscatter(1, 1, n, starts, 0, entries.indices, 0, entries.values, 0, product, 0, y, 0);
    USES.count();
    return true;
  }
}
