package dev.ferroblas.mllib.rows;

import java.util.Arrays;

/** Finds the places of the highest scores in a stretch of an array of floats or doubles. */
public final class TopIndices {
  /** One of these is null. */
  private float[] floats;

  private double[] doubles;
  private int offset;

  /** Places, with the lowest score at the root. */
  private int[] heap = {};

  /**
   * Best first. Null if there is a tie or a NaN, since only Spark's own code has its order then.
   */
  public int[] best(Object scores, int offset, int count, int wanted) {
    floats = scores instanceof float[] ? (float[]) scores : null;
    doubles = floats == null ? (double[]) scores : null;
    this.offset = offset;
    // Keeps one score more than is asked for, to detect a tie for the last place.
    int size = wanted < count ? wanted + 1 : count;
    if (!select(count, size)) {
      return null;
    }
    for (int last = size - 1; last > 0; last--) {
      int lowest = heap[0];
      sink(heap[last], 0, last);
      heap[last] = lowest;
      if (!(score(heap[0]) > score(lowest))) {
        return null;
      }
    }
    return Arrays.copyOf(heap, Math.min(wanted, size));
  }

  /** In the stretch that {@link #best} was last given. */
  public double score(int place) {
    return floats != null ? floats[offset + place] : doubles[offset + place];
  }

  /** Fills the heap with that many of the best. False on meeting a NaN. */
  private boolean select(int count, int size) {
    if (heap.length < size) {
      heap = new int[size];
    }
    for (int place = size - 1; place >= 0; place--) {
      if (Double.isNaN(score(place))) {
        return false;
      }
      sink(place, place, size);
    }
    for (int place = nextAbove(size, count); place < count; place = nextAbove(place + 1, count)) {
      if (Double.isNaN(score(place))) {
        return false;
      }
      sink(place, 0, size);
    }
    return true;
  }

  /** The first place from there that beats the root, or has NaN. */
  private int nextAbove(int from, int count) {
    int at = offset + from;
    if (floats != null) {
      for (float lowest = floats[offset + heap[0]]; at < offset + count && floats[at] <= lowest; ) {
        at++;
      }
    } else {
      for (double lowest = score(heap[0]); at < offset + count && doubles[at] <= lowest; ) {
        at++;
      }
    }
    return at - offset;
  }

  private void sink(int place, int node, int size) {
    for (int child = 2 * node + 1; child < size; child = 2 * node + 1) {
      child += child + 1 < size && score(heap[child + 1]) < score(heap[child]) ? 1 : 0;
      if (score(heap[child]) >= score(place)) {
        break;
      }
      heap[node] = heap[child];
      node = child;
    }
    heap[node] = place;
  }
}
