package dev.ferroblas.tests.calls;

/** Judges one output against F2J's; {@link Comparisons} has the usual ways. */
public interface Comparison {
  /** A vector is one column and a scalar is 1x1. The tolerance is 0 for all but reals. */
  boolean agree(Matrix expected, Matrix actual, double tolerance);

  /** The same with a tolerance this many times as large. */
  default Comparison looser(double factor) {
    return (expected, actual, tolerance) -> agree(expected, actual, factor * tolerance);
  }
}
