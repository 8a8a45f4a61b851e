package dev.ferroblas.tests.arpack;

import static dev.ferroblas.tests.Fixtures.together;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.f2j.F2j;
import dev.ferroblas.f2j.F2jSolve;
import dev.ferroblas.tests.ChildJvm;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netlib.util.doubleW;
import org.netlib.util.intW;

/** Solves never disturb each other, however their steps are spread over threads and time. */
class IsolationTest {
  @ParameterizedTest
  @ValueSource(strings = {"auto", "builtin", "java", "reference"})
  void fourThreadsSolveAtOnce(String backend) {
    ChildJvm.of(FourThreads.class).backend(backend).run();
  }

  /** Each thread has eigenvalues of its own, so shared state shows in the answers. */
  static final class FourThreads {
    public static void main(String[] args) {
      together(
          4,
          thread -> {
            for (int round = 0; round < 6; round++) {
              Solve.ofDiagonal(Precision.D, round % 3 != 2, thread + 1)
                  .assertFindsDiagonal(thread + 1);
            }
          });
    }
  }

  @Test
  void solvesInterleaveOnOneThread() {
    List<Solve> solves = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      solves.add(Solve.ofDiagonal(i < 4 ? Precision.D : Precision.S, i % 2 == 0, i + 1).steps(i));
    }
    for (int step = 0; step < 30; step++) {
      solves.forEach(solve -> assertTrue(solve.step()));
    }
    for (int i = 0; i < solves.size(); i++) {
      solves.get(i).assertFindsDiagonal(i + 1);
    }
  }

  @Test
  void aSolveMovesBetweenThreads() {
    Solve solve = Solve.ofDiagonal(Precision.D, true, 2);
    for (int move = 0; move < 5; move++) {
      together(1, thread -> solve.steps(7));
    }
    solve.assertFindsDiagonal(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void earlierSolvesChangeNoBitOfALaterOne(boolean symmetric) {
    Solve first = Solve.ofDiagonal(Precision.D, symmetric, 1).steps(1);
    double[] start = Precision.read(first.v, 0, first.n);
    first.finish();
    Solve abandoned = Solve.ofDiagonal(Precision.D, symmetric, 5).steps(20);
    Solve again = Solve.ofDiagonal(Precision.D, symmetric, 1);
    again.workl = abandoned.workl;
    assertArrayEquals(start, Precision.read(again.steps(1).v, 0, again.n));
    assertArrayEquals(first.real, again.finish().real);
  }

  @Test
  void twoSolvesShareOneWorkArrayAtDifferentOffsets() {
    double[] workl = new double[2 * 33];
    int[][] ipntr = new int[2][11];
    intW[] ido = {new intW(0), new intW(0)};
    double[][] workd = new double[2][15];
    double[][] resid = new double[2][5];
    double[][] v = new double[2][15];
    for (int step = 0; step < 6; step++) {
      int i = step % 2;
      int[] iparam = {1, 0, 300, 0, 0, 0, 1, 0, 0, 0, 0};
      Precision.invoke(
          "dsaupd",
          ido[i],
          "I",
          5,
          "LM",
          1,
          new doubleW(0),
          resid[i],
          0,
          3,
          v[i],
          0,
          5,
          iparam,
          0,
          ipntr[i],
          0,
          workd[i],
          0,
          workl,
          33 * i,
          33,
          new intW(0));
      Solve.answer(Precision.D, ido[i], 5, ipntr[i], workd[i], Solve.diagonal(1));
    }
    assertTrue(v[0][14] != 0);
    assertArrayEquals(v[0], v[1]);
  }

  @Test
  void continuingAnUnknownSolveIsRefused() {
    Solve copied = Solve.ofDiagonal(Precision.D, true, 1).steps(3);
    Object workl = copied.workl;
    copied.workl = ((double[]) workl).clone();
    assertTrue(
        assertThrows(IllegalStateException.class, copied::step)
            .getMessage()
            .contains("same arrays"));
    copied.workl = workl;
    copied.assertFindsDiagonal(1);
    assertThrows(IllegalStateException.class, copied::step);
  }

  @Test
  void twoCallsAtOnceInOneWorkArrayAreRefused() {
    double[] work = new double[1];
    F2jSolve running = F2j.resume(work, 0, true);
    assertThrows(IllegalStateException.class, () -> F2j.resume(work, 0, false));
    running.leave(true);
  }

  @Test
  void abandonedSolvesLeakNothing() {
    ChildJvm.of(Abandons.class).backend("java").options("-XX:ActiveProcessorCount=2").run();
  }

  /** Drops many solves half-way, and counts the loaders that survive collection. */
  static final class Abandons {
    private static final int IDLE_LIMIT = 4;
    private static final int MOST_COLLECTIONS = 1000;

    /** Every loader that a solve has had, for as long as it lives. */
    private static final Set<ClassLoader> LOADERS = Collections.newSetFromMap(new WeakHashMap<>());

    public static void main(String[] args) throws InterruptedException {
      abandon(20);
      for (int i = 0; i < MOST_COLLECTIONS && LOADERS.size() > IDLE_LIMIT; i++) {
        System.gc();
        Thread.sleep(10);
        // If the JVM has yet to report the dead arrays, this one gets a new loader, which counts.
        started(3).assertFindsDiagonal(3);
      }
      assertEquals(IDLE_LIMIT, LOADERS.size());
    }

    private static void abandon(int count) {
      List<Solve> underWay = new ArrayList<>();
      while (underWay.size() < count) {
        underWay.add(started(1));
      }
    }

    private static Solve started(double scale) {
      Solve solve = Solve.ofDiagonal(Precision.D, true, scale).steps(5);
      F2jSolve state = F2j.resume(solve.workl, 0, false);
      LOADERS.add(state.arpack().getClass().getClassLoader());
      state.leave(false);
      return solve;
    }
  }
}
