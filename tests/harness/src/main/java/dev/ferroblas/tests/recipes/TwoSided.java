package dev.ferroblas.tests.recipes;

import dev.ferroblas.tests.calls.Matrix;

/**
 * A matrix between the factors that a routine updates as it rotates it: {@code left middle right},
 * and the columns {@code carried} that follow its rows. A factor that is not kept has no elements.
 */
final class TwoSided {
  private final Matrix left;
  private final Matrix middle;
  private final Matrix right;
  private final Matrix carried;

  TwoSided(Matrix left, Matrix middle, Matrix right, Matrix carried) {
    this.left = left.leading(isAbsent(left) ? 0 : left.rows, middle.rows);
    this.middle = middle;
    this.right = right.leading(middle.cols, isAbsent(right) ? 0 : right.cols);
    this.carried = carried.leading(middle.rows, isAbsent(carried) ? 0 : carried.cols);
  }

  static boolean isAbsent(Matrix factor) {
    return factor.rows == 0 || factor.cols == 0;
  }

  /** The largest change in the products that orthogonal transformations leave alone. */
  double distance(TwoSided other) {
    Matrix[] ours = invariants();
    Matrix[] theirs = other.invariants();
    double largest = Spectra.momentDistance(Spectra.gram(middle), Spectra.gram(other.middle));
    for (int i = 0; i < ours.length; i++) {
      largest = Math.max(largest, ours[i].distance(theirs[i]));
    }
    return largest;
  }

  private Matrix[] invariants() {
    return new Matrix[] {
      left.times(middle).times(right),
      Spectra.gram(left.times(middle)),
      Spectra.gram(middle.times(right).transposed()),
      left.times(carried),
      Spectra.gram(carried.transposed().times(middle)),
    };
  }
}
