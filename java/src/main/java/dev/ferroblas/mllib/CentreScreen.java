package dev.ferroblas.mllib;

import dev.ferroblas.routines.Blas;
import org.apache.spark.mllib.clustering.VectorWithNorm;
import org.apache.spark.mllib.linalg.DenseVector;

/**
 * Ranks all centres by one product in single precision, and names the nearest only if it wins by
 * more than every error together: ours, and those of Spark's distances and pruning.
 *
 * <p>Coordinates count from the centres' mean, so data far from the origin loses nothing, and are
 * scaled by a power of two, so that single precision neither overflows nor underflows.
 */
final class CentreScreen {
  private static final int MOST_ELEMENTS = 1 << 22;

  /** Beyond this scale, either way, Spark's own squares lose their accuracy. */
  private static final int EXTREME_EXPONENT = 400;

  private final int features;
  private final int count;
  private final double[] mean;
  private final double scale;
  private final float[] centres;
  private final double[] squares;
  private final double[] lengths;

  /** Of the centres as they are given. Spark prunes by them. */
  private final double[] norms;

  private final float[] shifted;
  private final float[] products;

  /** What a distance can be off by, for each unit of the two lengths' product. */
  private final double singleError;

  private final double doubleError;

  private CentreScreen(VectorWithNorm[] given, double[] mean, double scale) {
    features = mean.length;
    count = given.length;
    this.mean = mean;
    this.scale = scale;
    centres = new float[count * features];
    squares = new double[count];
    lengths = new double[count];
    norms = new double[count];
    shifted = new float[features];
    products = new float[count];
    singleError = 2.0 * (features + 8) * Math.ulp(1f);
    doubleError = 16.0 * (features + 8) * Math.ulp(1.0);
    for (int j = 0; j < count; j++) {
      squares[j] = shift(valuesOf(given[j]));
      lengths[j] = Math.sqrt(squares[j]);
      norms[j] = given[j].norm();
      System.arraycopy(shifted, 0, centres, j * features, features);
    }
  }

  /** Null unless the centres are dense, finite and of one size. */
  static CentreScreen of(VectorWithNorm[] centres) {
    int features = centres[0].vector().size();
    if (features == 0 || (long) features * centres.length > MOST_ELEMENTS) {
      return null;
    }
    double[] mean = new double[features];
    for (VectorWithNorm centre : centres) {
      if (!(centre.vector() instanceof DenseVector
          && centre.vector().size() == features
          && centre.norm() >= 0)) {
        return null;
      }
      Blas.daxpy(features, 1.0 / centres.length, valuesOf(centre), 0, 1, mean, 0, 1);
    }
    double spread = 0;
    for (VectorWithNorm centre : centres) {
      double[] values = valuesOf(centre);
      for (int i = 0; i < features; i++) {
        spread = Math.max(spread, Math.abs(values[i] - mean[i]));
      }
    }
    int exponent = Math.getExponent(spread);
    return Math.abs(exponent) > EXTREME_EXPONENT
        ? null
        : new CentreScreen(centres, mean, Math.scalb(1.0, -exponent));
  }

  /** The nearest centre's index, or -1 if it is not certain. */
  int nearest(double[] point, double norm) {
    if (point.length != features || !(norm >= 0)) {
      return -1;
    }
    double square = shift(point);
    double length = Math.sqrt(square);
    if (!(length < Math.sqrt(Float.MAX_VALUE))) {
      return -1;
    }
    Blas.sgemv("T", features, count, 1, centres, 0, features, shifted, 0, 1, 0, products, 0, 1);
    // Spark's errors, and whatever underflows here, whichever the centre.
    double slack =
        doubleError * (square + 4.0 * features) + features * (1 + length) * Float.MIN_NORMAL;
    int best = 0;
    double least = Double.POSITIVE_INFINITY;
    double second = Double.POSITIVE_INFINITY;
    for (int j = 0; j < count; j++) {
      double atLeast = squares[j] - 2.0 * products[j] - error(j, length);
      if (atLeast < second) {
        second = Math.max(atLeast, least);
        best = atLeast < least ? j : best;
        least = Math.min(atLeast, least);
      }
    }
    double bound = (norms[best] - norm) * scale;
    boolean wins = least + 2 * error(best, length) + 2 * slack < second;
    boolean survivesPruning = bound * bound < (1 - singleError) * square + second - slack;
    return wins && survivesPruning ? best : -1;
  }

  private double error(int centre, double length) {
    return singleError * lengths[centre] * (lengths[centre] + length);
  }

  /** Fills {@link #shifted}, and returns its squared length. */
  private double shift(double[] values) {
    for (int i = 0; i < features; i++) {
      shifted[i] = (float) ((values[i] - mean[i]) * scale);
    }
    return Blas.sdot(features, shifted, 0, 1, shifted, 0, 1);
  }

  private static double[] valuesOf(VectorWithNorm centre) {
    return ((DenseVector) centre.vector()).values();
  }
}
