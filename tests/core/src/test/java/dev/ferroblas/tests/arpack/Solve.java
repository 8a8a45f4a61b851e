package dev.ferroblas.tests.arpack;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.netlib.util.intW;

/** A caller of ARPACK's drivers, one step at a time. Its fields are the routines' arguments. */
final class Solve {
  final Precision precision;
  final boolean symmetric;
  final intW ido = new intW(0);
  final intW info = new intW(0);
  final int[] iparam = {1, 0, 300, 0, 0, 0, 1, 0, 0, 0, 0};
  UnaryOperator<double[]> operator;
  String which = "LM";
  int n;
  int nev;
  int ncv;
  int lworkl;
  double sigma;
  int[] ipntr;
  Object resid;
  Object v;
  Object workd;
  Object workl;

  // What extract() finds.
  double[] real;
  double[] imaginary;
  Object vectors;

  private final Object tol;

  /** With every array as short as the documentation allows. */
  Solve(
      Precision precision,
      boolean symmetric,
      int n,
      int nev,
      int ncv,
      UnaryOperator<double[]> operator) {
    this.precision = precision;
    this.symmetric = symmetric;
    this.n = n;
    this.nev = nev;
    this.ncv = ncv;
    this.operator = operator;
    lworkl = symmetric ? ncv * (ncv + 8) : 3 * ncv * (ncv + 2);
    ipntr = new int[symmetric ? 11 : 14];
    resid = precision.zeros(n);
    v = precision.zeros(n * ncv);
    workd = precision.zeros(3 * n);
    workl = precision.zeros(lworkl);
    tol = precision.holder(0);
  }

  /** The three largest eigenvalues of {@code diag(1..100) * scale}. */
  static Solve ofDiagonal(Precision precision, boolean symmetric, double scale) {
    return new Solve(precision, symmetric, 100, 3, 12, diagonal(scale));
  }

  static UnaryOperator<double[]> diagonal(double scale) {
    return x -> IntStream.range(0, x.length).mapToDouble(i -> scale * (i + 1) * x[i]).toArray();
  }

  /** Applies the operator as reverse communication asks; false when the routine has finished. */
  static boolean answer(
      Precision precision,
      intW ido,
      int n,
      int[] ipntr,
      Object workd,
      UnaryOperator<double[]> operator) {
    if (ido.val == 99) {
      return false;
    }
    assertEquals(1, Math.abs(ido.val));
    double[] y = operator.apply(Precision.read(workd, ipntr[0] - 1, n));
    for (int i = 0; i < n; i++) {
      precision.set(workd, ipntr[1] - 1 + i, y[i]);
    }
    return true;
  }

  boolean step() {
    precision.call(
        symmetric ? "saupd" : "naupd",
        ido,
        "I",
        n,
        which,
        nev,
        tol,
        resid,
        ncv,
        v,
        n,
        iparam,
        ipntr,
        workd,
        workl,
        lworkl,
        info);
    return answer(precision, ido, n, ipntr, workd, operator);
  }

  Solve steps(int most) {
    int taken = 0;
    while (taken < most && step()) {
      taken++;
    }
    return this;
  }

  Solve finish() {
    steps(Integer.MAX_VALUE);
    assertEquals(0, info.val);
    extract();
    assertEquals(0, info.val);
    return this;
  }

  /** For a symmetric problem, with the lengths that Spark, Breeze and MTJ pass. */
  void extract() {
    int room = symmetric ? nev : nev + 1;
    Object dr = precision.zeros(room);
    Object di = precision.zeros(room);
    vectors = precision.zeros(n * room);
    boolean[] select = new boolean[ncv];
    double reached = Precision.held(tol);
    if (symmetric) {
      precision.call(
          "seupd",
          true,
          "A",
          select,
          dr,
          vectors,
          n,
          sigma,
          "I",
          n,
          which,
          new intW(nev),
          reached,
          resid,
          ncv,
          v,
          n,
          iparam,
          ipntr,
          workd,
          workl,
          lworkl,
          info);
    } else {
      precision.call(
          "neupd",
          true,
          "A",
          select,
          dr,
          di,
          vectors,
          n,
          sigma,
          0.0,
          precision.zeros(3 * ncv),
          "I",
          n,
          which,
          new intW(nev),
          reached,
          resid,
          ncv,
          v,
          n,
          iparam,
          ipntr,
          workd,
          workl,
          lworkl,
          info);
    }
    real = Precision.read(dr, 0, iparam[4]);
    imaginary = Precision.read(di, 0, iparam[4]);
  }

  double[] vector(int column) {
    return Precision.read(vectors, column * n, n);
  }

  /** Finishes a solve made by {@link #ofDiagonal}, and checks its answer. */
  void assertFindsDiagonal(double scale) {
    double[] found = finish().real.clone();
    Arrays.sort(found);
    assertArrayEquals(
        new double[] {98 * scale, 99 * scale, 100 * scale},
        found,
        10 * scale * precision.tolerance);
  }
}
