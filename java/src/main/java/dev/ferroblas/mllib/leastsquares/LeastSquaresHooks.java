package dev.ferroblas.mllib.leastsquares;

import dev.ferroblas.mllib.patch.Around;
import dev.ferroblas.mllib.patch.AtCall;
import dev.ferroblas.mllib.patch.ReliesOn;
import dev.ferroblas.mllib.patch.Replaces;
import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.mllib.rows.CountedProducts;
import dev.ferroblas.mllib.rows.Entries;
import java.lang.invoke.MethodHandle;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.Vector;

/** The normal equations, by blocks of weighted rows. Every partition's sum ends in a merge. */
@Replaces(
    name = "least-squares",
    estimators = {"ml.regression.LinearRegression", "ml.regression.GeneralizedLinearRegression"})
@ReliesOn(type = "ml.optim.WeightedLeastSquares", methods = "fit")
@ReliesOn(type = "ml.linalg.BLAS$", methods = "spr")
final class LeastSquaresHooks {
  private static final String SUMS = "ml.optim.WeightedLeastSquares$Aggregator";

  private static final CountedProducts PRODUCTS =
      new CountedProducts(new UseCount(LeastSquaresHooks.class));

  private LeastSquaresHooks() {}

  @AtCall(type = SUMS, method = "add", call = "ml.linalg.BLAS$.spr")
  static void addRow(
      MethodHandle original, Object blas, double weight, Vector row, DenseVector sums)
      throws Throwable {
    if (!PRODUCTS.add(weight, Entries.of(row), sums.values())) {
      original.invokeExact(blas, weight, row, sums);
    }
  }

  @Around(type = SUMS, method = "merge")
  static Object merge(MethodHandle original, Object sums, Object more) throws Throwable {
    PRODUCTS.flush();
    return original.invokeExact(sums, more);
  }
}
