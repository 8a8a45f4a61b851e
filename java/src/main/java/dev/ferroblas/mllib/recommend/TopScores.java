package dev.ferroblas.mllib.recommend;

import dev.ferroblas.mllib.rows.BatchSize;
import dev.ferroblas.mllib.rows.DoubleProducts;
import dev.ferroblas.mllib.rows.FloatProducts;
import dev.ferroblas.mllib.rows.HeapShare;
import dev.ferroblas.mllib.rows.TopIndices;
import java.lang.reflect.Array;

/**
 * Finds the targets whose factors have the largest products with a source's. Equal factors get
 * equal scores, in whichever block they lie. Factors are arrays of floats, or else of doubles.
 */
final class TopScores {
  private static final int MOST_BYTES = 2 << 20;
  private static final int MOST_SOURCES = 128;

  final TopIndices top = new TopIndices();
  final RunningBest running = new RunningBest();

  private final HeapShare share = HeapShare.ofTask();
  private Object sources;
  private Object targets;
  private int firstSource;
  private int sourceCount;

  /** A column for each of those sources. */
  private Object scores = new Object[0];

  private int column;

  /** As {@link TopIndices#best}. */
  int[] best(Object sources, int source, Object targets, int targetCount, int wanted) {
    boolean isScored = source >= firstSource && source < firstSource + sourceCount;
    if (sources != this.sources || targets != this.targets || !isScored) {
      this.sources = sources;
      this.targets = targets;
      firstSource = source;
      score(targetCount, Array.getLength(targets) / targetCount);
    }
    column = (source - firstSource) * targetCount;
    return top.best(scores, column, targetCount, wanted);
  }

  /** All the scores of the source that {@link #best} was last given. */
  void copyTo(Object target, int targetCount) {
    System.arraycopy(scores, column, target, 0, targetCount);
  }

  private void score(int targetCount, int rank) {
    boolean isSingle = targets instanceof float[];
    long bytesOfSource = (long) (isSingle ? Float.BYTES : Double.BYTES) * targetCount;
    int left = Array.getLength(sources) / rank - firstSource;
    int onCpu = BatchSize.within(Math.min(MOST_SOURCES, left), MOST_BYTES, bytesOfSource);
    sourceCount =
        isSingle ? BatchSize.forProduct(onCpu, targetCount, rank, targetCount, left) : onCpu;
    if (scores.getClass() != targets.getClass()
        || Array.getLength(scores) < sourceCount * targetCount) {
      // Spark's own code has the scores of one source.
      sourceCount = Math.max(1, share.rows(sourceCount, bytesOfSource, 0));
      if (scores.getClass() != targets.getClass()
          || Array.getLength(scores) != sourceCount * targetCount) {
        scores =
            Array.newInstance(targets.getClass().getComponentType(), sourceCount * targetCount);
      }
    }
    int m = targetCount;
    int first = firstSource * rank;
    if (isSingle) {
      BatchSize.keepOnDevice((float[]) targets);
      FloatProducts.multiply(
          "T",
          "N",
          m,
          sourceCount,
          rank,
          1,
          (float[]) targets,
          0,
          rank,
          (float[]) sources,
          first,
          rank,
          0,
          (float[]) scores,
          0,
          m);
    } else {
      DoubleProducts.multiply(
          "T",
          "N",
          m,
          sourceCount,
          rank,
          1,
          (double[]) targets,
          0,
          rank,
          (double[]) sources,
          first,
          rank,
          0,
          (double[]) scores,
          0,
          m);
    }
  }
}
