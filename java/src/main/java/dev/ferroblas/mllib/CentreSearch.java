package dev.ferroblas.mllib;

import java.util.Iterator;
import org.apache.spark.mllib.clustering.DistanceMeasure;
import org.apache.spark.mllib.clustering.EuclideanDistanceMeasure;
import org.apache.spark.mllib.clustering.VectorWithNorm;
import scala.Tuple2;

/** One task's searches for the nearest centre: decides when a {@link CentreRanking} pays. */
final class CentreSearch {
  /** With fewer centres, Spark measures hardly more distances than we must. */
  private static final int LEAST_CENTRES = 6;

  /** The least multiplications for which ranking a single row repays the calls. */
  private static final int LEAST_WORK = 400;

  /** Building a ranking takes about as long as Spark's search for this many dense rows. */
  private static final int BUILT_AFTER_ROWS = 4;

  /** Spark's pruning of cosine distances is unreliable between nearly opposite centres. */
  private static final double LARGEST_COSINE_STATISTIC = 0.9;

  private static final RowCounts USES = new RowCounts("kmeans");

  private DistanceMeasure measure;
  private VectorWithNorm[] centres;
  private long elementsUntilBuilt;
  private CentreRanking ranking;

  /** Spark prunes its search, and on some data that beats ranking rows one by one. */
  private final SpeedTrial trial = new SpeedTrial();

  private double[] checkedStatistics;
  private boolean prunesSoundly;

  private VectorWithNorm rankedPoint;
  private int rankedNearest;

  /** The nearest centre and the cost, or null if Spark's own code must find them. */
  Tuple2<Object, Object> find(
      DistanceMeasure measure,
      VectorWithNorm[] centres,
      double[] statistics,
      VectorWithNorm point) {
    if (centres.length < LEAST_CENTRES) {
      return null;
    }
    turnTo(measure, centres);
    int nearest = point == rankedPoint ? rankedNearest : rankAlone(point);
    if (nearest < 0 || !prunesSoundly(statistics)) {
      return null;
    }
    USES.count();
    return new Tuple2<Object, Object>(nearest, measure.cost(centres[nearest], point));
  }

  /** The same points. Dense ones are ranked a block at a time, ready for {@link #find}. */
  Iterator<VectorWithNorm> readAhead(
      DistanceMeasure measure,
      VectorWithNorm[] centres,
      scala.collection.Iterator<VectorWithNorm> points) {
    int capacity = CentreRanking.blockRows(centres);
    return new Iterator<VectorWithNorm>() {
      private final VectorWithNorm[] block = new VectorWithNorm[capacity];
      private final int[] nearest = new int[capacity];
      private int count;
      private int next;
      private boolean isRanked;

      @Override
      public boolean hasNext() {
        return next < count || points.hasNext();
      }

      @Override
      public VectorWithNorm next() {
        if (next == count) {
          fill();
        }
        rankedPoint = isRanked && CentreRanking.isDense(block[next]) ? block[next] : null;
        rankedNearest = nearest[next];
        return block[next++];
      }

      private void fill() {
        long elements = 0;
        next = 0;
        count = 0;
        do {
          block[count] = points.next();
          elements += CentreRanking.isDense(block[count]) ? block[count].vector().size() : 0;
        } while (++count < capacity && points.hasNext());
        turnTo(measure, centres);
        isRanked = centres.length >= LEAST_CENTRES && elements > 0 && hasRankingFor(elements);
        if (isRanked) {
          ranking.nearest(block, count, nearest);
        }
      }
    };
  }

  private int rankAlone(VectorWithNorm point) {
    int elements = point.vector().numActives();
    boolean pays = (elements + 4L) * centres.length >= LEAST_WORK;
    return pays && hasRankingFor(elements) && trial.isOurTurn() ? ranking.nearest(point) : -1;
  }

  /** Compares by identity, since no task changes an array of centres. */
  private void turnTo(DistanceMeasure measure, VectorWithNorm[] centres) {
    if (measure != this.measure || centres != this.centres) {
      this.measure = measure;
      this.centres = centres;
      elementsUntilBuilt = (long) BUILT_AFTER_ROWS * centres[0].vector().size() + 1;
      ranking = null;
      rankedPoint = null;
    }
  }

  private boolean hasRankingFor(long elements) {
    if (elementsUntilBuilt > 0) {
      elementsUntilBuilt -= elements;
      ranking = elementsUntilBuilt > 0 ? null : CentreRanking.of(centres, isCosine());
    }
    return ranking != null;
  }

  private boolean prunesSoundly(double[] statistics) {
    if (statistics == null || !isCosine()) {
      return true;
    }
    if (statistics != checkedStatistics) {
      checkedStatistics = statistics;
      prunesSoundly = true;
      for (double statistic : statistics) {
        prunesSoundly &= statistic <= LARGEST_COSINE_STATISTIC;
      }
    }
    return prunesSoundly;
  }

  private boolean isCosine() {
    return !(measure instanceof EuclideanDistanceMeasure);
  }
}
