package dev.ferroblas.tests.recipes;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Matrix;
import dev.ferroblas.tests.calls.Operand;
import java.util.function.ToDoubleBiFunction;

/** Inputs and residuals for routines that transform a matrix by orthogonal ones. */
final class Reductions {
  private Reductions() {}

  /** Zero under this many subdiagonals. */
  static Matrix above(Matrix matrix, int subdiagonals) {
    return Matrix.of(
        matrix.rows, matrix.cols, (i, j) -> i - j > subdiagonals ? 0 : matrix.get(i, j));
  }

  /** Makes a matrix triangular outside ilo..ihi, as balancing leaves it. */
  static void isolate(Call call, Operand a) {
    a.region.forEach(
        (i, j) -> {
          if (i > j && (j < call.get("ilo") - 1 || i >= call.get("ihi"))) {
            a.set(i, j, 0);
          }
        });
  }

  /**
   * What the call multiplied into an accumulating argument, as a matrix of this order, or null if
   * the call has no use for that argument.
   */
  static Matrix factor(Call in, Call out, String name, int order) {
    Matrix after = out.matrix(name);
    if (after.rows == 0) {
      return null;
    }
    Matrix before = in.matrix(name);
    Matrix u = before.largest() == 0 ? after : before.transposed().times(after);
    return Matrix.of(order, order, (i, j) -> i >= u.rows && i == j ? 1 : u.get(i, j));
  }

  /** How far q and z are from orthogonal matrices that take one matrix to the other. */
  static double equivalence(Matrix before, Matrix after, Matrix q, Matrix z) {
    double error = Math.max(q == null ? 0 : q.orthogonality(), z == null ? 0 : z.orthogonality());
    if (q != null && z != null) {
      return Math.max(error, after.distance(q.transposed().times(before).times(z)));
    }
    // With a factor missing, only what that factor leaves unchanged can be checked.
    Matrix partly = q != null ? q.transposed().times(before) : z != null ? before.times(z) : before;
    Matrix expected = Spectra.gram(z == null ? partly : partly.transposed());
    Matrix actual = Spectra.gram(z == null ? after : after.transposed());
    if (q == null && z == null) {
      return Spectra.traceDistance(expected, actual);
    }
    return Math.max(error, expected.distance(actual));
  }

  /** The call takes {@code name} to a Hessenberg or Schur form, accumulating into {@code by}. */
  static double similarity(Call in, Call out, String name, String by) {
    Matrix before = in.matrix(name);
    Matrix u = factor(in, out, by, before.rows);
    return equivalence(before, above(out.matrix(name), 1), u, u);
  }

  /** The same for a pencil; the names are those of its two matrices and of its two factors. */
  static ToDoubleBiFunction<Call, Call> pencil(String a, String b, String left, String right) {
    return (in, out) -> {
      int n = out.array(a).rows();
      Matrix q = factor(in, out, left, n);
      Matrix z = factor(in, out, right, n);
      return Math.max(
          equivalence(in.matrix(a), above(out.matrix(a), 1), q, z),
          equivalence(in.matrix(b), out.matrix(b).upper(), q, z));
    };
  }
}
