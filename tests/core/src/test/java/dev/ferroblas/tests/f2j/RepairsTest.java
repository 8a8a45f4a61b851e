package dev.ferroblas.tests.f2j;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.f2j.F2j;
import dev.ferroblas.tests.ChildJvm;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.netlib.util.doubleW;
import org.netlib.util.floatW;
import org.netlib.util.intW;

/** F2J without our checks before it, as its own routines call each other. */
class RepairsTest {
  @Test
  void illegalArgumentsThrowInsteadOfExiting() {
    ChildJvm.of(Illegal.class).run();
  }

  /** One error that LAPACK finds, and one that only BLAS does. */
  static final class Illegal {
    public static void main(String[] args) {
      double[] a = new double[4];
      assertRefused("dpotrf: argument 4", () -> F2j.lapack().dpotrf("U", 2, a, 0, 1, new intW(0)));
      assertRefused(
          "dgemv: argument 6", () -> F2j.lapack().dlarf("L", 2, 2, a, 0, 1, 1, a, 0, 1, a, 0));
    }

    private static void assertRefused(String start, Runnable call) {
      String message = assertThrows(IllegalArgumentException.class, call::run).getMessage();
      assertTrue(message.startsWith(start), message);
    }
  }

  @Test
  void infinityEndsTheScalingLoops() {
    ChildJvm.of(Infinite.class).run();
  }

  /** Each of these calls runs for ever in the published F2J. */
  static final class Infinite {
    public static void main(String[] args) {
      float infinity = Float.POSITIVE_INFINITY;
      doubleW r = new doubleW(0);
      F2j.lapack().dlartg(1, infinity, new doubleW(0), new doubleW(0), r);
      assertEquals(Double.NaN, r.val);
      floatW singleR = new floatW(0);
      F2j.lapack().slartg(-infinity, 1, new floatW(0), new floatW(0), singleR);
      assertEquals(Float.NaN, singleR.val);
      double[] a = {2};
      F2j.lapack().dlascl("G", 0, 0, infinity, 1, 1, 1, a, 0, 1, new intW(0));
      assertEquals(0, a[0]);
      float[] b = {2};
      F2j.lapack().slascl("G", 0, 0, 1, infinity, 1, 1, b, 0, 1, new intW(0));
      assertEquals(Float.NaN, b[0]);
    }
  }

  @Test
  void blasCallsThatOurChecksRefuseStillWork() {
    // The second column of C is absent, but F2J's dgemv and dger skip it, as v is zero there.
    double[] c = {1, 2};
    F2j.lapack().dlarf("R", 2, 2, new double[] {1, 0}, 0, 1, 2, c, 0, 2, new double[2], 0);
    assertArrayEquals(new double[] {-1, -2}, c);
  }

  @Test
  void aPencilsLeadingDimensionsMayDiffer() {
    assertArrayEquals(sortedSchurForm(6), sortedSchurForm(9), 1e-12);
  }

  /** A's and B's triangular forms, through hgeqz, tgex2 and a tgsen that has no Q to update. */
  private static double[] sortedSchurForm(int ldb) {
    int n = 6;
    Random random = new Random(3);
    double[] forms = new double[0];
    for (int trial = 0; trial < 10; trial++) {
      double[] a = random.doubles(n * n, -1, 1).toArray();
      double[] b = new double[(n - 1) * ldb + n];
      IntStream.range(0, n * n).forEach(i -> b[i % n + i / n * ldb] = random.nextGaussian());
      intW info = new intW(0);
      F2j.lapack()
          .dgges(
              "N",
              "N",
              "S",
              new Stable(),
              n,
              a,
              0,
              n,
              b,
              0,
              ldb,
              new intW(0),
              new double[n],
              0,
              new double[n],
              0,
              new double[n],
              0,
              null,
              0,
              1,
              null,
              0,
              1,
              new double[99],
              0,
              99,
              new boolean[n],
              0,
              info);
      assertEquals(0, info.val);
      DoubleStream dense = IntStream.range(0, n * n).mapToDouble(i -> b[i % n + i / n * ldb]);
      forms =
          DoubleStream.concat(
                  DoubleStream.of(forms), DoubleStream.concat(DoubleStream.of(a), dense))
              .toArray();
    }
    return forms;
  }

  /** Selects the eigenvalues in the left half-plane. */
  public static final class Stable {
    public static boolean select(double real, double imaginary, double beta) {
      return real * beta < 0;
    }
  }

  @Test
  void tgsenNegatesQOnlyIfItIsWanted() {
    for (boolean wanted : new boolean[] {true, false}) {
      float[] q = {1};
      float[] beta = {0};
      F2j.lapack()
          .stgsen(
              0,
              wanted,
              false,
              new boolean[1],
              0,
              1,
              new float[] {3},
              0,
              1,
              new float[] {-2},
              0,
              1,
              new float[1],
              0,
              new float[1],
              0,
              beta,
              0,
              q,
              0,
              1,
              null,
              0,
              1,
              new intW(0),
              new floatW(0),
              new floatW(0),
              null,
              0,
              new float[20],
              0,
              20,
              new int[1],
              0,
              1,
              new intW(0));
      assertEquals(2, beta[0]);
      assertEquals(wanted ? -1 : 1, q[0]);
    }
  }

  @Test
  void transposedSylvesterEquationTakesATwoByTwoBlock() {
    // A' R + L = C and -2 R - L = F, with D the identity, R = (1, 2) and L = (3, 4).
    double[] a = {1, -1, 1, 1};
    double[] c = {2, 7};
    double[] f = {-5, -8};
    F2j.lapack()
        .dtgsy2(
            "T",
            0,
            2,
            1,
            a,
            0,
            2,
            new double[] {2},
            0,
            1,
            c,
            0,
            2,
            new double[] {1, 0, 0, 1},
            0,
            2,
            new double[] {1},
            0,
            1,
            f,
            0,
            2,
            new doubleW(0),
            new doubleW(0),
            new doubleW(0),
            new int[5],
            0,
            new intW(0),
            new intW(0));
    assertArrayEquals(new double[] {1, 2}, c, 1e-14);
    assertArrayEquals(new double[] {3, 4}, f, 1e-14);
  }
}
