package dev.ferroblas.tests.differential;

import dev.ferroblas.tests.calls.Matrix;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;

/** Makes a random matrix of one size and structure into each kind of {@link Input}. */
final class Matrices {
  /** Which elements may be other than zero. */
  interface Pattern {
    boolean has(int row, int col);
  }

  private final Precision precision;
  private final Structure structure;
  private final int rows;
  private final int cols;
  private final Pattern stored;
  private final SplittableRandom random;

  /** Two places on the diagonal, which the inputs that single out rows or columns take. */
  private final int one;

  private final int other;

  Matrices(
      Precision precision,
      Structure structure,
      int rows,
      int cols,
      Pattern stored,
      SplittableRandom random) {
    this.precision = precision;
    this.structure = structure;
    this.rows = rows;
    this.cols = cols;
    this.stored = stored;
    this.random = random;
    int order = Math.min(rows, cols);
    int gaps = Math.max(1, order - 1);
    // Often the first, which is the only column that a factorization meets unchanged.
    one = random.nextInt(4) == 0 ? 0 : random.nextInt(gaps);
    // In a band only neighbours have much in common.
    boolean full = stored.has(0, cols - 1) && stored.has(rows - 1, 0);
    other = Math.min(order - 1, one + 1 + (full ? random.nextInt(gaps - one) : 0));
  }

  Matrix of(Input input) {
    Matrix a = plain(input == Input.REPEATED_FEATURE ? Structure.DEFINITE : structure);
    double tiny = precision.leastNormal / 16;
    switch (input) {
      case GRADED_ROWS:
        return scaled(a, grades(rows), j -> 1);
      case GRADED_COLUMNS:
        return scaled(a, i -> 1, grades(cols));
      case GRADED_BOTH:
        IntToDoubleFunction grades = grades(Math.max(rows, cols));
        return scaled(a, grades, grades);
      case LARGE_FIRST:
        return withColumnScaled(a, 0, precision.largeScale);
      case LARGE_MIDDLE:
        return withColumnScaled(a, cols / 2, precision.largeScale);
      case LARGE_LAST:
        return withColumnScaled(a, cols - 1, precision.largeScale);
      case EQUAL_ROWS:
        return repeated(a, true, false);
      case EQUAL_COLUMNS:
        return repeated(a, false, true);
      case REPEATED_FEATURE:
        return repeated(a, true, true);
      case COLUMNS_OF_ONES:
        return repeated(matrix((i, j) -> j == one ? 1 : a.get(i, j)), false, true);
      case ZERO_COLUMN:
        return withColumnScaled(a, other, 0);
      case SUBNORMAL_COLUMN:
        double factor = tiny / a.largest();
        return withColumnScaled(a, one, structure.isSymmetric() ? Math.sqrt(factor) : factor);
      case SUBNORMAL_ROW:
        double shrink = tiny / a.largest();
        return scaled(a, i -> i == one ? shrink : 1, j -> 1);
      case SUBNORMAL_DIAGONAL:
        return matrix((i, j) -> i != one && j != one ? a.get(i, j) : i == j ? tiny : 0);
      case ALL_SUBNORMAL:
        return a.times(tiny / a.largest());
      case ALL_HUGE:
        return a.times(1 / a.largest()).times(precision.largest / (8.0 * (rows + cols)));
      case HUGE_DIAGONAL:
        return withDiagonalElement(a, precision.largest / 3);
      case NAN_DIAGONAL:
        return withDiagonalElement(a, Double.NaN);
      default:
        return a;
    }
  }

  /** Well conditioned, so that what makes an input hard is its kind alone. */
  private Matrix plain(Structure wanted) {
    Matrix noise = Matrix.of(rows, cols, (i, j) -> random.nextDouble(-1, 1));
    // Beyond the noise's spectral radius, which is about 1.15 times the root of the order.
    boolean shifted = wanted == Structure.DEFINITE || structure == Structure.TRIANGULAR;
    double shift = shifted ? 1 + 1.5 * Math.sqrt(cols) : 0;
    boolean mirrored = wanted.isSymmetric();
    return matrix(
        (i, j) ->
            (mirrored ? noise.get(Math.max(i, j), Math.min(i, j)) : noise.get(i, j))
                + (i == j ? shift : 0));
  }

  /** Scales that rise or fall evenly. */
  private IntToDoubleFunction grades(int count) {
    double range = random.nextBoolean() ? precision.largeScale : 1 / precision.largeScale;
    double[] scales = new double[count];
    for (int i = 0; i < count; i++) {
      scales[i] = Math.pow(range, 2.0 * i / count - 1);
    }
    return i -> scales[i];
  }

  private Matrix scaled(Matrix a, IntToDoubleFunction row, IntToDoubleFunction column) {
    // Adding zero clears the sign of a zero, which would choose a reflector's sign.
    return matrix((i, j) -> 0.0 + a.get(i, j) * (row.applyAsDouble(i) * column.applyAsDouble(j)));
  }

  private Matrix withColumnScaled(Matrix a, int column, double factor) {
    IntToDoubleFunction scale = j -> j == column ? factor : 1;
    return scaled(a, structure.isSymmetric() ? scale : i -> 1, scale);
  }

  private Matrix withDiagonalElement(Matrix a, double value) {
    return matrix((i, j) -> i == one && j == one ? value : a.get(i, j));
  }

  /** Makes two rows or columns equal, with zeros where only one of them is stored. */
  private Matrix repeated(Matrix a, boolean row, boolean column) {
    return matrix(
        (i, j) -> {
          int twinRow = row ? twin(i) : i;
          int twinColumn = column ? twin(j) : j;
          boolean shared = stored.has(twinRow, j) && stored.has(i, twinColumn);
          return shared ? a.get(Math.min(i, twinRow), Math.min(j, twinColumn)) : 0;
        });
  }

  private int twin(int index) {
    return index == one ? other : index == other ? one : index;
  }

  private Matrix matrix(Matrix.Entries entries) {
    return Matrix.of(rows, cols, (i, j) -> stored.has(i, j) ? entries.at(i, j) : 0);
  }
}
