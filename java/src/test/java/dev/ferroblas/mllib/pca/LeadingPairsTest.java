package dev.ferroblas.mllib.pca;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import org.junit.jupiter.api.Test;

/** On a matrix whose eigenpairs are known. */
class LeadingPairsTest {
  @Test
  void theLargestComeFirstWithPositiveSigns() {
    // 50 u u' + 25 v v' + e e', for u = (-3, 4, 0) / 5 and v = (4, 3, 0) / 5.
    LeadingPairs pairs = LeadingPairs.of(new double[] {34, -12, 0, -12, 41, 0, 0, 0, 1}, 3, 2);
    assertArrayEquals(new double[] {50, 25}, pairs.values, 1e-13);
    assertArrayEquals(new double[] {-0.6, 0.8, 0, 0.8, 0.6, 0}, pairs.vectors, 1e-14);
  }

  @Test
  void nanIsLeftToSpark() {
    assertNull(LeadingPairs.of(new double[] {1, 0, 0, Double.NaN}, 2, 1));
  }
}
