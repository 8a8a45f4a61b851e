package dev.ferroblas.mllib.rows;

import java.util.Arrays;

/**
 * Sorts ids, alone or with their ratings. It is stable, as Spark's sort is, so the order is the
 * same.
 */
public final class RadixSort {
  private static final long RATING_BYTES = 2 * Integer.BYTES + Float.BYTES;
  private static final int MOST_DIGIT_BITS = 11;

  /** Fewer ids are sorted sooner by comparing them. */
  private static final int LEAST_IDS = 32;

  private final int[] ids;

  /** These two are null if the ids are alone. */
  private final int[] partners;

  private final float[] ratings;

  private RadixSort(int[] ids, int[] partners, float[] ratings) {
    this.ids = ids;
    this.partners = partners;
    this.ratings = ratings;
  }

  /** For each id, how many distinct ones are smaller. Null if the heap has no room. */
  public static int[] ranks(int[] ids) {
    try (HeapShare share = new HeapShare()) {
      if (!share.holds(2 * RATING_BYTES * ids.length)) {
        return null;
      }
      int[] sorted = ids.clone();
      int[] origins = new int[ids.length];
      Arrays.setAll(origins, origin -> origin);
      sortThroughCopy(sorted, origins, new float[ids.length]);
      int[] ranks = new int[ids.length];
      for (int i = 1, rank = 0; i < ids.length; i++) {
        rank += sorted[i] != sorted[i - 1] ? 1 : 0;
        ranks[origins[i]] = rank;
      }
      return ranks;
    }
  }

  /** False, with nothing changed, if the heap has no room. */
  public static boolean sort(int[] ids, int[] partners, float[] ratings) {
    try (HeapShare share = new HeapShare()) {
      boolean hasRoom = share.holds(RATING_BYTES * ids.length);
      if (hasRoom) {
        sortThroughCopy(ids, partners, ratings);
      }
      return hasRoom;
    }
  }

  /** For a document's worth of ids, whose copy needs no share of the heap. */
  public static void sort(int[] ids) {
    if (ids.length < LEAST_IDS) {
      Arrays.sort(ids);
    } else {
      sortThroughCopy(ids, null, null);
    }
  }

  private static void sortThroughCopy(int[] ids, int[] partners, float[] ratings) {
    int length = ids.length;
    int least = Integer.MAX_VALUE;
    int most = Integer.MIN_VALUE;
    boolean isSorted = true;
    for (int id : ids) {
      isSorted &= id >= most;
      least = Math.min(least, id);
      most = Math.max(most, id);
    }
    if (isSorted) {
      return;
    }
    RadixSort from = new RadixSort(ids, partners, ratings);
    RadixSort to =
        partners == null
            ? new RadixSort(new int[length], null, null)
            : new RadixSort(new int[length], new int[length], new float[length]);
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(most - least);
    // A pass costs as much for each value of a digit as for each id.
    int digitBits =
        Math.min(MOST_DIGIT_BITS, Integer.SIZE + 1 - Integer.numberOfLeadingZeros(length));
    for (int shift = 0; shift < bits; shift += digitBits) {
      from.deal(to, least, shift, 1 << digitBits);
      RadixSort dealt = to;
      to = from;
      from = dealt;
    }
    if (from.ids != ids) {
      System.arraycopy(from.ids, 0, ids, 0, length);
    }
    if (from.partners != partners) {
      System.arraycopy(from.partners, 0, partners, 0, length);
      System.arraycopy(from.ratings, 0, ratings, 0, length);
    }
  }

  private void deal(RadixSort to, int least, int shift, int digits) {
    int[] places = new int[digits + 1];
    for (int id : ids) {
      places[((id - least) >>> shift & digits - 1) + 1]++;
    }
    for (int digit = 0; digit < digits; digit++) {
      places[digit + 1] += places[digit];
    }
    for (int i = 0; i < ids.length; i++) {
      int place = places[(ids[i] - least) >>> shift & digits - 1]++;
      to.ids[place] = ids[i];
      if (partners != null) {
        to.partners[place] = partners[i];
        to.ratings[place] = ratings[i];
      }
    }
  }
}
