package dev.ferroblas.mllib.gramian;

import breeze.linalg.DenseVector;
import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.AtCall;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.Entries;
import dev.ferroblas.mllib.rows.OuterProducts;
import java.lang.invoke.MethodHandle;
import org.apache.spark.mllib.linalg.Vector;

/** RowMatrix's Gramian and covariance, by blocks of rows. Every partition's sum ends in a merge. */
@Replaces(name = "gramian", estimators = "ml.feature.PCA")
@ReliesOn(type = "mllib.linalg.Vector", methods = "sparsity")
@ReliesOn(type = "mllib.linalg.BLAS$", methods = "spr")
final class GramianHooks {
  private static final String MATRIX = "mllib.linalg.distributed.RowMatrix";

  private static final UseCount USES = new UseCount(GramianHooks.class);

  private GramianHooks() {}

  @AtCall(
      type = MATRIX,
      method = "computeGramianMatrix",
      inLambda = true,
      call = "mllib.linalg.BLAS$.spr")
  @AtCall(
      type = MATRIX,
      method = "computeDenseVectorCovariance",
      inLambda = true,
      call = "mllib.linalg.BLAS$.spr")
  static void addRow(MethodHandle original, Object blas, double weight, Vector row, double[] sums)
      throws Throwable {
    if (row != null && OuterProducts.add(weight, Entries.of(row), sums)) {
      USES.count();
    } else {
      original.invokeExact(blas, weight, row, sums);
    }
  }

  @AtCall(
      type = MATRIX,
      method = "isSparseMatrix",
      inLambda = true,
      call = "mllib.linalg.Vector.sparsity",
      optional = true)
  static double sparsity(MethodHandle original, Vector row) {
    return 1 - (double) Entries.of(row).countNonZero() / row.size();
  }

  @Around(type = MATRIX, method = "computeGramianMatrix", inLambda = true)
  @Around(type = MATRIX, method = "computeDenseVectorCovariance", inLambda = true)
  static Object merge(MethodHandle original, DenseVector<?> sums, DenseVector<?> more)
      throws Throwable {
    OuterProducts.flush();
    return original.invokeExact(sums, more);
  }
}
