package dev.ferroblas.tests.differential;

import dev.ferroblas.tests.calls.Matrix;
import java.util.Arrays;
import java.util.Comparator;

/**
 * The singular value decomposition by one-sided rotations, largest value first. It is slow, but it
 * keeps the small values of a graded matrix, which LAPACK can get wrong in a steady way.
 */
final class Jacobi {
  private static final int MOST_SWEEPS = 60;

  final double[] values;
  final Matrix left;
  final Matrix right;

  Jacobi(Matrix matrix) {
    boolean wide = matrix.cols > matrix.rows;
    Matrix a = wide ? matrix.transposed() : matrix;
    // Squares must not overflow, and should underflow as little as may be.
    int shift = 490 - Math.getExponent(a.largest());
    double[][] columns = new double[a.cols][a.rows];
    double[][] rotations = new double[a.cols][a.cols];
    for (int j = 0; j < a.cols; j++) {
      rotations[j][j] = 1;
      for (int i = 0; i < a.rows; i++) {
        columns[j][i] = Math.scalb(a.get(i, j), shift);
      }
    }
    boolean moved = true;
    for (int sweep = 0; moved && sweep < MOST_SWEEPS; sweep++) {
      moved = sweep(columns, rotations);
    }
    double[] norms =
        Arrays.stream(columns).mapToDouble(x -> Arrays.stream(x).reduce(0, Math::hypot)).toArray();
    Integer[] order = new Integer[a.cols];
    Arrays.setAll(order, j -> j);
    Arrays.sort(order, Comparator.comparingDouble(j -> -norms[j]));
    values = Arrays.stream(order).mapToDouble(j -> Math.scalb(norms[j], -shift)).toArray();
    Matrix u = Matrix.of(a.rows, a.cols, (i, j) -> columns[order[j]][i] / norms[order[j]]);
    Matrix v = Matrix.of(a.cols, a.cols, (i, j) -> rotations[order[j]][i]);
    left = wide ? v : u;
    right = wide ? u : v;
  }

  /** Makes each pair of columns orthogonal in turn. Returns whether any pair was not. */
  private static boolean sweep(double[][] columns, double[][] rotations) {
    boolean moved = false;
    for (int p = 0; p < columns.length; p++) {
      for (int q = p + 1; q < columns.length; q++) {
        double first = dot(columns[p], columns[p]);
        double second = dot(columns[q], columns[q]);
        double product = dot(columns[p], columns[q]);
        if (Math.abs(product) > 1e-15 * Math.sqrt(first) * Math.sqrt(second)) {
          double half = (second - first) / 2;
          double tangent = product / (half + Math.copySign(Math.hypot(half, product), half));
          rotate(columns[p], columns[q], tangent);
          rotate(rotations[p], rotations[q], tangent);
          moved = true;
        }
      }
    }
    return moved;
  }

  private static void rotate(double[] x, double[] y, double tangent) {
    double cosine = 1 / Math.sqrt(1 + tangent * tangent);
    for (int i = 0; i < x.length; i++) {
      double old = x[i];
      x[i] = cosine * (old - tangent * y[i]);
      y[i] = cosine * (y[i] + tangent * old);
    }
  }

  private static double dot(double[] x, double[] y) {
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      sum += x[i] * y[i];
    }
    return sum;
  }
}
