package dev.ferroblas.tests.arpack;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.Ferroblas;
import dev.ferroblas.stats.Tier;
import dev.ferroblas.tests.ChildJvm;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole solves against known eigenvalues, and the drivers' answers to bad input. */
class DriversTest {
  private static final int N = 40;

  /** The tridiagonal matrix with these constant diagonals. */
  private static UnaryOperator<double[]> toeplitz(double below, double diagonal, double above) {
    return x ->
        IntStream.range(0, N)
            .mapToDouble(
                i ->
                    diagonal * x[i]
                        + (i > 0 ? below * x[i - 1] : 0)
                        + (i < N - 1 ? above * x[i + 1] : 0))
            .toArray();
  }

  private static double twiceCosine(int k) {
    return 2 * Math.cos(k * Math.PI / (N + 1));
  }

  @ParameterizedTest
  @EnumSource
  void symmetricPairsOfTheLaplacian(Precision precision) {
    Solve solve = new Solve(precision, true, N, 4, 16, toeplitz(-1, 2, -1)).finish();
    assertEquals(4, solve.real.length);
    for (int k = 0; k < 4; k++) {
      double value = 2 + twiceCosine(4 - k);
      assertEquals(value, solve.real[k], precision.tolerance);
      double[] vector = solve.vector(k);
      assertEquals(1, Arrays.stream(vector).map(x -> x * x).sum(), precision.tolerance);
      assertArrayEquals(
          Arrays.stream(vector).map(x -> value * x).toArray(),
          solve.operator.apply(vector),
          precision.tolerance);
    }
  }

  @ParameterizedTest
  @EnumSource
  void complexPairsOfANonsymmetricMatrix(Precision precision) {
    Solve solve = new Solve(precision, false, N, 4, 20, toeplitz(-1, 1, 1)).finish();
    assertArrayEquals(new double[] {1, 1, 1, 1}, solve.real, precision.tolerance);
    assertArrayEquals(
        new double[] {-twiceCosine(1), -twiceCosine(2), twiceCosine(2), twiceCosine(1)},
        Arrays.stream(solve.imaginary).sorted().toArray(),
        precision.tolerance);
    double[] x = solve.vector(0);
    double[] y = solve.vector(1);
    assertEquals(
        1,
        IntStream.range(0, N).mapToDouble(i -> x[i] * x[i] + y[i] * y[i]).sum(),
        precision.tolerance);
    assertArrayEquals(
        IntStream.range(0, N).mapToDouble(i -> x[i] - solve.imaginary[0] * y[i]).toArray(),
        solve.operator.apply(x),
        precision.tolerance);
  }

  /** The published F2J extracts other eigenvalues than it found in many of these. */
  @Test
  void nonsymmetricExtractionReturnsTheValuesThatConverged() {
    for (int scale = 1; scale <= 20; scale++) {
      Solve.ofDiagonal(Precision.S, false, scale).assertFindsDiagonal(scale);
    }
  }

