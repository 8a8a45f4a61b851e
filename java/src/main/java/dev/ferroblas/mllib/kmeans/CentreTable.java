package dev.ferroblas.mllib.kmeans;

import dev.ferroblas.mllib.rows.BatchSize;
import dev.ferroblas.mllib.rows.Entries;
import dev.ferroblas.routines.Blas;
import org.apache.spark.mllib.clustering.VectorWithNorm;
import org.apache.spark.mllib.linalg.DenseVector;

/**
 * The centres in single precision, for a {@link CentreRanking}. It never changes, so tasks share
 * it.
 *
 * <p>Coordinates count from the centres' mean, so data far from the origin loses nothing, and are
 * scaled by a power of two, so that single precision neither overflows nor underflows. For cosine
 * distance, vectors are first brought to length one, where the two measures rank alike.
 */
final class CentreTable {
  /** The extra features: -cc, cc and |c|, and for a sparse x, which stays unshifted, -2 mean c. */
  static final int DENSE_EXTRAS = 3;

  static final int SPARSE_EXTRAS = 4;

  private static final int MOST_ELEMENTS = 1 << 23;

  /** Beyond this scale, either way, Spark's own squares lose their accuracy. */
  private static final int EXTREME_EXPONENT = 400;

  final boolean isCosine;
  final int count;
  final int features;
  final double[] mean;
  final double scale;
  final double meanLength;

  /** A row for each centre, in column-major order. */
  final float[] elements;

  /** Of each centre: its norm as Spark has it, and its length here. */
  final double[] norms;

  final double[] lengths;
  final double longest;
  final boolean areAllDense;

  private CentreTable(VectorWithNorm[] centres, boolean isCosine, double[] mean, double scale) {
    this.isCosine = isCosine;
    this.mean = mean;
    this.scale = scale;
    count = centres.length;
    features = mean.length;
    meanLength = scale * Blas.dnrm2(features, mean, 0, 1);
    elements = new float[count * (features + SPARSE_EXTRAS)];
    norms = new double[count];
    lengths = new double[count];
    double most = 0;
    boolean allDense = true;
    for (int j = 0; j < count; j++) {
      tabulate(j, centres[j]);
      most = Math.max(most, lengths[j]);
      allDense &= isDense(centres[j]);
    }
    longest = most;
    areAllDense = allDense;
    BatchSize.keepOnDevice(elements);
  }

  /** The elements that the table of these centres would have. */
  static long size(VectorWithNorm[] centres) {
    return (centres[0].vector().size() + (long) SPARSE_EXTRAS) * centres.length;
  }

  static boolean isSmallEnough(VectorWithNorm[] centres) {
    return size(centres) <= MOST_ELEMENTS;
  }

  /** Null unless the centres are finite and of one size. */
  static CentreTable of(VectorWithNorm[] centres, boolean isCosine) {
    int features = centres[0].vector().size();
    if (features == 0) {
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
        : new CentreTable(centres, isCosine, mean, Math.scalb(1.0, -exponent));
  }

  static boolean isDense(VectorWithNorm vector) {
    return vector.vector() instanceof DenseVector;
  }

  boolean suits(VectorWithNorm point) {
    return suits(point, features, isCosine);
  }

  /** What a point is multiplied by before it is shifted. */
  double unit(VectorWithNorm point) {
    return unit(point, isCosine);
  }

  private void tabulate(int row, VectorWithNorm centre) {
    double[] values = centre.vector().toArray();
    double unit = unit(centre);
    double square = 0;
    double alongMean = 0;
    for (int i = 0; i < features; i++) {
      double shifted = (values[i] * unit - mean[i]) * scale;
      elements[i * count + row] = (float) (2 * shifted);
      square += shifted * shifted;
      alongMean += shifted * mean[i];
    }
    norms[row] = centre.norm();
    lengths[row] = Math.sqrt(square);
    double[] extras = {-square, square, lengths[row], -2 * scale * alongMean};
    for (int extra = 0; extra < SPARSE_EXTRAS; extra++) {
      elements[(features + extra) * count + row] = (float) extras[extra];
    }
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
