package dev.ferroblas.mllib;

/**
 * Chooses between Spark's way and ours, where both give the same answer, by timing each on a few
 * rows now and then. A choice that holds is tested ever less often.
 */
final class SpeedTrial {
  private static final int TRIAL_ROWS = 16;
  private static final int FIRST_PERIOD = 256;

  /**
   * Spark's way can be fifty times as slow as ours, so it is tried seldom, and once chosen is soon
   * tested again.
   */
  private static final int LONGEST_PERIOD_OURS = 1 << 15;

  private static final int LONGEST_PERIOD_SPARKS = 1 << 11;

  private int row;
  private int period = 8 * FIRST_PERIOD;
  private long trialBegan;
  private long sparksNanos;
  private boolean oursWon = true;

  /** Called once for each row. Each period ends with a trial of Spark's way, and then of ours. */
  boolean isOurTurn() {
    int left = period - row++;
    if (left == 2 * TRIAL_ROWS) {
      trialBegan = System.nanoTime();
    } else if (left == TRIAL_ROWS) {
      sparksNanos = System.nanoTime() - trialBegan;
      trialBegan += sparksNanos;
    } else if (left == 0) {
      boolean oursWins = System.nanoTime() - trialBegan <= sparksNanos;
      int longest = oursWins ? LONGEST_PERIOD_OURS : LONGEST_PERIOD_SPARKS;
      period = oursWins == oursWon ? Math.min(2 * period, longest) : FIRST_PERIOD;
      oursWon = oursWins;
      row = 0;
    }
    return left > 2 * TRIAL_ROWS ? oursWon : left <= TRIAL_ROWS;
  }
}
