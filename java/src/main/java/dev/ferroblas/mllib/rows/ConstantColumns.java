package dev.ferroblas.mllib.rows;

/**
 * The columns that have had one value, not zero, in every row added to a packed triangle, and their
 * sums of squares in Spark's order. Spark finds a variance as a difference of sums, so only with
 * these bits is a constant feature's variance zero exactly when Spark's is.
 */
final class ConstantColumns {
  /** Null before the first row. */
  private int[] columns;

  private double[] values;
  private double[] squares;
  private int count;

  /** Is given every row that has a weight, before anyone adds it to the triangle. */
  void add(double weight, Entries row, double[] triangle) {
    if ((columns == null || count > 0) && !row.isWellFormed()) {
      clear();
    } else if (columns == null) {
      begin(row, triangle);
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      double value = values[i];
      if (row.get(columns[i]) == value) {
        columns[kept] = columns[i];
        values[kept] = value;
        squares[kept++] = squares[i] + value * (weight * value);
      }
    }
    count = kept;
  }

  /** From here on, no column counts as constant. */
  void clear() {
    columns = new int[0];
    count = 0;
  }

  /** Writes the sums, and with them the products of columns that are equal or opposite. */
  void writeTo(double[] triangle) {
    for (int j = 0; j < count; j++) {
      for (int i = 0; i <= j; i++) {
        if (Math.abs(values[i]) == Math.abs(values[j])) {
          triangle[at(columns[i], columns[j])] = values[i] == values[j] ? squares[j] : -squares[j];
        }
      }
    }
  }

  private void begin(Entries row, double[] triangle) {
    columns = new int[row.values.length];
    values = new double[columns.length];
    squares = new double[columns.length];
    for (int entry = 0; entry < columns.length; entry++) {
      int column = row.index(entry);
      if (row.values[entry] != 0 && triangle[at(column, column)] == 0) {
        columns[count] = column;
        values[count++] = row.values[entry];
      }
    }
  }

  private static int at(int row, int column) {
    return (int) (column * (column + 1L) / 2) + row;
  }
}
