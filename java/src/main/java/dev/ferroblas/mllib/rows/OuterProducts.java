package dev.ferroblas.mllib.rows;

import dev.ferroblas.mllib.patch.ReliesOn;

/**
 * Adds weighted outer products of rows to a packed upper triangle, many rows at a time. Whoever
 * adds rows must flush before anything reads the triangle.
 *
 * <p>All the elements are summed in one order, the diagonal too. Equal columns then have equal
 * sums, on which their correlation of one, and the rank, depend.
 */
@ReliesOn(
    type = "rdd.RDD",
    methods = {"treeAggregate", "fold"})
public final class OuterProducts implements PendingSums {
  /** With fewer features, a row at a time is as fast. */
  private static final int LEAST_FEATURES = 16;

  private static final TaskLocal<OuterProducts> OF_TASK = new TaskLocal<>(OuterProducts::new);

  private final HeapShare share = HeapShare.ofTask();
  private double[] triangle;
  private ConstantColumns constants;
  private int features;

  /** Null if the heap has no room. */
  private RowBatch batch;

  private OuterProducts() {}

  /** Returns false, with the triangle unchanged, if Spark's own code should add this row. */
  public static boolean add(double weight, Entries row, double[] triangle) {
    boolean isWide = triangle.length >= LEAST_FEATURES * (LEAST_FEATURES + 1) / 2;
    OuterProducts products = isWide && weight != 0 ? OF_TASK.get() : null;
    return products != null && products.offer(weight, row, triangle);
  }

  public static void flush() {
    OuterProducts products = OF_TASK.get();
    if (products != null) {
      products.finishTriangle();
    }
  }

  @Override
  public boolean arePending() {
    return batch != null && batch.count() > 0;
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
    return row.indices == null && suits(weight, row.values) && append(weight, row);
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
    return weight > 0 && nonZero >= row.length / RowBatch.SPARSE_FROM;
  }

  private boolean append(double weight, Entries row) {
    if (row.size != features) {
      features = row.size;
      batch = RowBatch.forAnyDevice(share, features);
    }
    if (batch == null) {
      return false;
    }
    if (batch.isFull()) {
      addBatch();
    }
    batch.add(row, weight);
    return true;
  }

  private void addBatch() {
    batch.addOuterProducts(batch.weights, 0, triangle);
    batch.clear();
  }

  private void finishTriangle() {
    if (arePending()) {
      addBatch();
      constants.writeTo(triangle);
    }
    triangle = null;
    constants = null;
  }
}
