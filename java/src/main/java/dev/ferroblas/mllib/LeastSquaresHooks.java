package dev.ferroblas.mllib;

import java.lang.invoke.MethodHandle;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.Vector;

/** The normal equations, by blocks of weighted rows. Every partition's sum ends in a merge. */
final class LeastSquaresHooks {
  private static final Uses USES = new Uses("least-squares");

  private LeastSquaresHooks() {}

  static void addRow(
      MethodHandle original, Object blas, double weight, Vector row, DenseVector sums)
      throws Throwable {
    if (row instanceof DenseVector
        && OuterProducts.add(weight, ((DenseVector) row).values(), sums.values())) {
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