  @ParameterizedTest
  @CsvSource({"S,true", "S,false", "D,true", "D,false"})
  void shiftAndInvertFindsInteriorValues(Precision precision, boolean symmetric) {
    double sigma = 20.25;
    Solve solve =
        new Solve(
            precision,
            symmetric,
            N,
            3,
            10,
            x -> IntStream.range(0, N).mapToDouble(i -> x[i] / (i + 1 - sigma)).toArray());
    solve.sigma = sigma;
    solve.iparam[6] = 3;
    assertArrayEquals(
        new double[] {19, 20, 21},
        Arrays.stream(solve.finish().real).sorted().toArray(),
        precision.tolerance);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void illegalScalarsGiveArpacksOwnInfo(boolean symmetric) {
    assertInfo(-1, symmetric, solve -> solve.n = -5);
    assertInfo(-2, symmetric, solve -> solve.nev = 0);
    assertInfo(-3, symmetric, solve -> solve.ncv = solve.nev);
    assertInfo(-5, symmetric, solve -> solve.which = "XX");
    assertInfo(-7, symmetric, solve -> solve.ncv++);
    assertInfo(-10, symmetric, solve -> solve.iparam[6] = 9);
    assertInfo(
        -1,
        symmetric,
        solve -> {
          solve.n = 0;
          solve.workl = null;
        });
  }

  private static void assertInfo(int expected, boolean symmetric, Consumer<Solve> spoil) {
    Solve solve = Solve.ofDiagonal(Precision.D, symmetric, 1);
    spoil.accept(solve);
    solve.step();
    assertEquals(expected, solve.info.val);
    assertEquals(99, solve.ido.val);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void shortArraysAreRefusedByName(boolean symmetric) {
    assertShort("resid", symmetric, solve -> solve.resid = new double[99]);
    assertShort("v", symmetric, solve -> solve.v = new double[100 * 12 - 1]);
    assertShort("workd", symmetric, solve -> solve.workd = new double[299]);
    assertShort("workl", symmetric, solve -> solve.workl = new double[solve.lworkl - 1]);
    assertShort("ipntr", symmetric, solve -> solve.ipntr = new int[solve.ipntr.length - 1]);
  }

  private static void assertShort(String array, boolean symmetric, Consumer<Solve> spoil) {
    Solve solve = Solve.ofDiagonal(Precision.D, symmetric, 1);
    spoil.accept(solve);
    String message = assertThrows(IndexOutOfBoundsException.class, solve::step).getMessage();
    assertTrue(message.matches("d[sn]aupd\\b.*\\b" + array + "\\b.*"), message);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void spoiltPointersAreRefused(boolean symmetric) {
    Solve solve = Solve.ofDiagonal(Precision.D, symmetric, 1).steps(Integer.MAX_VALUE);
    solve.ipntr[6] = solve.lworkl;
    String message = assertThrows(IllegalArgumentException.class, solve::extract).getMessage();
    assertTrue(message.contains("ipntr"), message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "java"})
  void anOperatorThatOverflowsNeverHangsASolve(String backend) {
    ChildJvm.of(Overflows.class).backend(backend).run();
  }

  /** Spoils one product at each step of the first two restarts, then every later one too. */
  static final class Overflows {
    public static void main(String[] args) {
      for (Precision precision : Precision.values()) {
        double huge = precision == Precision.S ? Float.MAX_VALUE : Double.MAX_VALUE;
        for (double poison : new double[] {Double.NaN, Double.POSITIVE_INFINITY, huge}) {
          for (int step = 0; step < 14; step++) {
            for (int mode = 0; mode < 4; mode++) {
              run(precision, mode % 2 == 0, poison, step, mode < 2 ? step : Integer.MAX_VALUE);
            }
          }
        }
      }
    }

    private static void run(
        Precision precision, boolean symmetric, double poison, int from, int to) {
      int[] products = {0};
      Solve solve =
          new Solve(
              precision,
              symmetric,
              20,
              2,
              6,
              x -> {
                double[] y = Solve.diagonal(1).apply(x);
                int product = products[0]++;
                if (product >= from && product <= to) {
                  Arrays.fill(y, 0, 2, poison);
                }
                return y;
              });
      solve.iparam[2] = 20;
      solve.steps(10_000);
      assertEquals(99, solve.ido.val);
      if (solve.info.val >= 0 && solve.iparam[4] > 0) {
        solve.extract();
      }
    }
  }

  @Test
  void heavyBlasReachesNativeCode() {
    ChildJvm.of(Counted.class).property("ferroblas.stats", true).run();
  }

  /** A few steps of a large solve, and who served its products. */
  static final class Counted {
    public static void main(String[] args) {
      new Solve(Precision.D, true, 20_000, 3, 12, Solve.diagonal(1)).steps(20);
      assertTrue(
          Ferroblas.statistics().stream()
              .anyMatch(totals -> totals.routine().equals("dgemv") && totals.tier() != Tier.JAVA));
    }
  }
}
