package dev.ferroblas.tests.recipes;

import static dev.ferroblas.tests.calls.Comparisons.AS_SET;
import static dev.ferroblas.tests.calls.Comparisons.CLOSE;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Comparison;
import dev.ferroblas.tests.calls.Matrix;
import dev.ferroblas.tests.calls.Operand;
import java.util.stream.IntStream;

/** Eigenvalues as rows of a real and an imaginary part, and what must hold of them. */
final class Eigenvalues {
  /** For alphar, alphai and beta together: the same quotients, in any order. */
  static final Comparison QUOTIENTS_AS_SET =
      (expected, actual, tolerance) ->
          AS_SET.agree(quotients(expected), quotients(actual), tolerance);

  static final Comparison QUOTIENTS =
      (expected, actual, tolerance) ->
          CLOSE.agree(quotients(expected), quotients(actual), tolerance);

  /** For Schur forms: the same eigenvalues in the same order. */
  static final Comparison SAME_DIAGONAL =
      (expected, actual, tolerance) ->
          CLOSE.agree(ofSchurForm(expected), ofSchurForm(actual), tolerance);

  private Eigenvalues() {}

  /** For a vector with an element for each eigenvalue, whose order is not fixed. */
  static Comparison sorted(Comparison comparison) {
    return (expected, actual, tolerance) ->
        comparison.agree(ascending(expected), ascending(actual), tolerance);
  }

  /** The eigenvalues in wr and wi, or in alphar, alphai and beta. */
  static Matrix of(Call call) {
    boolean pencil = call.has("beta");
    String[] parts = (pencil ? "alphar alphai beta" : "wr wi").split(" ");
    int n = call.array(parts[0]).rows();
    Matrix values = Matrix.of(n, parts.length, (i, j) -> call.array(parts[j]).get(i));
    return pencil ? quotients(values) : values;
  }

  static Matrix ofSchurForm(Matrix t) {
    return ofSchurForm(t, Matrix.identity(t.rows));
  }

  /** The eigenvalues of the diagonal blocks of a quasi-triangular s and a triangular p. */
  static Matrix ofSchurForm(Matrix s, Matrix p) {
    double[][] values = new double[s.rows][];
    int i = 0;
    while (i < s.rows) {
      int k = i + 1;
      if (s.get(k, i) == 0) {
        values[i] = new double[] {s.get(i, i) / p.get(i, i), 0};
        i++;
        continue;
      }
      double scale = p.get(i, i) * p.get(k, k);
      double trace =
          s.get(i, i) * p.get(k, k) + s.get(k, k) * p.get(i, i) - s.get(k, i) * p.get(i, k);
      double real = trace / (2 * scale);
      double determinant = (s.get(i, i) * s.get(k, k) - s.get(i, k) * s.get(k, i)) / scale;
      double imaginary = Math.sqrt(determinant - real * real);
      values[i] = new double[] {real, imaginary};
      values[k] = new double[] {real, -imaginary};
      i += 2;
    }
    return Matrix.of(s.rows, 2, (row, part) -> values[row][part]);
  }

  /** Those that select names, where either one of a complex pair names both. */
  static Matrix selected(Matrix values, Operand select) {
    int[] rows =
        IntStream.range(0, values.rows)
            .filter(i -> select.get(i) + select.get(i + (int) Math.signum(values.get(i, 1))) > 0)
            .toArray();
    return Matrix.of(rows.length, 2, (i, j) -> values.get(rows[i], j));
  }

  /** How far the first columns of vl and vr, where present, are from eigenvectors of (a, b). */
  static double eigenvectors(Matrix a, Matrix b, Matrix values, Call out) {
    Matrix blocks =
        Matrix.of(
            values.rows,
            values.rows,
            (i, j) -> {
              double imaginary = values.get(i, 1);
              return i == j ? values.get(i, 0) : j - i == Math.signum(imaginary) ? imaginary : 0;
            });
    return Math.max(
        invariance(a, b, out.matrix("vr"), blocks),
        invariance(a.transposed(), b.transposed(), out.matrix("vl"), blocks.transposed()));
  }

  /** How far a v is from b v blocks. A vector too short for any normalisation counts as 1. */
  static double invariance(Matrix a, Matrix b, Matrix vectors, Matrix blocks) {
    if (vectors.rows == 0) {
      return 0;
    }
    Matrix v = vectors.leading(a.rows, blocks.rows);
    for (int j = 0; j < v.cols; j++) {
      int first = blocks.get(j, j - 1) == 0 ? j : j - 1;
      int last = blocks.get(j, j + 1) == 0 ? j : j + 1;
      if (v.block(0, first, v.rows, last - first + 1).largest() < 0.4 / Math.sqrt(v.rows)) {
        return 1;
      }
    }
    return a.times(v).distance(b.times(v).times(blocks));
  }

  private static Matrix quotients(Matrix parts) {
    return Matrix.of(parts.rows, 2, (i, j) -> parts.get(i, j) / parts.get(i, 2));
  }

  private static Matrix ascending(Matrix vector) {
    double[] values =
        IntStream.range(0, vector.rows).mapToDouble(i -> vector.get(i, 0)).sorted().toArray();
    return Matrix.of(values.length, 1, (i, j) -> values[i]);
  }
}
