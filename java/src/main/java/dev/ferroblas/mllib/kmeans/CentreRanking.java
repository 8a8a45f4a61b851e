package dev.ferroblas.mllib.kmeans;

import static dev.ferroblas.mllib.kmeans.CentreTable.DENSE_EXTRAS;
import static dev.ferroblas.mllib.kmeans.CentreTable.SPARSE_EXTRAS;
import static dev.ferroblas.mllib.kmeans.CentreTable.isDense;

import dev.ferroblas.mllib.rows.BatchSize;
import dev.ferroblas.mllib.rows.Entries;
import dev.ferroblas.routines.Blas;
import dev.ferroblas.routines.Ml;
import java.util.Arrays;
import org.apache.spark.mllib.clustering.VectorWithNorm;

/**
 * Ranks all the centres of a {@link CentreTable} by one product in single precision, and names the
 * nearest only if it wins by more than every error together: ours, and those of Spark's distances
 * and pruning. It holds one thread's buffers, for any table.
 *
 * <p>A centre c's score for a point x is 2xc - cc, plus an {@link ErrorBound} on itself. The
 * further terms are extra features, so the product gives the whole score.
 */
final class CentreRanking {
  private static final int MOST_BLOCK_ELEMENTS = 1 << 19;
  private static final int MOST_BLOCK_ROWS = 256;

  private float[] points = {};
  private float[] scores = {};
  private int[] indices = {};
  private final int[] starts = new int[2];
  private double[] squares = {};
  private int[] winners = {};
  private float[] top = {};

  static int blockRows(VectorWithNorm[] centres) {
    long width = centres[0].vector().size() + (long) DENSE_EXTRAS;
    long widest = Math.max(centres.length, width);
    int onCpu = BatchSize.within(MOST_BLOCK_ROWS, MOST_BLOCK_ELEMENTS, widest);
    return BatchSize.forProduct(onCpu, centres.length, (int) width, widest, Integer.MAX_VALUE);
  }

  /** What each row of a block holds on the heap: itself, its copy and its scores. */
  static long bytesOfRow(CentreTable table) {
    return (long) (Double.BYTES + Float.BYTES) * table.features + (long) Float.BYTES * table.count;
  }

  /** The nearest centre's index, or -1 if it is not certain. */
  int nearest(CentreTable table, VectorWithNorm point) {
    reserve(table, 1, point.vector().numActives() + SPARSE_EXTRAS);
    if (!isDense(point)) {
      return nearestToSparse(table, point);
    }
    if (!load(table, point, 0)) {
      return -1;
    }
    Blas.sgemv(
        "N",
        table.count,
        table.features + DENSE_EXTRAS,
        1,
        table.elements,
        0,
        table.count,
        points,
        0,
        1,
        0,
        scores,
        0,
        1);
    Ml.stoptwo(table.count, 1, scores, 0, winners, 0, top, 0);
    return verdict(table, point, 0, Math.sqrt(squares[0]));
  }

  /** The same for each dense point of a block; -1 for the others. */
  void nearest(CentreTable table, VectorWithNorm[] block, int rows, int[] nearest) {
    int width = table.features + DENSE_EXTRAS;
    reserve(table, rows, width);
    int loaded = 0;
    for (int row = 0; row < rows; row++) {
      nearest[row] = isDense(block[row]) && load(table, block[row], loaded) ? loaded++ : -1;
    }
    Blas.sgemm(
        "N",
        "N",
        table.count,
        loaded,
        width,
        1,
        table.elements,
        0,
        table.count,
        points,
        0,
        width,
        0,
        scores,
        0,
        table.count);
    Ml.stoptwo(table.count, loaded, scores, 0, winners, 0, top, 0);
    for (int row = 0; row < rows; row++) {
      int column = nearest[row];
      nearest[row] =
          column < 0 ? -1 : verdict(table, block[row], column, Math.sqrt(squares[column]));
    }
  }

  private int nearestToSparse(CentreTable table, VectorWithNorm point) {
    Entries entries = Entries.of(point.vector());
    if (!table.suits(point) || !entries.isWellFormed()) {
      return -1;
    }
    int stored = entries.values.length;
    if (indices.length < stored + SPARSE_EXTRAS) {
      indices = new int[points.length];
    }
    double factor = table.unit(point) * table.scale;
    double square = 0;
    double alongMean = 0;
    for (int entry = 0; entry < stored; entry++) {
      double value = entries.values[entry] * factor;
      indices[entry] = entries.indices[entry];
      points[entry] = (float) value;
      square += value * value;
      alongMean += value * table.mean[entries.indices[entry]];
    }
    squares[0] = square - 2 * table.scale * alongMean + table.meanLength * table.meanLength;
    double length = Math.sqrt(square) + table.meanLength;
    if (!addExtras(stored, stored, length)) {
      return -1;
    }
    points[stored + DENSE_EXTRAS] = 1;
    for (int extra = 0; extra < SPARSE_EXTRAS; extra++) {
      indices[stored + extra] = table.features + extra;
    }
    starts[1] = stored + SPARSE_EXTRAS;
    Arrays.fill(scores, 0, table.count, 0);
    Ml.sgather(
        table.count,
        1,
        table.features + SPARSE_EXTRAS,
        starts,
        0,
        indices,
        0,
        points,
        0,
        table.elements,
        0,
        scores,
        0);
    Ml.stoptwo(table.count, 1, scores, 0, winners, 0, top, 0);
    return verdict(table, point, 0, length);
  }

  /** Puts a dense point into that column of {@link #points}, unless it cannot be ranked safely. */
  private boolean load(CentreTable table, VectorWithNorm point, int column) {
    if (!table.suits(point)) {
      return false;
    }
    double[] values = point.vector().toArray();
    double[] mean = table.mean;
    double scale = table.scale;
    double unit = table.unit(point);
    int first = column * (table.features + DENSE_EXTRAS);
    for (int i = 0; i < mean.length; i++) {
      points[first + i] = (float) ((values[i] * unit - mean[i]) * scale);
    }
    squares[column] = Blas.sdot(table.features, points, first, 1, points, first, 1);
    return addExtras(first + table.features, table.features, Math.sqrt(squares[column]));
  }

  private boolean addExtras(int at, int terms, double length) {
    points[at] = 1;
    points[at + 1] = (float) ErrorBound.ofScore(terms);
    points[at + 2] = (float) (ErrorBound.ofScore(terms) * length);
    return length < Math.sqrt(Float.MAX_VALUE);
  }

  private int verdict(CentreTable table, VectorWithNorm point, int column, double length) {
    int best = winners[column];
    float runnerUp = top[2 * column + 1];
    return ErrorBound.isCertain(
            table, point, squares[column], length, best, top[2 * column], runnerUp)
        ? best
        : -1;
  }

  private void reserve(CentreTable table, int rows, int width) {
    if (points.length < rows * width) {
      points = new float[rows * width];
    }
    if (scores.length < rows * table.count) {
      scores = new float[rows * table.count];
    }
    if (winners.length < rows) {
      squares = new double[rows];
      winners = new int[rows];
      top = new float[2 * rows];
    }
  }
}
