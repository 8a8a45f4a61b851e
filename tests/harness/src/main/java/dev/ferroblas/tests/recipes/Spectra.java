package dev.ferroblas.tests.recipes;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Matrix;
import dev.ferroblas.tests.calls.Recipe;
import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.function.IntToDoubleFunction;

/** The matrices and invariants that the symmetric eigenvalue and singular value recipes share. */
final class Spectra {
  /** A pivot threshold far below the tests' data, and normal in single precision. */
  static final double PIVMIN = 1e-30;

  /** The elements that belong to the m eigenvalues found. */
  static final Recipe.Part FOUND = (call, i, j) -> !call.has("m") || i < call.get("m");

  private Spectra() {}

  /**
   * Whether an input array has a finite element whose square overflows or vanishes. Routines that
   * do not scale their input can make infinities of it, after it has been screened.
   */
  static boolean isExtreme(Call call) {
    double limit = call.routine.single ? 1e18 : 1e150;
    return hasElement(call, x -> Double.isFinite(x) && x != 0 && (x > limit || x < 1 / limit));
  }

  /** Whether the magnitude of any element of a real input array passes the test. */
  static boolean hasElement(Call call, DoublePredicate test) {
    return call.routine.arrays.stream()
        .filter(array -> array.type.isReal() && array.mayBeInput())
        .map(array -> call.operands[array.index].data)
        .anyMatch(data -> data != null && Arrays.stream(data).map(Math::abs).anyMatch(test));
  }

  /** The first of these arguments that the routine has, or null. */
  static String nameAmong(Call call, String... names) {
    return Arrays.stream(names).filter(call::has).findFirst().orElse(null);
  }

  static Matrix bidiagonal(Matrix d, Matrix e, boolean upper, int rows, int cols) {
    int above = upper ? 1 : -1;
    return Matrix.of(
        rows, cols, (i, j) -> i == j ? d.get(i, 0) : j - i == above ? e.get(Math.min(i, j), 0) : 0);
  }

  /** The symmetric matrix in the arguments d and e. */
  static Matrix tridiagonal(Call call) {
    int n = call.get("n");
    return bidiagonal(call.matrix("d"), call.matrix("e"), true, n, n).symmetric();
  }

  /** {@code q m qᵀ}. */
  static Matrix congruent(Matrix q, Matrix m) {
    return q.times(m).times(q.transposed());
  }

  /** {@code m mᵀ}. */
  static Matrix gram(Matrix m) {
    return m.times(m.transposed());
  }

  /** {@code (I - tau v vᵀ) m}. */
  static Matrix reflected(Matrix m, double tau, IntToDoubleFunction vector) {
    Matrix v = Matrix.of(m.rows, 1, (i, j) -> vector.applyAsDouble(i));
    return m.minus(v.times(tau).times(v.transposed().times(m)));
  }

  /** How far two symmetric matrices are from having one spectrum, by their first three moments. */
  static double momentDistance(Matrix a, Matrix b) {
    return Math.max(
        Math.max(traceDistance(a, b), traceDistance(gram(a), gram(b))),
        traceDistance(gram(a).times(a), gram(b).times(b)));
  }

  /** Relative to the first trace, if that exceeds 1. */
  static double traceDistance(Matrix a, Matrix b) {
    return Math.abs(trace(a) - trace(b)) / Math.max(1, Math.abs(trace(a)));
  }

  /** The eigenvalues of a symmetric tridiagonal matrix, in rising order. */
  static Matrix eigenvalues(Matrix t) {
    return Matrix.of(t.rows, 1, (rank, column) -> eigenvalue(t, rank));
  }

  /** One of them, counted from 0, by plain bisection. */
  static double eigenvalue(Matrix t, int rank) {
    double high = 3 * t.largest();
    double low = -high;
    for (int step = 0; step < 60; step++) {
      double middle = (low + high) / 2;
      if (countBelow(t, middle) > rank) {
        high = middle;
      } else {
        low = middle;
      }
    }
    return low;
  }

  /** How many eigenvalues of a symmetric tridiagonal matrix are less than {@code shift}. */
  static int countBelow(Matrix t, double shift) {
    int count = 0;
    double pivot = 1;
    for (int i = 0; i < t.rows; i++) {
      double coupling = t.get(i, i - 1);
      pivot = t.get(i, i) - shift - (coupling == 0 ? 0 : coupling * coupling / pivot);
      count += pivot < 0 ? 1 : 0;
    }
    return count;
  }

  /** Selects an interval about the middle of the spectrum, which the default fills put near 3. */
  static Recipe inInterval(Recipe recipe) {
    return recipe
        .set("vl", call -> middle(call) * call.uniform(0.6, 1))
        .set("vu", call -> middle(call) * call.uniform(1.01, 1.4));
  }

  private static double middle(Call call) {
    if (call.has("itype")) {
      return call.get("itype") == 1 ? 1 : 9;
    }
    return call.has("bb") ? 1 : 3;
  }

  private static double trace(Matrix m) {
    double sum = 0;
    for (int i = 0; i < m.rows; i++) {
      sum += m.get(i, i);
    }
    return sum;
  }
}
