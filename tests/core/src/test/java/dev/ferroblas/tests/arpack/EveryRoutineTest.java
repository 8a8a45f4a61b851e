package dev.ferroblas.tests.arpack;

import static dev.ferroblas.tests.arpack.Precision.invoke;
import static dev.ferroblas.tests.arpack.Precision.read;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ludovic.netlib.arpack.ARPACK;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.netlib.util.floatW;
import org.netlib.util.intW;

/** Calls each of ARPACK's routines, on arrays no longer than its specification asks. */
class EveryRoutineTest {
  private static final int N = 6;
  private static final double[] SPECTRUM = {1, 2, 3, 4, 5, 6};

  private final intW info = new intW(0);
  private Precision p;

  @Test
  void allGiveKnownAnswers() {
    Precision.CALLED.clear();
    for (Precision precision : Precision.values()) {
      p = precision;
      for (boolean symmetric : new boolean[] {true, false}) {
        Solve.ofDiagonal(p, symmetric, 1).assertFindsDiagonal(1);
        iteration(symmetric);
        factorisation(symmetric);
      }
      smallEigenproblems();
      selection();
      sorting();
      assertPrints("2.5", () -> p.call("vout", 6, 2, p.array(1, 2.5), 4, "title"));
      assertPrints("2.5", () -> p.call("mout", 6, 1, 2, p.array(1, 2.5), 1, 4, "title"));
      // These reset counters that no routine outside a solve reports.
      p.call("stats");
      p.call("statn");
    }
    utilities();

    Set<String> names = new TreeSet<>();
    Arrays.stream(ARPACK.class.getMethods()).map(Method::getName).forEach(names::add);
    names.remove("getInstance");
    assertEquals(58, names.size());
    assertEquals(names, new TreeSet<>(Precision.CALLED));
  }

  private void iteration(boolean symmetric) {
    Solve s = Solve.ofDiagonal(p, symmetric, 1);
    int ncv = s.ncv;
    intW nev = new intW(s.nev);
    intW np = new intW(ncv - s.nev);
    intW limit = new intW(300);
    Object h = p.zeros(ncv * (symmetric ? 2 : ncv));
    Object q = p.zeros(ncv * ncv);
    Object workl = p.zeros(ncv * (symmetric ? 3 : ncv + 3));
    Object ritz = p.zeros(ncv);
    Object ritzi = p.zeros(ncv);
    Object bounds = p.zeros(ncv);
    int[] ipntr = new int[3];
    do {
      if (symmetric) {
        p.call(
            "saup2", s.ido, "I", s.n, "LM", nev, np, 1e-6, s.resid, 1, 1, 1, limit, s.v, s.n, h,
            ncv, ritz, bounds, q, ncv, workl, ipntr, s.workd, s.info);
      } else {
        p.call(
            "naup2", s.ido, "I", s.n, "LM", nev, np, 1e-6, s.resid, 1, 1, 1, limit, s.v, s.n, h,
            ncv, ritz, ritzi, bounds, q, ncv, workl, ipntr, s.workd, s.info);
      }
    } while (Solve.answer(p, s.ido, s.n, ipntr, s.workd, s.operator));
    assertArrayEquals(new double[] {98, 99, 100}, sorted(ritz, 3), 1e-2);
  }

  /** Reduces diag(1..6) in full, then filters its three lowest eigenvalues out. */
  private void factorisation(boolean symmetric) {
    Object resid = p.zeros(N);
    Object rnorm = p.holder(0);
    Object v = p.zeros(N * N);
    Object workd = p.zeros(3 * N);
    int[] ipntr = new int[3];
    p.call("getv0", new intW(0), "I", 1, false, N, 1, v, N, resid, rnorm, ipntr, workd, info);
    assertEquals(
        Math.sqrt(Arrays.stream(read(resid, 0, N)).map(x -> x * x).sum()),
        Precision.held(rnorm),
        p.tolerance);

    Object h = p.zeros(N * (symmetric ? 2 : N));
    intW ido = new intW(0);
    do {
      p.call(
          symmetric ? "saitr" : "naitr",
          ido,
          "I",
          N,
          0,
          N,
          1,
          resid,
          rnorm,
          v,
          N,
          h,
          N,
          ipntr,
          workd,
          info);
    } while (Solve.answer(p, ido, N, ipntr, workd, Solve.diagonal(1)));

    Object values = p.zeros(N);
    Object q = p.zeros(N * N);
    Object shifts = p.array(1, 2, 3);
    if (symmetric) {
      p.call("seigt", 0.0, N, h, N, values, p.zeros(N), p.zeros(3 * N - 2), info);
      p.call("sapps", N, 3, 3, shifts, v, N, h, N, resid, q, N, p.zeros(2 * N));
    } else {
      p.call(
          "neigh",
          0.0,
          new intW(N),
          h,
          N,
          values,
          p.zeros(N),
          p.zeros(N),
          q,
          N,
          p.zeros(N * (N + 3)),
          info);
      p.call(
          "napps",
          N,
          new intW(3),
          3,
          shifts,
          p.zeros(3),
          v,
          N,
          h,
          N,
          resid,
          q,
          N,
          p.zeros(N),
          p.zeros(2 * N));
    }
    assertArrayEquals(SPECTRUM, sorted(values, N), p.tolerance);
    double trace = 0;
    for (int i = 0; i < 3; i++) {
      trace += Array.getDouble(h, symmetric ? N + i : i + i * N);
    }
    assertEquals(4 + 5 + 6, trace, p.tolerance);
  }

