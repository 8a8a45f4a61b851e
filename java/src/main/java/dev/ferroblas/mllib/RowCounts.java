package dev.ferroblas.mllib;

import dev.ferroblas.route.Routine;

/**
 * Counts in the statistics the rows that a replacement has taken. Their time is counted under the
 * BLAS routines.
 */
final class RowCounts {
  private final Routine routine;

  RowCounts(String replacement) {
    routine = new Routine("mllib-" + replacement, 0, false);
  }

  void count() {
    routine.countUse();
  }
}
