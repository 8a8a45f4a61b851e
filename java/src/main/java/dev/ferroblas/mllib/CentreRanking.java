package dev.ferroblas.mllib;

import dev.ferroblas.routines.Blas;
import dev.ferroblas.routines.Own;
import java.util.Arrays;
import org.apache.spark.mllib.clustering.VectorWithNorm;
import org.apache.spark.mllib.linalg.DenseVector;

/**
 * Ranks all centres by one product in single precision, and names the nearest only if it wins by
 * more than every error together: ours, and those of Spark's distances and pruning.
 *
 * <p>Coordinates count from the centres' mean, so data far from the origin loses nothing, and are
 * scaled by a power of two, so that single precision neither overflows nor underflows. For cosine
 * distance, vectors are first brought to length one, where the two measures rank alike.
 *
 * <p>A centre c's score for a point x is 2xc - cc, plus a bound on its own error. The further terms
 * are extra features, so the product gives the whole score.
 */
final class CentreRanking {
  private static final int MOST_ELEMENTS = 1 << 23;
  private static final int MOST_BLOCK_ELEMENTS = 1 << 19;
  private static final int MOST_BLOCK_ROWS = 256;

  /** Beyond this scale, either way, Spark's own squares lose their accuracy. */
  private static final int EXTREME_EXPONENT = 400;

  /** The extra features: -cc, cc and |c|, and for a sparse x, which stays unshifted, -2 mean c. */
  private static final int DENSE_EXTRAS = 3;

  private static final int SPARSE_EXTRAS = 4;

  private final VectorWithNorm[] centres;
  private final boolean isCosine;
  private final int count;
  private final int features;
  private final double[] mean;
  private final double scale;
  private final double meanLength;
  private final double doubleError;

  /** A row for each centre, in column-major order. */
  private final float[] table;

  private final double[] lengths;
  private double longest;
  private boolean areAllDense = true;

  private float[] points = {};
  private float[] scores = {};
  private int[] indices = {};
  private final int[] starts = new int[2];
  private double[] squares = {};
  private int[] winners = {};
  private float[] top = {};

  private CentreRanking(VectorWithNorm[] centres, boolean isCosine, double[] mean, double scale) {
    this.centres = centres;
    this.isCosine = isCosine;
    this.mean = mean;
    this.scale = scale;
    count = centres.length;
    features = mean.length;
    meanLength = scale * Blas.dnrm2(features, mean, 0, 1);
    doubleError = 16.0 * (features + 8) * Math.ulp(1.0);
    table = new float[count * (features + SPARSE_EXTRAS)];
    lengths = new double[count];
    for (int j = 0; j < count; j++) {
      tabulate(j);
    }
    GpuBatches.keepOnDevice(table);
  }

  /** Null unless the centres are finite, of one size and not too many. */
  static CentreRanking of(VectorWithNorm[] centres, boolean isCosine) {
    int features = centres[0].vector().size();
    if (features == 0 || (features + (long) SPARSE_EXTRAS) * centres.length > MOST_ELEMENTS) {
      return null;
    }
    double[] mean = new double[features];
    for (VectorWithNorm centre : centres) {
      if (!suits(centre, features, isCosine) || !Entries.of(centre.vector()).isWellFormed()) {
        return null;
      }
      double[] values = centre.vector().toArray();
      // StreamingKMeans changes centres in place, and an older model keeps their old norms.
      double drift = Math.abs(Blas.dnrm2(features, values, 0, 1) - centre.norm());
      if (!(drift <= (features + 8) * Math.ulp(centre.norm()))) {
        return null;
      }
      Blas.daxpy(features, unit(centre, isCosine) / centres.length, values, 0, 1, mean, 0, 1);
    }
    double spread = 0;
    for (VectorWithNorm centre : centres) {
      double[] values = centre.vector().toArray();
      double unit = unit(centre, isCosine);
      for (int i = 0; i < features; i++) {
        spread = Math.max(spread, Math.abs(values[i] * unit - mean[i]));
      }
    }
    int exponent = Math.getExponent(spread);
    return Math.abs(exponent) > EXTREME_EXPONENT
        ? null
        : new CentreRanking(centres, isCosine, mean, Math.scalb(1.0, -exponent));
  }

  static int blockRows(VectorWithNorm[] centres) {
    long width = centres[0].vector().size() + (long) DENSE_EXTRAS;
    long widest = Math.max(centres.length, width);
    int onCpu = (int) Math.max(1, Math.min(MOST_BLOCK_ROWS, MOST_BLOCK_ELEMENTS / widest));
    int onGpu = GpuBatches.rows(widest);
    return onGpu > onCpu && GpuBatches.isWanted("sgemm", centres.length, onGpu, (int) width)
        ? onGpu
        : onCpu;
  }

  static boolean isDense(VectorWithNorm point) {
    return point.vector() instanceof DenseVector;
  }

  /** The nearest centre's index, or -1 if it is not certain. */
  int nearest(VectorWithNorm point) {
    reserve(1, point.vector().numActives() + SPARSE_EXTRAS);
    if (!isDense(point)) {
      return nearestToSparse(point);
    }
    if (!load(point, 0)) {
      return -1;
    }
    Blas.sgemv(
        "N", count, features + DENSE_EXTRAS, 1, table, 0, count, points, 0, 1, 0, scores, 0, 1);
    Own.stoptwo(count, 1, scores, 0, winners, 0, top, 0);
    return verdict(point, 0, Math.sqrt(squares[0]));
  }

