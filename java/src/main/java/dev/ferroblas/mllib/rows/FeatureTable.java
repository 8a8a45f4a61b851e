package dev.ferroblas.mllib.rows;

import dev.ferroblas.routines.Ml;

/**
 * Multiplies a matrix that is stored by rows with sparse vectors, from a copy that is stored by
 * columns. A vector's entry then reads one short column, not a distant element of each row.
 *
 * <p>The copy is made once Spark's own loops have cost as much as it does. Products have the bits
 * of those loops, so equal vectors get equal products before and after.
 */
public final class FeatureTable {
  private final int rows;
  private final int columns;

  /** Both are null if the matrix is dense. */
  private final int[] starts;

  private final int[] indices;

  private double spent;
  private boolean isRefused;
  private HeapShare share;
  private double[] table;

  /** For a sparse matrix, each column's place in the table. Place 0 has zeros. */
  private int[] places;

  /** For a dense matrix. */
  public FeatureTable(int rows, int columns) {
    this(rows, columns, null, null);
  }

  /** For compressed rows. */
  public FeatureTable(int rows, int columns, int[] starts, int[] indices) {
    this.rows = rows;
    this.columns = columns;
    this.starts = starts;
    this.indices = indices;
  }

  /** The product, or null if Spark's own code is to find it. Takes the same values each time. */
  public double[] times(double[] values, Entries x) {
    if (x.indices == null || x.size != columns || !isReady(values, x)) {
      return null;
    }
    int[] at = x.indices;
    if (places != null) {
      // Spark never multiplies by the zeros that the table has filled in.
      if (!x.areFinite()) {
        return null;
      }
      at = new int[x.indices.length];
      for (int entry = 0; entry < at.length; entry++) {
        at[entry] = places[x.indices[entry]];
      }
    }
    double[] product = new double[rows];
    Ml.dcombine(rows, table.length / rows, at.length, at, 0, x.values, 0, table, 0, product, 0);
    return product;
  }

  private boolean isReady(double[] values, Entries x) {
    if (table == null && !isRefused && rows > 0) {
      // With a sparse matrix, Spark walks along every row for each vector.
      spent += starts == null ? (double) rows * x.values.length : values.length;
      if (spent >= (starts == null ? 1.0 : 4.0) * values.length + columns) {
        share = HeapShare.ofTask();
        table = starts == null ? transposed(values) : expanded(values);
        isRefused = table == null;
      }
    }
    return table != null;
  }

  private double[] transposed(double[] values) {
    if (!share.holds((long) Double.BYTES * values.length)) {
      return null;
    }
    double[] byColumns = new double[values.length];
    for (int column = 0, at = 0; column < columns; column++) {
      for (int row = 0; row < rows; row++) {
        byColumns[at++] = values[row * columns + column];
      }
    }
    return byColumns;
  }

  private double[] expanded(double[] values) {
    long placesBytes = (long) Integer.BYTES * columns;
    if (!share.holds(placesBytes)) {
      return null;
    }
    int[] found = new int[columns];
    int used = 1;
    for (int row = 0; row < rows; row++) {
      for (int entry = starts[row], last = -1; entry < starts[row + 1]; last = indices[entry++]) {
        if (indices[entry] <= last || indices[entry] >= columns) {
          return null;
        }
        found[indices[entry]] = found[indices[entry]] == 0 ? used++ : found[indices[entry]];
      }
    }
    long size = (long) rows * used;
    if (size > Integer.MAX_VALUE / 2 || !share.holds(placesBytes + Double.BYTES * size)) {
      return null;
    }
    double[] byColumns = new double[(int) size];
    for (int row = 0; row < rows; row++) {
      for (int entry = starts[row]; entry < starts[row + 1]; entry++) {
        byColumns[found[indices[entry]] * rows + row] = values[entry];
      }
    }
    places = found;
    return byColumns;
  }
}
