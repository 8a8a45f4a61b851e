package dev.ferroblas.mllib.recommend;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.ferroblas.mllib.rows.InTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** With factors of rank one, whose scores are exact. */
@ExtendWith(InTask.class)
class TopScoresTest {
  private static final float[] SOURCES = {1, -2};

  @Test
  void theBestComeFirst() {
    TopScores scores = new TopScores();
    float[] targets = {3, 9, -4, 7, 0};
    assertArrayEquals(new int[] {1, 3}, scores.best(SOURCES, 0, targets, 5, 2));
    assertArrayEquals(new int[] {2, 4, 0, 3, 1}, scores.best(SOURCES, 1, targets, 5, 9));
    assertEquals(8, scores.of(2));
  }

  @Test
  void tiesAndNanAreLeftToSpark() {
    assertNull(new TopScores().best(SOURCES, 0, new float[] {9, 7, 1, 7}, 4, 2));
    assertNull(new TopScores().best(SOURCES, 0, new float[] {9, 7, 1, Float.NaN}, 4, 1));
    assertNotNull(new TopScores().best(SOURCES, 0, new float[] {9, 7, 1, 1}, 4, 1));
  }
}
