package dev.ferroblas.mllib;

import java.lang.invoke.MethodHandle;
import org.apache.spark.mllib.linalg.Vector;

/** RowMatrix's Gramian and covariance, by blocks of rows. Every partition's sum ends in a merge. */
final class GramianHooks {
  private static final RowCounts USES = new RowCounts("gramian");

  private GramianHooks() {}

  /** Where the hooks go. */
  static final class Sites {
    static Replacement describe() {
      String matrix = "mllib/linalg/distributed/RowMatrix";
      String lambda = Replacement.lambdaIn("computeGramianMatrix|computeDenseVectorCovariance");
      return new Replacement("gramian", "PCA, SVD by Gramian, covariance, Correlation", Sites.class)
          .atCall(matrix, lambda + "I.*", "mllib/linalg/BLAS$.spr", "addRow")
          .around(matrix, lambda + "(Lbreeze/linalg/DenseVector;){2}\\).*", "merge")
          .atAnyCall(
              matrix,
              Replacement.lambdaIn("isSparseMatrix") + ".*",
              "mllib/linalg/Vector.sparsity",
              "sparsity")
          .reliesOn(
              matrix, "computeGramianMatrix", "computeDenseVectorCovariance", "isSparseMatrix")
          .reliesOn("mllib/linalg/Vector", "sparsity")
          .reliesOn("mllib/linalg/BLAS$", "spr")
          .reliesOnTreeAggregate();
    }
  }

  static void addRow(MethodHandle original, Object blas, double weight, Vector row, double[] sums)
      throws Throwable {
    if (row != null && OuterProducts.add(weight, Entries.of(row), sums)) {
      USES.count();
    } else {
      original.invokeExact(blas, weight, row, sums);
    }
  }

  static double sparsity(MethodHandle original, Vector row) {
    return 1 - (double) Entries.of(row).countNonZero() / row.size();
  }

  static Object merge(MethodHandle original, Object sums, Object more) throws Throwable {
    OuterProducts.flush();
    return original.invokeExact(sums, more);
  }
}
