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
  static final int LEAST_FEATURES = 16;

  /** A smaller triangle stays in the cache, where Spark's loop over a sparse vector is as fast. */
  private static final int LEAST_SPARSE_FEATURES = 400;

  private static final TaskLocal<OuterProducts> OF_TASK = new TaskLocal<>(OuterProducts::new);

  private final HeapShare share = HeapShare.ofTask();
  private final HeapShare sparseShare = HeapShare.ofTask();
  private double[] triangle;
  private ConstantColumns constants;
  private int features;

  /** Null if the heap has no room. */
  private RowBatch batch;

  private boolean hasAskedForBatch;
  private SparseBatch sparseBatch;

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
    return batch != null && batch.count() > 0 || sparseBatch != null && !sparseBatch.isEmpty();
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
    int nonZero = weight > 0 && row.isWellFormed() ? countIfFinite(weight, row.values) : 0;
    if (row.size != features) {
      features = row.size;
      batch = null;
      hasAskedForBatch = false;
      sparseBatch = null;
    }
    if (nonZero >= features / RowBatch.SPARSE_FROM) {
      return append(weight, row);
    }
    if (nonZero == 0 || row.indices != null && features < LEAST_SPARSE_FEATURES) {
      return false;
    }
    sparseBatch = sparseBatch == null ? new SparseBatch(sparseShare, features) : sparseBatch;
    return sparseBatch.add(row, nonZero, weight, target);
  }

  /**
   * The elements that are not zero; or none, since scaling a block would turn infinity into NaN.
   */
  private static int countIfFinite(double weight, double[] row) {
    int nonZero = 0;
    for (double element : row) {
      if (!Double.isFinite(weight * element)) {
        return 0;
      }
      nonZero += element != 0 ? 1 : 0;
    }
    return nonZero;
  }

  private boolean append(double weight, Entries row) {
    if (!hasAskedForBatch) {
      hasAskedForBatch = true;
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
      if (batch != null && batch.count() > 0) {
        addBatch();
      }
      if (sparseBatch != null) {
        sparseBatch.addTo(triangle);
      }
      constants.writeTo(triangle);
    }
    triangle = null;
    constants = null;
  }
}
