package dev.ferroblas.tiles;

import dev.ferroblas.tiers.blas.DgemmTiers;
import dev.ferroblas.tiers.blas.DsyrkTiers;
import dev.ferroblas.tiers.blas.DtrmmTiers;

/** Applies a block of Householder reflectors at once, as I - V T Vᵀ with T upper triangular. */
final class DoubleReflectors {
  /** The columns that are reflected at a time. It bounds what this takes of the heap. */
  private static final int COLUMNS = 2048;

  /** Our kernel streams a narrower V, where a library would pack it first. */
  private static final int LIBRARY_FROM = 32;

  private final double[] top;
  private final double[] triangle;
  private final double[] projected;

  DoubleReflectors(int most, int columns) {
    top = new double[most * most];
    triangle = new double[most * most];
    projected = new double[most * Math.min(columns, COLUMNS)];
  }

  /** Applies the k reflectors below the diagonal of v, or their transpose, to n columns of c. */
  void apply(int trans, int m, int k, MatrixView v, double[] tau, int first, int n, MatrixView c) {
    if (n == 0) {
      return;
    }
    long gemm = k < LIBRARY_FROM ? DgemmTiers.kernel() : DgemmTiers.binding();
    MatrixView upper = unitLower(k, v);
    MatrixView lower = v.from(k, 0);
    MatrixView gram = new MatrixView(triangle, 0, k);
    long syrk = k < LIBRARY_FROM ? DsyrkTiers.kernel() : DsyrkTiers.binding();
    RankUpdate.run(syrk, 'U', k, k, 1, upper.transposed(), null, 0, gram);
    if (m > k) {
      RankUpdate.run(syrk, 'U', k, m - k, 1, lower.transposed(), null, 1, gram);
    }
    combine(k, tau, first);
    MatrixView w = new MatrixView(projected, 0, k);
    for (int j = 0; j < n; j += COLUMNS) {
      int width = Math.min(COLUMNS, n - j);
      Products.gemm(gemm, k, width, k, 1, upper.transposed(), c.from(0, j), 0, w);
      if (m > k) {
        Products.gemm(gemm, k, width, m - k, 1, lower.transposed(), c.from(k, j), 1, w);
      }
      new SidedProduct(
              DtrmmTiers.kernel(),
              gemm,
              'L',
              'U',
              k,
              width,
              new MatrixView(triangle, 0, k, trans),
              w)
          .trmm('N', 1);
      Products.gemm(gemm, k, width, k, -1, upper, w, 1, c.from(0, j));
      if (m > k) {
        Products.gemm(gemm, m - k, width, k, -1, lower, w, 1, c.from(k, j));
      }
    }
  }

  /** The first k rows of V, with the ones and zeros that LAPACK leaves out. */
  private MatrixView unitLower(int k, MatrixView v) {
    for (int j = 0; j < k; j++) {
      for (int i = 0; i < k; i++) {
        top[i + j * k] = i > j ? v.doubles()[v.offset + i + j * v.ld] : i == j ? 1 : 0;
      }
    }
    return new MatrixView(top, 0, k);
  }

  /** Turns Vᵀ V into T: each column becomes -tau times the T so far times itself. */
  private void combine(int k, double[] tau, int first) {
    for (int j = 0; j < k; j++) {
      int column = j * k;
      for (int earlier = 0; earlier < j; earlier++) {
        double weight = -tau[first + j] * triangle[column + earlier];
        for (int i = 0; i < earlier; i++) {
          triangle[column + i] += weight * triangle[earlier * k + i];
        }
        triangle[column + earlier] = weight * triangle[earlier * k + earlier];
      }
      triangle[column + j] = tau[first + j];
    }
  }
}
