package dev.ferroblas.mllib.pca;

import dev.ferroblas.mllib.rows.Entries;
import dev.ferroblas.routines.Blas;
import dev.ferroblas.routines.Lapack;
import java.util.Arrays;
import org.netlib.util.intW;

/** The largest eigenvalues of a symmetric matrix, and their vectors. */
final class LeadingPairs {
  /** In descending order. */
  final double[] values;

  /** By columns. Each one's largest element is positive, so every machine gives the same signs. */
  final double[] vectors;

  private LeadingPairs(double[] values, double[] vectors) {
    this.values = values;
    this.vectors = vectors;
  }

  /** Overwrites the matrix. Null if it is not finite, or if the solver fails. */
  static LeadingPairs of(double[] matrix, int order, int count) {
    if (!new Entries(matrix.length, null, matrix).areFinite()) {
      return null;
    }
    double[] ascending = new double[order];
    double[] vectors = new double[order * count];
    double[] work = new double[64 * order];
    int[] integers = new int[10 * order];
    intW found = new intW(0);
    intW info = new intW(0);
    Lapack.dsyevr(
        "V",
        "I",
        "L",
        order,
        matrix,
        0,
        order,
        0,
        0,
        order - count + 1,
        order,
        0,
        found,
        ascending,
        0,
        vectors,
        0,
        order,
        new int[2 * order],
        0,
        work,
        0,
        work.length,
        integers,
        0,
        integers.length,
        info);
    if (info.val != 0 || found.val != count) {
      return null;
    }
    double[] values = new double[count];
    Arrays.setAll(values, pair -> ascending[count - 1 - pair]);
    for (int pair = 0; pair < count / 2; pair++) {
      Blas.dswap(order, vectors, pair * order, 1, vectors, (count - 1 - pair) * order, 1);
    }
    for (int start = 0; start < vectors.length; start += order) {
      int largest = start;
      for (int at = start; at < start + order; at++) {
        largest = Math.abs(vectors[at]) > Math.abs(vectors[largest]) ? at : largest;
      }
      Blas.dscal(order, Math.signum(vectors[largest]), vectors, start, 1);
    }
    return new LeadingPairs(values, vectors);
  }
}
