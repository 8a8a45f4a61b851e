package dev.ferroblas.mllib.products;

import breeze.linalg.DenseMatrix;
import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.BreezeArrays;
import dev.ferroblas.mllib.rows.Entries;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.mllib.linalg.Vector;
import scala.collection.Iterator;
import scala.collection.JavaConverters;
import scala.runtime.IntRef;

/** A RowMatrix's products with a local matrix, and the blocks of its QR factorisation. */
@Replaces(name = "row-products", estimators = "mllib.linalg.distributed.RowMatrix")
final class ProductHooks {
  private static final String MATRIX = "mllib.linalg.distributed.RowMatrix";

  static final UseCount USES = new UseCount(ProductHooks.class);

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
}
