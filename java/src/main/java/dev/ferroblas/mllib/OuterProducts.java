package dev.ferroblas.mllib;

import dev.ferroblas.routines.Blas;

/**
 * Adds weighted outer products of rows to a packed upper triangle, many rows at a time. Whoever
 * adds rows must flush before anything reads the triangle.
 */
final class OuterProducts {
  /** With fewer features, a row at a time is as fast. */
  static final int LEAST_FEATURES = 16;

  private static final int MOST_ROWS = 256;
  private static final int MOST_ELEMENTS = 1 << 20;
  private static final int TILE_ROWS = 1024;
  private static final int TILE_COLUMNS = 128;
  private static final int NARROW_COLUMNS = 24;

  /** Spark's own update skips zeros, and wins when fewer than one element in this many is not. */
  private static final int SPARSE_FROM = 6;

  private static final TaskLocal<OuterProducts> OF_TASK =
      new TaskLocal<OuterProducts>() {
        @Override
        OuterProducts create() {
          return new OuterProducts();
        }

        @Override
        void verify(OuterProducts products) {
          if (products.count > 0) {
            throw new IllegalStateException(
                "ferroblas still holds rows of this task's result; set ferroblas.mllib=off");
          }
        }
      };

  private double[] triangle;
  private int features;
  private int capacity;
  private int count;
  private double[] rows;
  private double[] weights;
  private double[] weighted;
  private double[] tile;

  /** Returns false, with nothing changed, if Spark's own code should add this row. */
  static boolean add(double weight, double[] row, double[] triangle) {
    int n = row.length;
    if (n < LEAST_FEATURES || n * (n + 1L) / 2 != triangle.length || !suits(weight, row)) {
      return false;
    }
    OuterProducts products = OF_TASK.get();
    if (products != null) {
      products.append(weight, row, triangle);
    }
    return products != null;
  }

  static void flush() {
    OuterProducts products = OF_TASK.get();
    if (products != null && products.count > 0) {
      products.addRows();
    }
  }

  /** Scaling a whole block by its weights would turn infinity into NaN. */
  private static boolean suits(double weight, double[] row) {
    int nonZero = 0;
    for (double element : row) {
      if (!Double.isFinite(weight * element)) {
        return false;
      }
      nonZero += element != 0 ? 1 : 0;
    }
    return weight != 0 && nonZero >= row.length / SPARSE_FROM;
  }

  private void append(double weight, double[] row, double[] target) {
    if (count > 0 && (count == capacity || target != triangle)) {
      addRows();
    }
    triangle = target;
    if (row.length != features) {
      features = row.length;
      capacity = Math.min(MOST_ROWS, MOST_ELEMENTS / features);
      rows = new double[capacity * features];
      weights = new double[capacity];
      weighted = new double[capacity * Math.min(features, TILE_COLUMNS)];
      tile = new double[Math.min(features, TILE_ROWS) * Math.min(features, TILE_COLUMNS)];
    }
    System.arraycopy(row, 0, rows, count * features, features);
    weights[count++] = weight;
    // Summed in Spark's order, a constant feature's variance is zero exactly when Spark's is.
    for (int j = 0, at = 0; j < features; at += ++j + 1) {
      target[at] += row[j] * (weight * row[j]);
    }
  }

  /** Adds all but the diagonal, in tiles. */
  private void addRows() {
    for (int left = 0; left < features; left += TILE_COLUMNS) {
      int width = Math.min(TILE_COLUMNS, features - left);
      for (int row = 0; row < count; row++) {
        double weight = weights[row];
        for (int j = 0; j < width; j++) {
          weighted[row * width + j] = weight * rows[row * features + left + j];
        }
      }
      // Near the top, much of a wide tile would lie below the diagonal.
      int step = left == 0 ? NARROW_COLUMNS : width;
      for (int first = 0; first < width; first += step) {
        addColumns(left, first, Math.min(step, width - first), width);
      }
    }
    count = 0;
  }

  private void addColumns(int left, int first, int columns, int ld) {
    int end = left + first + columns;
    for (int top = 0; top < end; top += TILE_ROWS) {
      int height = Math.min(TILE_ROWS, end - top);
      Blas.dgemm(
          "N", "T", height, columns, count, 1, rows, top, features, weighted, first, ld, 0, tile, 0,
          height);
      for (int j = 0; j < columns; j++) {
        int column = left + first + j;
        int start = (int) (column * (column + 1L) / 2) + top;
        int above = Math.min(height, column - top);
        if (above > 0) {
          Blas.daxpy(above, 1, tile, j * height, 1, triangle, start, 1);
        }
      }
    }
  }
}
