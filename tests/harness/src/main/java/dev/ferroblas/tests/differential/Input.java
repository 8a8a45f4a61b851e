package dev.ferroblas.tests.differential;

import dev.ferroblas.tests.spec.Routine;

/** The kinds of matrix. In a symmetric one, what happens to a column happens to its row too. */
enum Input {
  PLAIN,
  GRADED_ROWS,
  GRADED_COLUMNS,
  GRADED_BOTH,

  /** One feature on a large scale, as a timestamp among measurements. */
  LARGE_FIRST,
  LARGE_MIDDLE,
  LARGE_LAST,
  EQUAL_ROWS,
  EQUAL_COLUMNS,

  /** The products of features of which two are the same. */
  REPEATED_FEATURE,
  COLUMNS_OF_ONES,
  ZERO_COLUMN,
  SUBNORMAL_COLUMN,
  SUBNORMAL_ROW,

  /** An unknown that is apart from the others, with a subnormal coefficient. */
  SUBNORMAL_DIAGONAL,
  ALL_SUBNORMAL,

  /** As large as leaves every sum of elements finite. */
  ALL_HUGE,

  /** One element whose reciprocal is subnormal. */
  HUGE_DIAGONAL,

  NAN_DIAGONAL;

  /** Whether it is singular, but a factorization meets an exact zero only if rounding allows. */
  boolean isSingularByCancellation() {
    return compareTo(EQUAL_ROWS) >= 0 && compareTo(COLUMNS_OF_ONES) <= 0;
  }

  boolean isSingular() {
    return isSingularByCancellation() || this == ZERO_COLUMN;
  }

  /** False where only {@code info} means something: the rest is NaN, or rounding errors. */
  boolean hasAnswerFrom(Routine routine) {
    boolean factorizes = routine.info() != null && !routine.iterates;
    return this != NAN_DIAGONAL && !(isSingularByCancellation() && factorizes);
  }

  /** Whether it is among the few that a quick run affords everywhere. */
  boolean isEssentialTo(Driver driver) {
    boolean divides =
        driver.rightHandSides != null || driver.first(Precision.DOUBLE).info() != null;
    boolean hardToDivide =
        this == REPEATED_FEATURE || this == SUBNORMAL_COLUMN || this == SUBNORMAL_DIAGONAL;
    return this == GRADED_BOTH || this == ALL_HUGE || divides && hardToDivide;
  }

  boolean suits(Driver driver) {
    // The BLAS solve without looking for a zero on the diagonal.
    boolean unguarded =
        driver.rightHandSides != null && driver.routine(Precision.DOUBLE).info() == null;
    // LAPACK's bidiagonal QR iteration promises nothing of a value below the underflow threshold.
    if (driver.stem.equals("gesvd") && (this == SUBNORMAL_COLUMN || this == SUBNORMAL_DIAGONAL)) {
      return false;
    }
    // Nobody goes on with the factors of a singular matrix.
    if (isSingular() && (unguarded || driver.factorization != null)) {
      return false;
    }
    switch (this) {
      case GRADED_ROWS:
      case GRADED_COLUMNS:
      case EQUAL_ROWS:
      case EQUAL_COLUMNS:
      case COLUMNS_OF_ONES:
      case SUBNORMAL_ROW:
        return !driver.structure.isSymmetric();
      case NAN_DIAGONAL:
        return driver.propagatesNan();
      default:
        return true;
    }
  }
}
