package dev.ferroblas.tests.recipes;

import static dev.ferroblas.tests.calls.Fills.DOMINANT;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Fill;
import dev.ferroblas.tests.calls.Operand;
import java.util.function.Consumer;

/** Matrices that take a linear solver down its rarer paths: pivoting, equilibration, failure. */
final class SystemFills {
  /**
   * Zero in one row and column, one time in ten, so that {@code info} is compared too. Otherwise
   * the contents stay.
   */
  static final Fill SOMETIMES_SINGULAR =
      (call, a) -> {
        if (call.between(0, 9) == 0) {
          int k = call.between(0, Math.min(a.rows(), a.cols()) - 1);
          a.region.forEach((i, j) -> a.set(i, j, i == k || j == k ? 0 : a.get(i, j)));
        }
      };

  /** With {@code fact = E}, scales the rows, the columns, both or neither by up to 32. */
  static final Fill UNEVEN =
      (call, a) -> scale(call, a, factors(call, a.rows()), factors(call, a.cols()));

  static final Fill UNEVEN_SYMMETRIC =
      (call, a) -> {
        double[] factors = factors(call, a.rows());
        scale(call, a, factors, factors);
      };

  /** A band that makes LU pivot. Its large elements stay out of the rows kept for fill-in. */
  static final Fill PIVOTED_BAND =
      (call, a) -> {
        DOMINANT.fill(call, a);
        int ku = call.get("ku");
        a.region.forEach((i, j) -> a.set(i, j, j - i > ku ? 0 : a.get(i, j)));
        for (int j = 0; j < a.cols(); j++) {
          int depth = call.between(0, call.get("kl"));
          if (depth > 0) {
            a.set(j + depth, j, call.uniform(5, 6));
            a.set(j, j + depth, depth > ku ? 0 : -call.uniform(5, 6));
            j += depth;
          }
        }
      };

  private SystemFills() {}

  /** Three diagonals that make LU pivot. */
  static Consumer<Call> pivotedTridiagonal(String below, String main, String above) {
    return call -> {
      Operand diagonal = call.array(main);
      DOMINANT.fill(call, diagonal);
      boolean swapped = false;
      for (int i = 0; i + 1 < diagonal.rows(); i++) {
        swapped = !swapped && call.random.nextBoolean();
        call.array(below).set(i, swapped ? call.uniform(5, 6) : call.uniform(-0.5, 0.5));
        call.array(above).set(i, swapped ? -call.uniform(5, 6) : call.uniform(-0.5, 0.5));
      }
    };
  }

  private static double[] factors(Call call, int count) {
    boolean even = call.between(0, 2) == 0;
    return call.random.ints(count, 0, 2).mapToDouble(bit -> even || bit == 0 ? 1 : 32).toArray();
  }

  private static void scale(Call call, Operand a, double[] rows, double[] cols) {
    if (call.is("fact", "E")) {
      a.region.forEach((i, j) -> a.set(i, j, rows[i] * a.get(i, j) * cols[j]));
    }
  }
}
