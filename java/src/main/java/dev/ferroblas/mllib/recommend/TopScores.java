package dev.ferroblas.mllib.recommend;

import dev.ferroblas.mllib.rows.BatchSize;
import dev.ferroblas.mllib.rows.FloatProducts;
import dev.ferroblas.mllib.rows.HeapShare;
import java.util.Arrays;

/**
 * Finds the targets whose factors have the largest products with a source's. Equal factors get
 * equal scores, in whichever block they lie.
 */
final class TopScores {
  private static final int MOST_ELEMENTS = 1 << 19;
  private static final int MOST_SOURCES = 128;

  private final HeapShare share = HeapShare.ofTask();
  private float[] sources;
  private float[] targets;
  private int firstSource;
  private int sourceCount;

  /** A column for each of those sources. */
  private float[] scores = {};

  private int column;

  /** Indices of targets, with the lowest score at the root. */
  private int[] heap = {};

  /**
   * Best first. Null if there is a tie or a NaN, since only Spark's own code has its order then.
   */
  int[] best(float[] sources, int source, float[] targets, int targetCount, int wanted) {
    score(sources, source, targets, targetCount);
    // Keeps one score more than is asked for, to detect a tie for the last place.
    int size = wanted < targetCount ? wanted + 1 : targetCount;
    if (!select(targetCount, size)) {
      return null;
    }
    for (int last = size - 1; last > 0; last--) {
      int lowest = heap[0];
      sink(heap[last], 0, last);
      heap[last] = lowest;
      if (!(of(heap[0]) > of(lowest))) {
        return null;
      }
    }
    return Arrays.copyOf(heap, Math.min(wanted, size));
  }

  /** For the source that {@link #best} was last given. */
  float of(int target) {
    return scores[column + target];
  }

  /** All the scores of that source. */
  void copyTo(float[] target, int targetCount) {
    System.arraycopy(scores, column, target, 0, targetCount);
  }

  private void score(float[] sources, int source, float[] targets, int targetCount) {
    boolean isScored = source >= firstSource && source < firstSource + sourceCount;
    if (sources != this.sources || targets != this.targets || !isScored) {
      int rank = targets.length / targetCount;
      this.sources = sources;
      this.targets = targets;
      firstSource = source;
      int onCpu = BatchSize.within(MOST_SOURCES, MOST_ELEMENTS, targetCount);
      int left = sources.length / rank - source;
      sourceCount = BatchSize.forProduct(onCpu, targetCount, rank, targetCount, left);
      BatchSize.keepOnDevice(targets);
      if (scores.length < sourceCount * targetCount) {
        // Spark's own code has the scores of one source.
        sourceCount = Math.max(1, share.rows(sourceCount, (long) Float.BYTES * targetCount, 0));
        int length = sourceCount * targetCount;
        scores = scores.length == length ? scores : new float[length];
      }
      FloatProducts.multiply(
          "T",
          "N",
          targetCount,
          sourceCount,
          rank,
          1,
          targets,
          0,
          rank,
          sources,
          source * rank,
          rank,
          0,
          scores,
          0,
          targetCount);
    }
    column = (source - firstSource) * targetCount;
  }

  /** Fills the heap with that many of the best. False on meeting a NaN. */
  private boolean select(int targetCount, int size) {
    if (heap.length < size) {
      heap = new int[size];
    }
    for (int target = size - 1; target >= 0; target--) {
      if (Float.isNaN(of(target))) {
        return false;
      }
      sink(target, target, size);
    }
    for (int target = nextAbove(size, targetCount); target < targetCount; ) {
      if (Float.isNaN(of(target))) {
        return false;
      }
      sink(target, 0, size);
      target = nextAbove(target + 1, targetCount);
    }
    return true;
  }

  /** The first target from there that beats the root, or is NaN. */
  private int nextAbove(int from, int targetCount) {
    float lowest = of(heap[0]);
    int at = column + from;
    while (at < column + targetCount && scores[at] <= lowest) {
      at++;
    }
    return at - column;
  }

  private void sink(int target, int place, int size) {
    for (int child = 2 * place + 1; child < size; child = 2 * place + 1) {
      child += child + 1 < size && of(heap[child + 1]) < of(heap[child]) ? 1 : 0;
      if (of(heap[child]) >= of(target)) {
        break;
      }
      heap[place] = heap[child];
      place = child;
    }
    heap[place] = target;
  }
}
