package dev.ferroblas.mllib.rows;

import dev.ferroblas.route.Routing;
import dev.ferroblas.routines.Ml;
import java.util.Arrays;

/** Weighted rows that are mostly zero, gathered for one update of a packed triangle. */
final class SparseBatch {
  /** Enough that a column of the triangle gets many updates while it is in the cache. */
  private static final int MOST_ENTRIES = 1 << 18;

  /** An index, a value and two of the kernel's; and at worst a start and a weight. */
  private static final int BYTES_OF_ENTRY = 32;

  private final int features;
  private final int capacity;
  private int[] starts = {0};
  private double[] weights = {};
  private int[] indices = {};
  private double[] values = {};
  private int[] work = {};
  private int count;
  private long operations;

  SparseBatch(HeapShare share, int features) {
    this.features = features;
    capacity = share.rows(MOST_ENTRIES, BYTES_OF_ENTRY, (long) Integer.BYTES * features);
  }

  boolean isEmpty() {
    return count == 0;
  }

  /** Adds the batch to the triangle first if it is full. False if the row is too long for any. */
  boolean add(Entries row, int nonZero, double weight, double[] triangle) {
    if (nonZero > capacity) {
      return false;
    }
    if (starts[count] + nonZero > capacity || operations >= Routing.LONGEST_PINNED) {
      addTo(triangle);
    }
    if (count == weights.length) {
      weights = Arrays.copyOf(weights, 2 * count + 1);
      starts = Arrays.copyOf(starts, weights.length + 1);
    }
    int at = starts[count];
    if (at + nonZero > indices.length) {
      indices = Arrays.copyOf(indices, Math.min(capacity, 2 * (at + nonZero)));
      values = Arrays.copyOf(values, indices.length);
    }
    // Each element is written, and kept only if it is not zero, since a branch would be
    // mispredicted.
    for (int entry = 0, end = at + nonZero; at < end; entry++) {
      indices[at] = row.index(entry);
      values[at] = row.values[entry];
      at += row.values[entry] != 0 ? 1 : 0;
    }
    weights[count++] = weight;
    starts[count] = at;
    operations += (long) nonZero * nonZero;
    return true;
  }

  void addTo(double[] triangle) {
    if (work.length < features + 2 * starts[count]) {
      work = new int[features + 2 * indices.length];
    }
    Ml.dspsprk(features, count, starts, 0, indices, 0, values, 0, weights, 0, triangle, 0, work, 0);
    count = 0;
    operations = 0;
  }
}
