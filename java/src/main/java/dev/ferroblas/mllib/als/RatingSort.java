package dev.ferroblas.mllib.als;

import dev.ferroblas.mllib.rows.HeapShare;
import java.util.Arrays;

/** A radix sort of ratings by id. It is stable, as Spark's is, so the order is the same. */
final class RatingSort {
  private static final long RATING_BYTES = 2 * Integer.BYTES + Float.BYTES;
  private static final int DIGIT_BITS = 11;
  private static final int DIGITS = 1 << DIGIT_BITS;

  private final int[] ids;
  private final int[] partners;
  private final float[] ratings;

  private RatingSort(int[] ids, int[] partners, float[] ratings) {
    this.ids = ids;
    this.partners = partners;
    this.ratings = ratings;
  }

  /** For each id, how many distinct ones are smaller. Null if the heap has no room. */
  static int[] ranks(int[] ids) {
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
  static boolean sort(int[] ids, int[] partners, float[] ratings) {
    try (HeapShare share = new HeapShare()) {
      boolean hasRoom = share.holds(RATING_BYTES * ids.length);
      if (hasRoom) {
        sortThroughCopy(ids, partners, ratings);
      }
      return hasRoom;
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
    RatingSort from = new RatingSort(ids, partners, ratings);
    RatingSort to = new RatingSort(new int[length], new int[length], new float[length]);
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(most - least);
    for (int shift = 0; shift < bits; shift += DIGIT_BITS) {
      from.deal(to, least, shift);
      RatingSort dealt = to;
      to = from;
      from = dealt;
    }
    if (from.ids != ids) {
      System.arraycopy(from.ids, 0, ids, 0, length);
      System.arraycopy(from.partners, 0, partners, 0, length);
      System.arraycopy(from.ratings, 0, ratings, 0, length);
    }
  }

  private void deal(RatingSort to, int least, int shift) {
    int[] places = new int[DIGITS + 1];
    for (int id : ids) {
      places[((id - least) >>> shift & DIGITS - 1) + 1]++;
    }
    for (int digit = 0; digit < DIGITS; digit++) {
      places[digit + 1] += places[digit];
    }
    for (int i = 0; i < ids.length; i++) {
      int place = places[(ids[i] - least) >>> shift & DIGITS - 1]++;
      to.ids[place] = ids[i];
      to.partners[place] = partners[i];
      to.ratings[place] = ratings[i];
    }
  }
}
