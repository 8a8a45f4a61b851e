package dev.ferroblas.mllib.mixture;

import dev.ferroblas.mllib.rows.BatchSize;
import dev.ferroblas.routines.Lapack;
import dev.ferroblas.routines.Ml;
import java.util.Arrays;
import org.apache.spark.ml.linalg.DenseMatrix;
import org.netlib.util.intW;

/**
 * A Gaussian's map from x to W x - c, rotated so that W is triangular. That keeps the norm, and
 * halves the work.
 */
final class Whitening {
  private static final int WORK_OF_COLUMN = 32;

  private final int features;
  private final int lead;

  /** The R of the QR factorisation of W with c beside it. */
  private final double[] factor;

  Whitening(DenseMatrix matrix, double[] centre) {
    features = centre.length;
    lead = leadOf(features);
    factor = new double[lead * (features + 1)];
    double[] columns = matrix.toDenseColMajor().values();
    for (int column = 0; column < features; column++) {
      System.arraycopy(columns, column * features, factor, column * lead, features);
    }
    System.arraycopy(centre, 0, factor, features * lead, features);
    double[] work = new double[WORK_OF_COLUMN * (features + 1)];
    Lapack.dgeqrf(
        features,
        features + 1,
        factor,
        0,
        lead,
        new double[features],
        0,
        work,
        0,
        work.length,
        new intW(0));
    for (int column = 0; column < features; column++) {
      Arrays.fill(factor, column * lead + column + 1, column * lead + features, 0);
    }
  }

  static long bytes(int features) {
    return (long) Double.BYTES * leadOf(features) * (features + 1);
  }

  /** Of rows that lie one after another. */
  void squaredDistances(double[] rows, int count, double[] squares, int offset) {
    int atOnce = BatchSize.pinned(count, (long) features * features);
    for (int first = 0; first < count; first += atOnce) {
      Ml.dmahalanobis(
          features,
          Math.min(atOnce, count - first),
          factor,
          0,
          lead,
          rows,
          first * features,
          squares,
          offset + first);
    }
  }

  /**
   * An odd number of cache lines, so that a row of the factor spreads over all the cache's sets.
   */
  private static int leadOf(int features) {
    return 8 * ((features + 7) / 8 | 1);
  }
}
