package dev.ferroblas.mllib.rows;

import dev.ferroblas.routines.Ml;
import java.util.Arrays;

/**
 * Weighted rows of one length, gathered so that a kernel can take many at once. Its room comes from
 * the task's share of the heap. One batch takes rows of one precision.
 */
public final class RowBatch {
  /** Spark's own updates skip zeros, and win when fewer than one element in this many is not. */
  public static final int SPARSE_FROM = 6;

  /** A small partition never needs the room of a GPU's batch. */
  private static final int FIRST_ROWS = 256;

  public final int features;
  public final int capacity;
  public final double[] weights;

  private final PackedUpdate update;
  private double[] rows;
  private int count;

  /** Rows in single precision wait here, since one call widens them faster than many. */
  private float[] narrowRows;

  private int widened;

  private RowBatch(PackedUpdate update) {
    this.update = update;
    features = update.order;
    capacity = update.capacity;
    weights = new double[capacity];
    rows = new double[Math.min(capacity, FIRST_ROWS) * features];
  }

  /**
   * A batch that suits a CPU, or null if the heap has no room for one.
   *
   * @param moreBytes what the caller holds for each row besides
   */
  public static RowBatch of(int features, long moreBytes) {
    return orNull(PackedUpdate.within(HeapShare.ofTask(), features, bytes(features) + moreBytes));
  }

  /** The same, or a GPU's. That takes no negative weight, and its outer products spoil the rows. */
  static RowBatch forAnyDevice(HeapShare share, int features) {
    return orNull(GpuPackedUpdate.ifWanted(share, features, bytes(features)));
  }

  public int count() {
    return count;
  }

  public boolean isFull() {
    return count == capacity;
  }

  public void add(Entries row, double weight) {
    if (rows.length == count * features) {
      rows = Arrays.copyOf(rows, Math.min(capacity, 4 * count) * features);
    }
    row.copyTo(rows, count * features);
    weights[count++] = weight;
  }

  public void add(float[] row, double weight) {
    if (narrowRows == null) {
      narrowRows = new float[rows.length];
    }
    System.arraycopy(row, 0, narrowRows, count * features, features);
    weights[count++] = weight;
  }

  /** One after another, as the columns of a matrix. */
  public double[] rows() {
    if (narrowRows != null && widened < count) {
      Ml.dwiden(count * features, narrowRows, 0, rows, 0);
      widened = count;
    }
    return rows;
  }

  /** Adds each row's outer product, times its factor, to a packed upper triangle. */
  public void addOuterProducts(double[] factors, int offset, double[] triangle) {
    update.add(rows(), factors, offset, count, triangle);
  }

  public void clear() {
    count = 0;
    widened = 0;
  }

  private static long bytes(int features) {
    return Double.BYTES * (features + 1L);
  }

  private static RowBatch orNull(PackedUpdate update) {
    return update == null ? null : new RowBatch(update);
  }
}
