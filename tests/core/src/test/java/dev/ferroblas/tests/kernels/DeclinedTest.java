package dev.ferroblas.tests.kernels;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ferroblas.routines.Lapack;
import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Outcome;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.netlib.util.doubleW;
import org.netlib.util.intW;

/** A partial kernel's cause for declining reaches the log, and another tier serves the call. */
class DeclinedTest {
  private static final int ORDER = 30;

  @Test
  void eachCauseIsLoggedOnce() {
    Outcome outcome =
        Outcome.of(ChildJvm.of(DeclinedTest.class).property("ferroblas.log", "debug"));
    outcome.hasOneLine("declines a call to dgeqp3", "lacks these options");
    outcome.hasOneLine("declines a call to dgecon", "near overflow or underflow");
  }

  public static void main(String[] none) {
    intW info = new intW(-1);
    double[] work = new double[100 * ORDER];
    for (int repeat = 0; repeat < 2; repeat++) {
      // The kernel cannot move a given column to the front.
      int[] pivots = new int[ORDER];
      pivots[7] = 1;
      Lapack.dgeqp3(
          ORDER,
          ORDER,
          random(),
          0,
          ORDER,
          pivots,
          0,
          new double[ORDER],
          0,
          work,
          0,
          work.length,
          info);
      assertEquals(8, pivots[0]);

      // This kernel's entry returns a number in place of a status.
      double[] identity = new double[ORDER * ORDER];
      for (int i = 0; i < ORDER; i++) {
        identity[i * (ORDER + 1)] = 1;
      }
      doubleW reciprocal = new doubleW(-1);
      Lapack.dgecon(
          "1", ORDER, identity, 0, ORDER, 1e300, reciprocal, work, 0, new int[ORDER], 0, info);
      assertEquals(1e-300, reciprocal.val, 1e-310);
    }
  }

  private static double[] random() {
    return new Random(1).doubles(ORDER * ORDER).toArray();
  }
}
