package dev.ferroblas.mllib.recommend;

import dev.ferroblas.mllib.rows.HeapShare;
import dev.ferroblas.mllib.rows.TopIndices;
import java.util.Arrays;

/**
 * The best scores that each source of a block has had in the blocks of targets so far. A target
 * that falls short of them all cannot be recommended, and need not reach Spark's aggregate.
 */
final class RunningBest {
  private final HeapShare share = HeapShare.ofTask();
  private Object query;
  private int[] sourceIds;

  /** For each source, in descending order. Null if the heap has no room. */
  private double[] scores;

  /**
   * Takes in a source's best targets of one block, and returns how many of them are in the running.
   *
   * @param query an object that is the same for all blocks of one query, and for no others
   */
  int admit(Object query, int[] sourceIds, int source, int wanted, int[] best, TopIndices top) {
    if (query != this.query || !Arrays.equals(sourceIds, this.sourceIds)) {
      long length = (long) sourceIds.length * wanted;
      boolean fits = length < Integer.MAX_VALUE / 2 && share.holds(Double.BYTES * length);
      scores = fits ? new double[(int) length] : null;
      if (fits) {
        Arrays.fill(scores, Double.NEGATIVE_INFINITY);
      }
    }
    this.query = query;
    this.sourceIds = sourceIds;
    if (scores == null) {
      return best.length;
    }
    int first = source * wanted;
    int admitted = 0;
    // One that ties with the last place is admitted, and the aggregate chooses.
    while (admitted < best.length
        && top.score(best[admitted]) >= scores[first + wanted - 1 - admitted]) {
      admitted++;
    }
    for (int fresh = admitted - 1, old = first + wanted - 1 - admitted; fresh >= 0; ) {
      boolean takesOld = old >= first && scores[old] < top.score(best[fresh]);
      int to = old + fresh + 1;
      scores[to] = takesOld ? scores[old--] : top.score(best[fresh--]);
    }
    return admitted;
  }
}
