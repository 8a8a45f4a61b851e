package dev.ferroblas.mllib.rows;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Beside the JDK's sorts. */
class RadixSortTest {
  @Test
  void theSortIsStableOverTheWholeRangeOfIds() {
    int[] choices = {Integer.MIN_VALUE, -5, 0, 2047, 2048, Integer.MAX_VALUE};
    int[] places = new Random(1).ints(500, 0, choices.length).toArray();
    int[] ids = Arrays.stream(places).map(place -> choices[place]).toArray();
    assertArrayEquals(places, RadixSort.ranks(ids));

    int[] partners = IntStream.range(0, ids.length).toArray();
    assertTrue(RadixSort.sort(ids, partners, new float[ids.length]));
    assertArrayEquals(
        IntStream.range(0, ids.length)
            .boxed()
            .sorted(Comparator.comparing(i -> places[i]))
            .mapToInt(i -> i)
            .toArray(),
        partners);
  }

  @Test
  void idsAloneAreSortedAtEveryLength() {
    Random random = new Random(1);
    for (int length = 0; length < 3000; length += 1 + length / 4) {
      int[] ids = random.ints(length, -1, 1 << 1 + length % 30).toArray();
      int[] expected = Arrays.stream(ids).sorted().toArray();
      RadixSort.sort(ids);
      assertArrayEquals(expected, ids);
    }
  }
}
