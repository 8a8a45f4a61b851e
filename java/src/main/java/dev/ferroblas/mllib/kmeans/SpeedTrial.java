package dev.ferroblas.mllib.kmeans;

/**
 * Chooses between Spark's way and ours, where both give the same answer, by timing each. Rows are
 * handed out in turns, to any number of tasks. Times are in nanoseconds.
 *
 * <p>Our way has a cost of setting up, and gets no turn until it would have repaid that several
 * times over. After that the slower way gets a short turn now and then, in case the data or the
 * compiler has changed things, but only with a small share of the time.
 */
final class SpeedTrial {
  /** If the rows end just after the setting up, that has cost this fraction of the whole. */
  private static final int REPAID_TIMES = 8;

  /**
   * The time spent, over what trials may lose of it. It doubles with each trial that changes
   * nothing.
   */
  private static final int LEAST_PATIENCE = 16;

  private static final int MOST_PATIENCE = 256;

  /** A pause, or a first run of cold code, makes one timing far too long. None is too short. */
  private static final double MOST_RISE = 1.5;

  /** Long enough for a turn's lock and clocks not to count. */
  private static final double TURN_TIME = 200_000;

  private static final int LEAST_ROWS = 4;
  private static final int MOST_ROWS = 1024;

  /** The rows that one task is to take one way. */
  static final class Turn {
    final boolean isOurs;
    final int rows;

    Turn(boolean isOurs, int rows) {
      this.isOurs = isOurs;
      this.rows = rows;
    }
  }

  /** The time of a row. Spark's is infinite until it is measured. */
  private double sparks = Double.POSITIVE_INFINITY;

  private double ours;

  /** What our way must yet be seen to save before it is set up. */
  private double unpaid;

  /** What trials may lose. */
  private double credit;

  private int patience = LEAST_PATIENCE;

  /** From a hopeful estimate of a row's time our way, and an estimate of the setting up. */
  SpeedTrial(double ours, double settingUp) {
    this.ours = ours;
    unpaid = REPAID_TIMES * settingUp;
  }

  /** The next turn, given how many rows our way takes at once. */
  synchronized Turn next(int oursAtOnce) {
    if (unpaid > 0) {
      return longTurn(false);
    }
    boolean oursLeads = ours < sparks;
    int rows = oursLeads ? LEAST_ROWS : Math.max(LEAST_ROWS, oursAtOnce);
    double loss = rows * Math.abs(ours - sparks);
    if (credit < loss) {
      return longTurn(oursLeads);
    }
    credit = 0;
    patience = Math.min(2 * patience, MOST_PATIENCE);
    return new Turn(!oursLeads, rows);
  }

  /** Takes note of a turn, or of as much of it as had rows. */
  synchronized void record(boolean wasOurs, int rows, double timeOfEach) {
    boolean oursLed = ours < sparks;
    if (wasOurs) {
      ours = Math.min(Math.max(timeOfEach, 1), MOST_RISE * ours);
    } else {
      sparks = Math.min(Math.max(timeOfEach, 1), MOST_RISE * sparks);
      unpaid -= rows * Math.max(0, sparks - ours);
    }
    patience = oursLed == ours < sparks ? patience : LEAST_PATIENCE;
    credit += rows * Math.min(ours, sparks) / patience;
  }

  private Turn longTurn(boolean isOurs) {
    double rows = TURN_TIME / (isOurs ? ours : sparks);
    return new Turn(isOurs, (int) Math.max(LEAST_ROWS, Math.min(rows, MOST_ROWS)));
  }
}
