package dev.ferroblas.tests.calls;

/** The usual ways in which two right answers may differ. */
public final class Comparisons {
  /** The default. Relative to the largest finite element, or to 1; NaN agrees only with NaN. */
  public static final Comparison CLOSE =
      (expected, actual, tolerance) -> within(expected, actual, tolerance * scale(expected));

  public static final Comparison EXACT = CLOSE.looser(0);

  /** Each element relative to itself, for values far from 1. */
  public static final Comparison RELATIVE =
      (expected, actual, tolerance) ->
          everywhere(expected, actual, (x, y) -> near(x, y, tolerance * Math.abs(x)));

  /** Each element up to its sign. */
  public static final Comparison MAGNITUDE =
      (expected, actual, tolerance) -> CLOSE.agree(abs(expected), abs(actual), tolerance);

  /** Each column up to its sign; looser, as a vector's error grows when eigenvalues are close. */
  public static final Comparison COLUMN_SIGN = ((Comparison) Comparisons::columnSign).looser(30);

  public static final Comparison ROW_SIGN =
      (expected, actual, tolerance) ->
          COLUMN_SIGN.agree(expected.transposed(), actual.transposed(), tolerance);

  /** The same rows in any order. */
  public static final Comparison AS_SET = Comparisons::asSet;

  /** Within a factor of 10, for estimates such as condition numbers. */
  public static final Comparison ESTIMATE =
      (expected, actual, tolerance) ->
          everywhere(
              expected, actual, (x, y) -> near(x, y, tolerance) || x / y < 10 && x / y > 0.1);

  private interface Match {
    boolean test(double expected, double actual);
  }

  private Comparisons() {}

  private static boolean near(double x, double y, double bound) {
    return x == y || Double.isNaN(x) && Double.isNaN(y) || Math.abs(x - y) <= bound;
  }

  private static boolean within(Matrix expected, Matrix actual, double bound) {
    return everywhere(expected, actual, (x, y) -> near(x, y, bound));
  }

  private static boolean everywhere(Matrix expected, Matrix actual, Match match) {
    for (int col = 0; col < expected.cols; col++) {
      for (int row = 0; row < expected.rows; row++) {
        if (!match.test(expected.get(row, col), actual.get(row, col))) {
          return false;
        }
      }
    }
    return true;
  }

  private static double scale(Matrix m) {
    Matrix finite =
        Matrix.of(m.rows, m.cols, (i, j) -> Double.isFinite(m.get(i, j)) ? m.get(i, j) : 0);
    return Math.max(1, finite.largest());
  }

  private static Matrix abs(Matrix m) {
    return Matrix.of(m.rows, m.cols, (i, j) -> Math.abs(m.get(i, j)));
  }

  private static boolean columnSign(Matrix expected, Matrix actual, double tolerance) {
    double bound = tolerance * scale(expected);
    for (int col = 0; col < expected.cols; col++) {
      Matrix x = expected.block(0, col, expected.rows, 1);
      Matrix y = actual.block(0, col, expected.rows, 1);
      if (!within(x, y, bound) && !within(x, y.times(-1), bound)) {
        return false;
      }
    }
    return true;
  }

  /** Gives each expected row the nearest actual one that is still free. */
  private static boolean asSet(Matrix expected, Matrix actual, double tolerance) {
    double bound = tolerance * scale(expected);
    boolean[] taken = new boolean[actual.rows];
    for (int row = 0; row < expected.rows; row++) {
      Matrix wanted = expected.block(row, 0, 1, expected.cols);
      int nearest = -1;
      double least = bound;
      for (int other = 0; other < actual.rows; other++) {
        double distance = wanted.minus(actual.block(other, 0, 1, actual.cols)).largest();
        if (!taken[other] && distance <= least) {
          nearest = other;
          least = distance;
        }
      }
      if (nearest < 0) {
        return false;
      }
      taken[nearest] = true;
    }
    return true;
  }
}
