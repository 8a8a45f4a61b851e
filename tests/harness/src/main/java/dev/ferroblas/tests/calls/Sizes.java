package dev.ferroblas.tests.calls;

/** The range from which a sample draws its sizes. */
public enum Sizes {
  TINY(0, 4),
  SMALL(1, 7),

  /**
   * Several SIMD vectors with a remainder, and past the order 25 at which divide and conquer
   * starts.
   */
  MEDIUM(8, 45),

  /** Past the order 128 at which LAPACK turns to blocked code. */
  LARGE(130, 140);

  final int least;
  final int most;

  Sizes(int least, int most) {
    this.least = least;
    this.most = most;
  }
}
