package dev.ferroblas.call;

import java.util.Arrays;

/** Tests on arrays of pivots and other indices. */
public final class Indices {
  private Indices() {}

  /** Whether no value repeats among the first {@code count}. */
  public static boolean distinct(int[] array, int offset, long count) {
    if (count <= 1) {
      return true;
    }
    int[] sorted = Arrays.copyOfRange(array, offset, Math.toIntExact(offset + count));
    Arrays.sort(sorted);
    for (int i = 1; i < sorted.length; i++) {
      if (sorted[i] == sorted[i - 1]) {
        return false;
      }
    }
    return true;
  }

  /** Whether negative values come in adjacent pairs, as the pivots of 2 by 2 blocks do. */
  public static boolean paired(int[] array, int offset, long count) {
    boolean inPair = false;
    for (int i = 0; i < count; i++) {
      boolean negative = array[offset + i] < 0;
      if (inPair && !negative) {
        return false;
      }
      inPair = negative && !inPair;
    }
    return !inPair;
  }
}
