package dev.ferroblas.mllib;

import java.util.Arrays;
import org.apache.spark.mllib.clustering.VectorWithNorm;
import org.apache.spark.mllib.linalg.DenseVector;

/**
 * One task's searches for the nearest centre. Spark prunes its search, and on some data that is
 * faster than ours. Both give the same answer, so we time each for a few rows now and then.
 */
final class CentreSearch {
  private static final int TRIAL_ROWS = 16;
  private static final int FIRST_PERIOD = 256;
  private static final int LONGEST_PERIOD = 4096;

  private VectorWithNorm[] known = {};
  private CentreScreen screen;

  private int row;
  private int period = FIRST_PERIOD;
  private long trialBegan;
  private long sparksNanos;
  private boolean screens = true;

  /** The index of the nearest centre, or -1 if Spark's own code must find it. */
  int nearest(VectorWithNorm[] centres, VectorWithNorm point) {
    if (!(point.vector() instanceof DenseVector) || !takesThisRow()) {
      return -1;
    }
    if (!isKnown(centres)) {
      known = Arrays.copyOf(centres, centres.length);
      screen = CentreScreen.of(centres);
    }
    return screen == null
        ? -1
        : screen.nearest(((DenseVector) point.vector()).values(), point.norm());
  }

  /** Spark puts new centres into the array that held the old. */
  private boolean isKnown(VectorWithNorm[] centres) {
    if (known.length != centres.length) {
      return false;
    }
    for (int i = 0; i < centres.length; i++) {
      if (known[i] != centres[i]) {
        return false;
      }
    }
    return true;
  }

  /** Each period ends with a trial of Spark's way, and then one of ours. */
  private boolean takesThisRow() {
    int left = period - row++;
    if (left == 2 * TRIAL_ROWS) {
      trialBegan = System.nanoTime();
    } else if (left == TRIAL_ROWS) {
      sparksNanos = System.nanoTime() - trialBegan;
      trialBegan += sparksNanos;
    } else if (left == 0) {
      screens = System.nanoTime() - trialBegan <= sparksNanos;
      row = 0;
      period = Math.min(2 * period, LONGEST_PERIOD);
    }
    return left > 2 * TRIAL_ROWS ? screens : left <= TRIAL_ROWS;
  }
}