  private void smallEigenproblems() {
    Object d = p.array(2, 2);
    p.call("stqrb", 2, d, p.array(1), p.zeros(2), p.zeros(2), info);
    assertHolds(d, 1, 3);
    Object wr = p.zeros(2);
    Object wi = p.zeros(2);
    p.call("laqrb", true, 2, 1, 2, p.array(3, 2, -2, 3), 2, wr, wi, p.zeros(2), info);
    assertHolds(wr, 3, 3);
    assertHolds(wi, 2, -2);
  }

  private void selection() {
    Object ritz = p.array(-9, 1, 5);
    Object shifts = p.zeros(1);
    p.call("sgets", 1, "LM", new intW(2), new intW(1), ritz, p.zeros(3), shifts);
    assertHolds(ritz, 1, 5, -9);
    assertHolds(shifts, 1);

    intW kept = new intW(1);
    p.call(
        "ngets",
        1,
        "LM",
        kept,
        new intW(2),
        p.array(3, 1, 3),
        p.array(4, 0, -4),
        p.zeros(3),
        null,
        null);
    assertEquals(2, kept.val, "a conjugate pair is not split");

    intW converged = new intW(0);
    p.call("sconv", 3, p.array(1, 1, 100), p.array(0.05, 0.5, 0.5), 0.1, converged);
    assertEquals(2, converged.val);
    p.call("nconv", 2, p.array(1, 1), p.array(0, 100), p.array(0.5, 0.5), 0.1, converged);
    assertEquals(1, converged.val);
  }

  private void sorting() {
    Object x = p.array(3, 1, 2);
    p.call("sortr", "LA", false, 3, x, null);
    assertHolds(x, 1, 2, 3);
    Object companion = p.array(7, 8);
    p.call("sortc", "LM", true, 2, p.array(1, 2), p.array(5, 0), companion);
    assertHolds(companion, 8, 7);
    Object columns = p.array(1, 2, 3, 4);
    p.call("sesrt", "LA", true, 2, p.array(9, 8), 2, columns, 2);
    assertHolds(columns, 3, 4, 1, 2);
  }

  private static void utilities() {
    int[] x = {1, 2, 1};
    int[] y = new int[3];
    assertEquals(2, invoke("icnteq", 3, x, 1));
    invoke("iset", 3, 7, y, 1);
    invoke("icopy", 2, x, 1, y, -2);
    assertArrayEquals(new int[] {2, 7, 1}, y);
    invoke("iswap", 3, x, 1, y, 1);
    assertArrayEquals(new int[] {2, 7, 1}, x);
    assertPrints("4321", () -> invoke("ivout", 6, 1, new int[] {4321}, 6, "title"));
    floatW seconds = new floatW(-1);
    invoke("second", seconds);
    assertTrue(seconds.val >= 0);
  }

  private void assertHolds(Object array, double... expected) {
    assertArrayEquals(expected, read(array, 0, expected.length), p.tolerance);
  }

  private static double[] sorted(Object array, int count) {
    return Arrays.stream(read(array, 0, count)).sorted().toArray();
  }

  private static void assertPrints(String number, Runnable routine) {
    PrintStream original = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true));
    try {
      routine.run();
    } finally {
      System.setOut(original);
    }
    assertTrue(
        printed.toString().contains("title") && printed.toString().contains(number),
        printed::toString);
  }
}
