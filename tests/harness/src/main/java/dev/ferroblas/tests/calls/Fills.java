package dev.ferroblas.tests.calls;

import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Argument.Type;
import dev.ferroblas.tests.spec.Region.Storage;
import java.util.Arrays;
import java.util.List;

/** Well-conditioned seeded contents for arrays. Each works in any storage. */
public final class Fills {
  public static final Fill RANDOM = uniform(-1, 1);
  public static final Fill POSITIVE = uniform(0.5, 1.5);
  public static final Fill ZERO = constant(0);
  public static final Fill IDENTITY = entries((call, i, j) -> i == j ? 1 : 0);

  /** Distinct values between 2 and 4, well apart. */
  public static final Fill ASCENDING =
      (call, array) ->
          array.region.forEach((i, j) -> array.set(i, j, spaced(call, i, array.rows())));

  public static final Fill DESCENDING =
      (call, array) ->
          array.region.forEach((i, j) -> array.set(i, j, 6 - spaced(call, i, array.rows())));

  /** 1, 2, 3 and so on. */
  public static final Fill COUNTING = entries((call, i, j) -> i + 1);

  /** 1 to n in random order. */
  public static final Fill PERMUTATION =
      (call, array) -> {
        int[] order = shuffled(call, array.rows());
        array.region.forEach((i, j) -> array.set(i, j, order[i] + 1));
      };

  /**
   * Distinct values between 2 and 4 on the diagonal, in random order, and small ones off it. As a
   * symmetric matrix it is positive definite. A vector gets the diagonal.
   */
  public static final Fill DOMINANT = Fills::dominant;

  /** Like DOMINANT, with the large elements off the diagonal: LU must pivot, and has no ties. */
  public static final Fill PIVOTED = Fills::pivoted;

  /** Symmetric and indefinite, so that it takes both 1x1 and 2x2 pivots. */
  public static final Fill INDEFINITE = Fills::indefinite;

  /** Like DOMINANT, with some 2x2 diagonal blocks that have complex eigenvalues. */
  public static final Fill COMPLEX_PAIRS = Fills::complexPairs;

  public static final Fill UPPER = zeroBelow(DOMINANT, 0);

  /** Upper quasi-triangular, with 2x2 blocks in standard form. */
  public static final Fill SCHUR = Fills::schur;

  /** Orthonormal columns, or rows if there are fewer of those. */
  public static final Fill ORTHOGONAL = Fills::orthogonal;

  private static final Fill PIVOTS =
      (call, array) ->
          array.region.forEach((i, j) -> array.set(i, j, call.between(i + 1, array.rows())));
  private static final Fill TRUTHS = entries((call, i, j) -> call.between(0, 1));

  /** Gives the element in row {@code i} and column {@code j}, from 0. */
  public interface Entry {
    double at(Call call, int i, int j);
  }

  private Fills() {}

  public static Fill entries(Entry entry) {
    return (call, array) -> array.region.forEach((i, j) -> array.set(i, j, entry.at(call, i, j)));
  }

  public static Fill constant(double value) {
    return entries((call, i, j) -> value);
  }

  public static Fill uniform(double low, double high) {
    return entries((call, i, j) -> call.uniform(low, high));
  }

  /** The default for this array, then others that may satisfy its {@code require}. */
  static List<Fill> candidates(Call call, Argument array) {
    if (array.type == Type.BOOL) {
      return Arrays.asList(TRUTHS, ZERO);
    } else if (array.type == Type.INT) {
      return Arrays.asList(PIVOTS, PERMUTATION, COUNTING, constant(1), ZERO, COUNTING);
    }
    boolean vector = call.operands[array.index].region.storage == Storage.VECTOR;
    boolean diagonal = array.name.equals("d") && !call.routine.family.equals("blas");
    return Arrays.asList(vector && !diagonal ? RANDOM : DOMINANT, POSITIVE, ASCENDING, DESCENDING);
  }

  private static double spaced(Call call, int rank, int count) {
    return 2 + 2 * (rank + call.uniform(0, 0.4)) / count;
  }

  private static int[] shuffled(Call call, int n) {
    int[] order = new int[n];
    for (int i = 0; i < n; i++) {
      int other = call.between(0, i);
      order[i] = order[other];
      order[other] = i;
    }
    return order;
  }

  private static int order(Operand array) {
    return Math.min(array.rows(), array.cols());
  }

  private static void small(Call call, Operand array) {
    double bound = 1 / Math.sqrt(Math.max(array.rows(), array.cols()));
    uniform(-bound, bound).fill(call, array);
  }

  private static void dominant(Call call, Operand array) {
    boolean vector = array.region.storage == Storage.VECTOR;
    small(call, array);
    int[] ranks = shuffled(call, vector ? array.rows() : order(array));
    for (int i = 0; i < ranks.length; i++) {
      array.set(i, vector ? 0 : i, spaced(call, ranks[i], ranks.length));
    }
  }

  private static void pivoted(Call call, Operand array) {
    small(call, array);
    int[] rows = new int[array.rows()];
    Arrays.setAll(rows, i -> i);
    int n = order(array);
    for (int col = 0; col < n; col++) {
      // Only a swap that keeps both large elements inside a band.
      int other = Math.min(rows.length - 1, col + call.between(0, call.between(1, rows.length)));
      boolean fits = other >= n || array.region.contains(rows[col], other);
      if (fits && array.region.contains(rows[other], col)) {
        int row = rows[other];
        rows[other] = rows[col];
        rows[col] = row;
      }
      array.set(rows[col], col, sign(call) * call.uniform(2, 4));
    }
  }

  private static void indefinite(Call call, Operand array) {
    small(call, array);
    int[] order = shuffled(call, order(array));
    for (int k = 0; k < order.length; k++) {
      int i = order[k];
      int j = k + 1 < order.length && call.random.nextBoolean() ? order[k + 1] : i;
      if (j != i && (array.region.contains(i, j) || array.region.contains(j, i))) {
        k++;
      } else {
        j = i;
      }
      double value = sign(call) * call.uniform(2, 4);
      array.set(i, j, value);
      array.set(j, i, value);
    }
  }

  private static void complexPairs(Call call, Operand array) {
    dominant(call, array);
    addBlocks(call, array);
  }

  private static void schur(Call call, Operand array) {
    UPPER.fill(call, array);
    addBlocks(call, array);
  }

  private static void addBlocks(Call call, Operand array) {
    for (int i = 0; i + 1 < order(array); i++) {
      if (call.between(0, 2) == 0) {
        array.set(i + 1, i + 1, array.get(i, i));
        array.set(i, i + 1, call.uniform(1, 1.5));
        array.set(i + 1, i, -call.uniform(1, 1.5));
        i++;
      }
    }
  }

  private static Fill zeroBelow(Fill fill, int diagonals) {
    return (call, array) -> {
      fill.fill(call, array);
      array.region.forEach((i, j) -> array.set(i, j, i - j > diagonals ? 0 : array.get(i, j)));
    };
  }

  /** A product of three random reflections. */
  private static void orthogonal(Call call, Operand array) {
    int n = Math.max(array.rows(), array.cols());
    Matrix q = Matrix.identity(n);
    for (int k = 0; k < 3; k++) {
      Matrix v = Matrix.of(n, 1, (i, j) -> sign(call) * call.uniform(0.1, 1));
      double square = v.transposed().times(v).get(0, 0);
      q = q.minus(q.times(v).times(v.transposed()).times(2 / square));
    }
    array.set(q);
  }

  private static int sign(Call call) {
    return call.random.nextBoolean() ? 1 : -1;
  }
}
