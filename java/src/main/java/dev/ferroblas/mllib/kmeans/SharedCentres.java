package dev.ferroblas.mllib.kmeans;

import dev.ferroblas.mllib.rows.HeapShare;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.spark.mllib.clustering.VectorWithNorm;

/**
 * What the tasks of one stage share about one array of centres, as they share its broadcast: its
 * table, and which way is faster. A program may change centres in place, so the next stage starts
 * afresh. It does not refer to the centres, which therefore live no longer for it.
 */
final class SharedCentres {
  /** Estimates in nanoseconds: of a table's element, and of the table beside them. */
  private static final double BUILDING_EACH = 4;

  private static final double BUILDING = 2000;

  /** Hopeful ones: of one multiplication, in a block or alone; of a row's element; of the row. */
  private static final double MULTIPLYING_IN_BLOCK = 0.02;

  private static final double MULTIPLYING_ALONE = 0.06;
  private static final double READING_EACH = 1;
  private static final double RANKING = 60;

  /** Spark's pruning of cosine distances is unreliable between nearly opposite centres. */
  private static final double LARGEST_COSINE_STATISTIC = 0.9;

  private static final int NO_STAGE = -1;
  private static final Map<VectorWithNorm[], SharedCentres> ALL = new WeakHashMap<>();

  final boolean isCosine;
  private final int stage;
  private final HeapShare share = new HeapShare();
  private SpeedTrial trial;

  /** While no task uses the table, it is outside the budget and the collector may take it. */
  private SoftReference<CentreTable> table = new SoftReference<>(null);

  private int users;
  private boolean isBuilding;
  private boolean canBeBuilt = true;

  private WeakReference<double[]> checkedStatistics = new WeakReference<>(null);
  private boolean prunesSoundly;

  private SharedCentres(int stage, boolean isCosine) {
    this.stage = stage;
    this.isCosine = isCosine;
  }

  static SharedCentres of(VectorWithNorm[] centres, int stage, boolean isCosine) {
    synchronized (ALL) {
      SharedCentres known = ALL.get(centres);
      if (known == null || known.stage != stage || known.isCosine != isCosine) {
        known = new SharedCentres(stage, isCosine);
        ALL.put(centres, known);
      }
      return known;
    }
  }

  /** For Euclidean searches outside any task. Their end is unknown, so they keep no share. */
  static SharedCentres unshared() {
    return new SharedCentres(NO_STAGE, false);
  }

  /** The first point to ask stands for them all in the estimates. */
  synchronized SpeedTrial trial(VectorWithNorm[] centres, VectorWithNorm point, boolean inBlocks) {
    if (trial == null) {
      int elements = point.vector().numActives() + CentreTable.SPARSE_EXTRAS;
      double multiplying = centres.length * (inBlocks ? MULTIPLYING_IN_BLOCK : MULTIPLYING_ALONE);
      trial =
          new SpeedTrial(
              RANKING + elements * (READING_EACH + multiplying),
              BUILDING + BUILDING_EACH * CentreTable.size(centres));
    }
    return trial;
  }

  /**
   * The table, to be given back by {@link #release}. Null if the centres do not suit one, the heap
   * has no room, or another task is building it: Spark's search then goes on meanwhile.
   */
  CentreTable acquire(VectorWithNorm[] centres) {
    CentreTable found;
    synchronized (this) {
      if (!canBeBuilt
          || isBuilding
          || users == 0 && !share.holds(Float.BYTES * CentreTable.size(centres))) {
        return null;
      }
      users++;
      found = table.get();
      isBuilding = found == null;
    }
    if (found == null) {
      try {
        found = CentreTable.of(centres, isCosine);
      } finally {
        finishBuilding(found);
      }
    }
    if (found == null || stage == NO_STAGE) {
      release();
    }
    return found;
  }

  synchronized void release() {
    if (--users == 0) {
      share.close();
    }
  }

  synchronized boolean prunesSoundly(double[] statistics) {
    if (statistics != checkedStatistics.get()) {
      checkedStatistics = new WeakReference<>(statistics);
      prunesSoundly = true;
      for (double statistic : statistics) {
        prunesSoundly &= statistic <= LARGEST_COSINE_STATISTIC;
      }
    }
    return prunesSoundly;
  }

  private synchronized void finishBuilding(CentreTable built) {
    table = new SoftReference<>(built);
    canBeBuilt = built != null;
    isBuilding = false;
  }
}
