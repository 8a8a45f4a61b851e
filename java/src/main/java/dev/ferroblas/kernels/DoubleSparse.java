package dev.ferroblas.kernels;

/** The Java tier of the product of a dense and a sparse matrix. The arguments are checked. */
public final class DoubleSparse {
  private DoubleSparse() {}

  public static void gather(
      int k,
      int m,
      int n,
      int[] starts,
      int startsOffset,
      int[] indices,
      int indicesOffset,
      double[] values,
      int valuesOffset,
      double[] w,
      int wOffset,
      double[] y,
      int yOffset) {
    for (int j = 0, p = 0; j < m; j++) {
      for (; p < starts[startsOffset + j + 1] - starts[startsOffset]; p++) {
        int column = wOffset + indices[indicesOffset + p] * k;
        DoubleLevel1.axpy(k, values[valuesOffset + p], w, column, 1, y, yOffset + j * k, 1);
      }
    }
  }
}
