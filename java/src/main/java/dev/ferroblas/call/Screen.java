package dev.ferroblas.call;

import java.util.Arrays;

/** Keeps NaN and infinity from routines that would iterate on them for ever. */
public final class Screen {
  private Screen() {}

  public static boolean isFinite(double[] array, int offset, Region region) {
    for (int column = 0; column < region.columns; column++) {
      int end = offset + region.end(column);
      for (int i = offset + region.first(column); i < end; i++) {
        if (!Double.isFinite(array[i])) {
          return false;
        }
      }
    }
    return true;
  }

  public static void fillWithNaN(double[] array, int offset, Region region) {
    for (int column = 0; column < region.columns; column++) {
      Arrays.fill(array, offset + region.first(column), offset + region.end(column), Double.NaN);
    }
  }

  public static boolean isFinite(float[] array, int offset, Region region) {
    for (int column = 0; column < region.columns; column++) {
      int end = offset + region.end(column);
      for (int i = offset + region.first(column); i < end; i++) {
        if (!Float.isFinite(array[i])) {
          return false;
        }
      }
    }
    return true;
  }

  public static void fillWithNaN(float[] array, int offset, Region region) {
    for (int column = 0; column < region.columns; column++) {
      Arrays.fill(array, offset + region.first(column), offset + region.end(column), Float.NaN);
    }
  }
}
