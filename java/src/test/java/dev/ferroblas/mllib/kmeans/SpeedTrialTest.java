package dev.ferroblas.mllib.kmeans;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On made-up times, in nanoseconds; no clock is read. */
class SpeedTrialTest {
  private static final int BLOCK = 256;
  private static final double ESTIMATE = 1000;
  private static final double SETTING_UP = 1e6;

  private int oursRows;

  @ParameterizedTest
  @CsvSource({"500, 2000", "5000, 2000", "5000, 20000", "100000, 2000", "3000, 3100"})
  void manyRowsTakeHardlyLongerThanTheFasterWay(double sparks, double ours) {
    int rows = 1_000_000;
    double time = run(rows, row -> sparks, row -> ours);
    assertTrue(time < 1.03 * rows * Math.min(sparks, ours), () -> time / rows + " for each row");
  }

  @Test
  void noNumberOfRowsTakesMuchLongerThanSparksWay() {
    for (int rows = 1; rows < 100_000; rows += 1 + rows / 10) {
      double time = run(rows, row -> 20_000, row -> 2000);
      assertTrue(time < 1.15 * rows * 20_000, rows + " rows");
    }
  }

  @Test
  void nothingIsSetUpWhereSparksWayBeatsTheEstimate() {
    run(1_000_000, row -> 900, row -> 1);
    assertEquals(0, oursRows);
  }

  @Test
  void aColdStartIsForgiven() {
    run(100_000, row -> 10_000, row -> oursRows < BLOCK ? 1e6 : 2000);
    assertTrue(oursRows > 95_000, () -> oursRows + " rows");
  }

  @Test
  void aChangeInTheDataIsFollowed() {
    run(2_000_000, row -> row < 1_000_000 ? 20_000 : 1500, row -> 3000);
    assertEquals(1_000_000, oursRows, 100_000);
  }

  /** Returns the time in all, given that of each row either way. */
  private double run(int rows, IntToDoubleFunction sparks, IntToDoubleFunction ours) {
    SpeedTrial trial = new SpeedTrial(ESTIMATE, SETTING_UP);
    double time = 0;
    oursRows = 0;
    for (int row = 0; row < rows; ) {
      SpeedTrial.Turn turn = trial.next(BLOCK);
      int count = Math.min(rows - row, turn.isOurs ? BLOCK : turn.rows);
      double each = (turn.isOurs ? ours : sparks).applyAsDouble(row);
      time += count * each + (turn.isOurs && oursRows == 0 ? SETTING_UP : 0);
      trial.record(turn.isOurs, count, each);
      oursRows += turn.isOurs ? count : 0;
      row += count;
    }
    return time;
  }
}
