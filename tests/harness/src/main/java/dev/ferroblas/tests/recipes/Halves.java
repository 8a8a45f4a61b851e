package dev.ferroblas.tests.recipes;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Matrix;
import dev.ferroblas.tests.calls.Operand;

/** Inputs for merging two solved halves of a problem, as the divide-and-conquer steps do. */
final class Halves {
  private Halves() {}

  /**
   * Rising values in {@code d} before {@code firstEnd} and from {@code secondStart}, with their
   * orderings. Sometimes the halves share a value, so that a rotation deflates one.
   */
  static void sorted(Call call, String ordering, int firstEnd, int secondStart) {
    Operand d = call.array("d");
    int stride = Math.max(firstEnd, d.rows() - secondStart);
    for (int i = 0; i < d.rows(); i++) {
      boolean first = i < secondStart;
      int rank = first ? i : i - secondStart;
      d.set(i, 2 + 2 * (rank + (first ? 0 : 0.5) + call.uniform(0, 0.2)) / stride);
      call.array(ordering).set(i, rank + 1);
    }
    if (firstEnd > 0 && call.random.nextBoolean()) {
      d.set(secondStart, d.get(0));
    }
  }

  /** Two orthogonal blocks on the diagonal, with whatever lies between them zero. */
  static void orthogonal(Call call, String name, int firstEnd, int secondStart) {
    Operand array = call.array(name);
    Matrix first = reflection(call, firstEnd);
    Matrix second = reflection(call, Math.max(0, array.rows() - secondStart));
    array.set(
        Matrix.of(
            array.rows(),
            array.cols(),
            (i, j) -> first.get(i, j) + second.get(i - secondStart, j - secondStart)));
  }

  /** A vector whose parts before and from {@code cut} each have length 1. */
  static void unit(Call call, String name, int cut) {
    Operand array = call.array(name);
    Matrix first = direction(call, cut);
    Matrix second = direction(call, array.rows() - cut);
    array.set(Matrix.of(array.rows(), 1, (i, j) -> first.get(i, 0) + second.get(i - cut, 0)));
  }

  /** An orthogonal matrix with no element small enough to be near a deflation threshold. */
  static Matrix reflection(Call call, int n) {
    Matrix v = direction(call, n);
    return Matrix.identity(n).minus(Spectra.gram(v).times(2));
  }

  private static Matrix direction(Call call, int n) {
    Matrix v =
        Matrix.of(n, 1, (i, j) -> call.uniform(0.5, 1) * (call.random.nextBoolean() ? 1 : -1));
    return v.times(1 / Math.sqrt(v.transposed().times(v).get(0, 0)));
  }
}
