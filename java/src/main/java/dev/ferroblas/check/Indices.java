package dev.ferroblas.check;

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

  /**
   * The least size that has all these indices, counted from 0; more than any int if one is
   * negative.
   */
  public static long reach(int[] array, int offset, long count) {
    // Flipping the sign bit orders them as unsigned. A branch that is seldom taken beats Math.max.
    int largest = Integer.MIN_VALUE;
    for (int i = offset, end = offset + (int) count; i < end; i++) {
      if ((array[i] ^ Integer.MIN_VALUE) > largest) {
        largest = array[i] ^ Integer.MIN_VALUE;
      }
    }
    return count <= 0 ? 0 : Integer.toUnsignedLong(largest ^ Integer.MIN_VALUE) + 1;
  }

  /** Whether the first {@code count} are all 1 or more. */
  public static boolean positive(int[] array, int offset, long count) {
    for (int i = offset, end = offset + (int) count; i < end; i++) {
      if (array[i] < 1) {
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
