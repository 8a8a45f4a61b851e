package dev.ferroblas.mllib;

import java.lang.invoke.MethodHandle;
import org.apache.spark.mllib.linalg.DenseVector;
import org.apache.spark.mllib.linalg.Vector;

/** RowMatrix's Gramian and covariance, by blocks of rows. Every partition's sum ends in a merge. */
final class GramianHooks {
  private static final Uses USES = new Uses("gramian");

  private GramianHooks() {}

  static void addRow(MethodHandle original, Object blas, double weight, Vector row, double[] sums)
      throws Throwable {
    if (row instanceof DenseVector
        && OuterProducts.add(weight, ((DenseVector) row).values(), sums)) {
      USES.count();
    } else {
      original.invokeExact(blas, weight, row, sums);
    }
  }

  static Object merge(MethodHandle original, Object sums, Object more) throws Throwable {
    OuterProducts.flush();
    return original.invokeExact(sums, more);
  }
}
