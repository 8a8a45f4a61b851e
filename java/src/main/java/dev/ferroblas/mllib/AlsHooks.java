package dev.ferroblas.mllib;

import java.lang.invoke.MethodHandle;
import org.apache.spark.ml.recommendation.ALS.NormalEquation;

/** Each user's or item's normal equations, from all of its ratings at once. */
final class AlsHooks {
  /** A few dozen ratings repay a product only from this rank on. */
  private static final int LEAST_RANK = 48;

  private static final Uses USES = new Uses("als");

  private AlsHooks() {}

  static NormalEquation addRating(
      MethodHandle original, NormalEquation equation, float[] factor, double target, double weight)
      throws Throwable {
    if (equation.k() >= LEAST_RANK && factor != null && weight >= 0) {
      double[] row = new double[factor.length];
      for (int i = 0; i < row.length; i++) {
        row[i] = factor[i];
      }
      if (OuterProducts.add(weight, row, equation.ata())) {
        double[] side = equation.atb();
        for (int i = 0; i < row.length; i++) {
          side[i] += target * row[i];
        }
        USES.count();
        return equation;
      }
    }
    return (NormalEquation) original.invokeExact(equation, factor, target, weight);
  }

  static float[] solve(MethodHandle original, Object solver, NormalEquation equation, double lambda)
      throws Throwable {
    if (equation.k() >= LEAST_RANK) {
      OuterProducts.flush();
    }
    return (float[]) original.invokeExact(solver, equation, lambda);
  }
}
