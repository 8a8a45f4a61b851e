package dev.ferroblas.mllib.rows;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Batches give the sums of the definition, and none is lost in silence. */
@ExtendWith(InTask.class)
class OuterProductsTest {
  @ParameterizedTest
  @CsvSource({"16, 1", "37, 600", "401, 260"})
  void sumsAreThoseOfTheDefinition(int features, int rows) {
    Random random = new Random(features);
    double[] found = new double[features * (features + 1) / 2];
    double[] expected = found.clone();
    for (int row = 0; row < rows; row++) {
      // Small integers make every sum exact.
      double[] x = random.ints(features, -9, 10).asDoubleStream().toArray();
      for (int i = 1; row % 2 == 1 && i < features; i++) {
        x[i] = random.nextInt(12) == 0 ? x[i] : 0;
      }
      x[0] = 1 + row % 5;
      int weight = 1 + row % 3;
      assertTrue(OuterProducts.add(weight, new Entries(features, null, x), found));
      for (int j = 0, at = 0; j < features; j++) {
        for (int i = 0; i <= j; i++) {
          expected[at++] += weight * x[i] * x[j];
        }
      }
    }
    OuterProducts.flush();
    assertArrayEquals(expected, found, 0.0);
  }

  @Test
  void aTaskThatEndsWithRowsInABatchFails() {
    double[] ones = new double[16];
    Arrays.fill(ones, 1);
    assertTrue(OuterProducts.add(1, new Entries(16, null, ones), new double[136]));
    assertTrue(
        assertThrows(RuntimeException.class, InTask::end).getMessage().contains("still holds"));
  }

  @Test
  void aCallIsCutBeforeItHoldsAPinForLong() {
    assertEquals(512, BatchSize.pinned(512, 1000));
    assertEquals(128, BatchSize.pinned(512, 1 << 20));
    assertEquals(1, BatchSize.pinned(512, 1L << 40));
  }
}
