package dev.ferroblas.check;

import java.util.Arrays;

/** Keeps NaN and infinity from routines that would iterate on them for ever. */
public final class DoubleNonFinite {
  private DoubleNonFinite() {}

  /** Whether no element is NaN or has a magnitude above the limit. */
  public static boolean isWithin(double limit, double[] array, int offset, Region region) {
    for (int column = 0; column < region.columns; column++) {
      int end = offset + region.end(column);
      for (int i = offset + region.first(column); i < end; i++) {
        if (!(Math.abs(array[i]) <= limit)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Stops at the array's end, since an array whose shape is only an upper bound may be shorter. */
  public static void fillWithNaN(double[] array, int offset, Region region) {
    for (int column = 0; column < region.columns; column++) {
      int end = (int) Math.min(array.length, (long) offset + region.end(column));
      Arrays.fill(
          array, (int) Math.min(end, (long) offset + region.first(column)), end, Double.NaN);
    }
  }
}
