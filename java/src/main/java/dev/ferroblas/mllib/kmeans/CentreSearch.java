package dev.ferroblas.mllib.kmeans;

import dev.ferroblas.mllib.patch.UseCount;
import dev.ferroblas.route.TestMode;
import org.apache.spark.mllib.clustering.DistanceMeasure;
import org.apache.spark.mllib.clustering.VectorWithNorm;
import scala.Tuple2;

/**
 * One task's searches among one array of centres. Spark prunes its search, and on some data that
 * beats a {@link CentreRanking}, so the rows are taken in turns as a {@link SpeedTrial} decides.
 * Every method is given the same centres, and none keeps them.
 */
final class CentreSearch {
  /** With fewer centres, Spark measures hardly more distances than we must. */
  private static final int LEAST_CENTRES = 6;

  /** Reading the clock for every row would slow the quickest searches. */
  private static final int TIMED_ROWS = 16;

  private static final UseCount USES = new UseCount(KMeansHooks.class);
  private static final Runnable FEW_CENTRES =
      USES.declining("there are fewer than " + LEAST_CENTRES + " centres");
  private static final Runnable LARGE_CENTRES =
      USES.declining("the centres have too many coordinates");
  private static final Runnable NO_GAIN =
      USES.declining("a task had too few rows, or Spark's search was faster on them");

  final SharedCentres shared;
  private final CentreRanking ranking;
  private SpeedTrial trial;
  private CentreTable table;
  private boolean isClosed;

  private boolean isOurTurn;
  private int turnRows;
  private int rowsDone;
  private long rowBegan;
  private long rowsNanos;
  private long blockNanos;

  private double[] soundStatistics;

  private VectorWithNorm rankedPoint;
  private int rankedNearest;

  CentreSearch(SharedCentres shared, CentreRanking ranking) {
    this.shared = shared;
    this.ranking = ranking;
  }

  static boolean suits(VectorWithNorm[] centres) {
    boolean suits = centres.length >= LEAST_CENTRES && CentreTable.isSmallEnough(centres);
    // Every initialisation begins with one centre, whatever k is.
    if (!suits && centres.length > 1) {
      (centres.length < LEAST_CENTRES ? FEW_CENTRES : LARGE_CENTRES).run();
    }
    return suits;
  }

  /**
   * The nearest centre and the cost, or null if Spark's own code must find them. Either way the
   * result must pass through {@link #finish}.
   */
  Tuple2<Object, Object> find(
      DistanceMeasure measure,
      VectorWithNorm[] centres,
      double[] statistics,
      VectorWithNorm point) {
    if (rowsDone >= turnRows) {
      beginTurn(centres, point, 1);
    }
    if (rowsDone < TIMED_ROWS) {
      rowBegan = System.nanoTime();
    }
    if (!isOurTurn || !prunesSoundly(statistics)) {
      return null;
    }
    int nearest = point == rankedPoint ? rankedNearest : rankAlone(centres.length, point);
    if (nearest < 0) {
      return null;
    }
    USES.count();
    return new Tuple2<Object, Object>(nearest, measure.cost(centres[nearest], point));
  }

  <T> T finish(T found) {
    if (rowsDone++ < TIMED_ROWS) {
      rowsNanos += System.nanoTime() - rowBegan;
    }
    return found;
  }

  /**
   * The table, if the next rows from this dense point on are to be ranked as a block; else null.
   */
  CentreTable beginBlock(VectorWithNorm[] centres, VectorWithNorm point, int rows) {
    if (rowsDone >= turnRows || isOurTurn) {
      beginTurn(centres, point, rows);
    }
    return isOurTurn ? table : null;
  }

  /** Ranks the block that was begun, which then makes up the turn. */
  void rank(VectorWithNorm[] block, int rows, int[] nearest) {
    long began = System.nanoTime();
    USES.enter(Long.MAX_VALUE);
    ranking.nearest(table, block, rows, nearest);
    USES.leave();
    blockNanos = System.nanoTime() - began;
    turnRows = rows;
  }

  /** Tells {@link #find} the ranking of a block's point. */
  void expect(VectorWithNorm point, int nearest) {
    rankedPoint = point;
    rankedNearest = nearest;
  }

  /**
   * Gives the table back, though a search that is under way on another thread may still read it.
   */
  synchronized void close() {
    endTurn();
    if (table == null) {
      NO_GAIN.run();
    } else if (!isClosed) {
      shared.release();
    }
    isClosed = true;
  }

  private int rankAlone(int centres, VectorWithNorm point) {
    USES.enter((long) centres * point.vector().numActives());
    int nearest = ranking.nearest(table, point);
    USES.leave();
    return nearest;
  }

  private synchronized void beginTurn(
      VectorWithNorm[] centres, VectorWithNorm point, int oursAtOnce) {
    endTurn();
    if (trial == null) {
      trial = shared.trial(centres, point, oursAtOnce > 1);
    }
    SpeedTrial.Turn turn = trial.next(oursAtOnce);
    boolean wantsOurs = turn.isOurs || TestMode.RANK;
    if (wantsOurs && table == null && !isClosed) {
      table = shared.acquire(centres);
    }
    isOurTurn = wantsOurs && table != null;
    turnRows = turn.rows;
  }

  private void endTurn() {
    if (rowsDone > 0) {
      double each =
          (double) rowsNanos / Math.min(rowsDone, TIMED_ROWS) + (double) blockNanos / turnRows;
      trial.record(isOurTurn, rowsDone, each);
    }
    isOurTurn = false;
    turnRows = 0;
    rowsDone = 0;
    rowsNanos = 0;
    blockNanos = 0;
  }

  private boolean prunesSoundly(double[] statistics) {
    if (statistics == null || !shared.isCosine || statistics == soundStatistics) {
      return true;
    }
    soundStatistics = shared.prunesSoundly(statistics) ? statistics : null;
    return soundStatistics != null;
  }
}
