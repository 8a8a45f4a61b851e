package dev.ferroblas.mllib;

import java.lang.invoke.MethodHandle;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.Vector;

/** The normal equations, by blocks of weighted rows. Every partition's sum ends in a merge. */
final class LeastSquaresHooks {
  private static final RowCounts USES = new RowCounts("least-squares");

  private LeastSquaresHooks() {}

  /** Where the hooks go. */
  static final class Sites {
    static Replacement describe() {
      String sums = "ml/optim/WeightedLeastSquares$Aggregator";
      return new Replacement(
              "least-squares",
              "LinearRegression (normal), GeneralizedLinearRegression",
              Sites.class)
          .atCall(sums, "add\\(.*", "ml/linalg/BLAS$.spr", "addRow")
          .around(sums, "merge\\(.*", "merge")
          .reliesOn(sums, "add", "merge")
          .reliesOn("ml/optim/WeightedLeastSquares", "fit")
          .reliesOn("ml/linalg/BLAS$", "spr")
          .reliesOnTreeAggregate();
    }
  }

  static void addRow(
      MethodHandle original, Object blas, double weight, Vector row, DenseVector sums)
      throws Throwable {
    if (OuterProducts.add(weight, Entries.of(row), sums.values())) {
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