  /** The same for each dense point of a block; -1 for the others. */
  void nearest(VectorWithNorm[] block, int rows, int[] nearest) {
    int width = features + DENSE_EXTRAS;
    reserve(rows, width);
    int loaded = 0;
    for (int row = 0; row < rows; row++) {
      nearest[row] = isDense(block[row]) && load(block[row], loaded) ? loaded++ : -1;
    }
    Blas.sgemm(
        "N", "N", count, loaded, width, 1, table, 0, count, points, 0, width, 0, scores, 0, count);
    Own.stoptwo(count, loaded, scores, 0, winners, 0, top, 0);
    for (int row = 0; row < rows; row++) {
      int column = nearest[row];
      nearest[row] = column < 0 ? -1 : verdict(block[row], column, Math.sqrt(squares[column]));
    }
  }

  private int nearestToSparse(VectorWithNorm point) {
    Entries entries = Entries.of(point.vector());
    if (!suits(point, features, isCosine) || !entries.isWellFormed()) {
      return -1;
    }
    int stored = entries.values.length;
    if (indices.length < stored + SPARSE_EXTRAS) {
      indices = new int[points.length];
    }
    double factor = unit(point, isCosine) * scale;
    double square = 0;
    double alongMean = 0;
    for (int entry = 0; entry < stored; entry++) {
      double value = entries.values[entry] * factor;
      indices[entry] = entries.indices[entry];
      points[entry] = (float) value;
      square += value * value;
      alongMean += value * mean[entries.indices[entry]];
    }
    squares[0] = square - 2 * scale * alongMean + meanLength * meanLength;
    double length = Math.sqrt(square) + meanLength;
    if (!addExtras(stored, stored, length)) {
      return -1;
    }
    points[stored + DENSE_EXTRAS] = 1;
    for (int extra = 0; extra < SPARSE_EXTRAS; extra++) {
      indices[stored + extra] = features + extra;
    }
    starts[1] = stored + SPARSE_EXTRAS;
    Arrays.fill(scores, 0, count, 0);
    Own.sgather(
        count, 1, features + SPARSE_EXTRAS, starts, 0, indices, 0, points, 0, table, 0, scores, 0);
    Own.stoptwo(count, 1, scores, 0, winners, 0, top, 0);
    return verdict(point, 0, length);
  }

  /** Puts a dense point into that column of {@link #points}, unless it cannot be ranked safely. */
  private boolean load(VectorWithNorm point, int column) {
    if (!suits(point, features, isCosine)) {
      return false;
    }
    double[] values = point.vector().toArray();
    double unit = unit(point, isCosine);
    int first = column * (features + DENSE_EXTRAS);
    for (int i = 0; i < features; i++) {
      points[first + i] = (float) ((values[i] * unit - mean[i]) * scale);
    }
    squares[column] = Blas.sdot(features, points, first, 1, points, first, 1);
    return addExtras(first + features, features, Math.sqrt(squares[column]));
  }

  private boolean addExtras(int at, int terms, double length) {
    points[at] = 1;
    points[at + 1] = (float) singleError(terms);
    points[at + 2] = (float) (singleError(terms) * length);
    return length < Math.sqrt(Float.MAX_VALUE);
  }

  private int verdict(VectorWithNorm point, int column, double length) {
    int best = winners[column];
    double square = squares[column];
    double singleError = singleError(point.vector().numActives());
    double error = singleError * lengths[best] * (lengths[best] + length);
    // The part of the error bound that is the same for every centre: Spark's errors, and our
    // underflow.
    double slack =
        doubleError * (square + longest * longest) + features * (1 + length) * Float.MIN_NORMAL;
    if (isCosine || !areAllDense || !isDense(point)) {
      // In that case Spark works from norms and products, whose errors grow with the distance from
      // the origin.
      double reach = length + longest + 2 * meanLength;
      slack += 8 * doubleError * reach * reach;
    }
    double runnerUp = top[2 * column + 1];
    boolean wins = top[2 * column] - 2 * (error + slack) > runnerUp;
    double bound = (centres[best].norm() - point.norm()) * scale;
    boolean survivesPruning =
        isCosine || bound * bound < (1 - singleError) * square - runnerUp - slack;
    return wins && survivesPruning ? best : -1;
  }

  private void tabulate(int centre) {
    double[] values = centres[centre].vector().toArray();
    double unit = unit(centres[centre], isCosine);
    double square = 0;
    double alongMean = 0;
    for (int i = 0; i < features; i++) {
      double shifted = (values[i] * unit - mean[i]) * scale;
      table[i * count + centre] = (float) (2 * shifted);
      square += shifted * shifted;
      alongMean += shifted * mean[i];
    }
    lengths[centre] = Math.sqrt(square);
    longest = Math.max(longest, lengths[centre]);
    areAllDense &= isDense(centres[centre]);
    double[] extras = {-square, square, lengths[centre], -2 * scale * alongMean};
    for (int extra = 0; extra < SPARSE_EXTRAS; extra++) {
      table[(features + extra) * count + centre] = (float) extras[extra];
    }
  }

  private void reserve(int rows, int width) {
    if (points.length < rows * width) {
      points = new float[rows * width];
    }
    if (scores.length < rows * count) {
      scores = new float[rows * count];
      squares = new double[rows];
      winners = new int[rows];
      top = new float[2 * rows];
    }
  }

  /** What a score of that many terms can be off by, for each unit of the two lengths' product. */
  private static double singleError(int terms) {
    return 2.0 * (terms + 8) * Math.ulp(1f);
  }

  private static boolean suits(VectorWithNorm vector, int features, boolean isCosine) {
    boolean hasNorm =
        isCosine
            ? Math.abs(Math.getExponent(vector.norm())) <= EXTREME_EXPONENT
            : vector.norm() >= 0;
    return hasNorm && vector.vector().size() == features;
  }

  private static double unit(VectorWithNorm vector, boolean isCosine) {
    return isCosine ? 1 / vector.norm() : 1;
  }
}
