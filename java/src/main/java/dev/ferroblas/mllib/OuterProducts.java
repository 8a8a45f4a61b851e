package dev.ferroblas.mllib;

import java.util.Arrays;

/**
 * Adds weighted outer products of rows to a packed upper triangle, many rows at a time. Whoever
 * adds rows must flush before anything reads the triangle.
 *
 * <p>All the elements are summed in one order, the diagonal too. Equal columns then have equal
 * sums, on which their correlation of one, and the rank, depend.
 */
final class OuterProducts {
  /** With fewer features, a row at a time is as fast. */
  static final int LEAST_FEATURES = 16;

  /** A small partition never needs the room of a GPU's batch. */
  private static final int FIRST_ROWS = 256;

  private static final TaskLocal<OuterProducts> OF_TASK =
      new TaskLocal<OuterProducts>() {
        @Override
        OuterProducts create() {
          return new OuterProducts();
        }

        @Override
        boolean holdsResults(OuterProducts products) {
          return products.count > 0;
        }
      };

  private final HeapShare share = HeapShare.ofTask();
  private double[] triangle;
  private ConstantColumns constants;

  private int features;

  /** Null if the heap has no room. */
  private PackedUpdate update;

  private int count;
  private double[] rows;
  private double[] weights;

  /** Returns false, with the triangle unchanged, if Spark's own code should add this row. */
  static boolean add(double weight, Entries row, double[] triangle) {
    boolean isWide = triangle.length >= LEAST_FEATURES * (LEAST_FEATURES + 1) / 2;
    OuterProducts products = isWide && weight != 0 ? OF_TASK.get() : null;
    return products != null && products.offer(weight, row, triangle);
  }

  static void flush() {
    OuterProducts products = OF_TASK.get();
    if (products != null) {
      products.finishTriangle();
    }
  }

  private boolean offer(double weight, Entries row, double[] target) {
    if (target != triangle) {
      finishTriangle();
      triangle = target;
      constants = new ConstantColumns();
    }
    // Spark adds a row that is too short to a corner of the triangle.
    if (row.size * (row.size + 1L) / 2 != target.length) {
      constants.clear();
      return false;
    }
    constants.add(weight, row, target);
    return row.indices == null && suits(weight, row.values) && append(weight, row.values);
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
    return weight > 0 && nonZero >= row.length / PackedUpdate.SPARSE_FROM;
  }

  private boolean append(double weight, double[] row) {
    if (row.length != features) {
      features = row.length;
      update = GpuPackedUpdate.ifWanted(share, features, (long) Double.BYTES * (features + 1));
      int capacity = update == null ? 0 : update.capacity;
      rows = new double[Math.min(capacity, FIRST_ROWS) * features];
      weights = new double[capacity];
    }
    if (update == null) {
      return false;
    }
    if (count == update.capacity) {
      update.add(rows, weights, 0, count, triangle);
      count = 0;
    }
    if (rows.length == count * features) {
      rows = Arrays.copyOf(rows, Math.min(update.capacity, 4 * count) * features);
    }
    System.arraycopy(row, 0, rows, count * features, features);
    weights[count++] = weight;
    return true;
  }

  private void finishTriangle() {
    if (count > 0) {
      update.add(rows, weights, 0, count, triangle);
      constants.writeTo(triangle);
    }
    count = 0;
    triangle = null;
    constants = null;
  }
}
