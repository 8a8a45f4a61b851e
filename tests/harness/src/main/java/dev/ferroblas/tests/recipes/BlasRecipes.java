package dev.ferroblas.tests.recipes;

import static dev.ferroblas.tests.calls.Comparisons.CLOSE;
import static dev.ferroblas.tests.calls.Comparisons.EXACT;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Matrix;
import dev.ferroblas.tests.calls.Operand;
import dev.ferroblas.tests.calls.Recipe;
import dev.ferroblas.tests.calls.Recipes;
import dev.ferroblas.tests.spec.Argument;
import java.util.List;

/** The BLAS, over the scalars that take short cuts, and with NaN where it must or must not show. */
public final class BlasRecipes extends Recipes {
  public BlasRecipes() {
    recipe("dot nrm2 rot sdsdot").prepare(BlasRecipes::sometimesNaN);
    // F2J gives 0 for a negative stride, where netlib's Java code and we give the sum.
    recipe("asum").values("incx", 0, 1, 1, 2, 3).prepare(BlasRecipes::sometimesNaN);
    recipe("copy swap").prepare(BlasRecipes::sometimesNaN).compare("x y", EXACT);
    scaled("axpy scal ger spr spr2 syr syr2");
    scaled("trmm trsm").compare("b", BlasRecipes::nanMaySpread);
    recipe("tbmv tbsv tpmv tpsv trmv trsv").prepare(BlasRecipes::sometimesNaN);
    // With beta = 0 the output is no input, so it holds poison: NaN in half of the calls.
    scaled("gbmv gemv sbmv spmv symv gemm symm syrk syr2k").values("beta", 0, 1, 0.4);
    recipe("rotm").prepare(call -> call.array("param").set(0, call.between(-2, 1)));
    recipe("rotg").values("a b", 0, 0.3, -1.7, 2.5);
    recipe("rotmg").values("d1 d2", 1e-9, 0.7, 2, 1e9).values("x1 y1", 0.3, -1.1);
  }

  private static Recipe scaled(String routines) {
    return recipe(routines).values("alpha", 0, 1, -0.7).prepare(BlasRecipes::sometimesNaN);
  }

  /** Tuned libraries pad a triangle with zeros, and zero times NaN reaches more elements. */
  private static boolean nanMaySpread(Matrix expected, Matrix actual, double tolerance) {
    boolean hasNan = Double.isNaN(expected.largest());
    Matrix excused =
        Matrix.of(
            actual.rows,
            actual.cols,
            (i, j) -> (hasNan && Double.isNaN(actual.get(i, j)) ? expected : actual).get(i, j));
    return CLOSE.agree(expected, excused, tolerance);
  }

  /** It must reach the results that depend on it, and no others. */
  private static void sometimesNaN(Call call) {
    if (call.between(0, 3) == 0) {
      List<Argument> inputs = call.routine.select(a -> !a.isScalar() && a.mayBeInput());
      Operand array = call.array(inputs.get(call.random.nextInt(inputs.size())).name);
      array.set(call.between(0, array.rows() - 1), call.between(0, array.cols() - 1), Double.NaN);
    }
  }
}
