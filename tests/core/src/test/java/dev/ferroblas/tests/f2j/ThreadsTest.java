package dev.ferroblas.tests.f2j;

import static dev.ferroblas.tests.Fixtures.together;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ferroblas.netlib3.FerroLAPACK;
import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Provided;
import dev.ludovic.netlib.lapack.LAPACK;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.netlib.util.doubleW;
import org.netlib.util.intW;

/** F2J's LAPACK keeps state in static fields; no caller may notice. */
class ThreadsTest {
  private static final LAPACK FERROBLAS = new FerroLAPACK();

  @RepeatedTest(3)
  void firstCallsOfAJvmDoNotRace() {
    ChildJvm.of(FirstCalls.class).backend("java").run();
  }

  /** Eight threads reach {@code dlamch} together. */
  static final class FirstCalls {
    public static void main(String[] args) {
      LAPACK lapack = new FerroLAPACK();
      together(
          8,
          thread -> {
            double[] s = new double[3];
            double[] a = {3, 0, 0, 0, 2, 0, 0, 0, 1};
            lapack.dgesdd(
                "A",
                3,
                3,
                a,
                3,
                s,
                new double[9],
                3,
                new double[9],
                3,
                new double[99],
                99,
                new int[24],
                new intW(0));
            assertArrayEquals(new double[] {3, 2, 1}, s, 1e-14);
            assertEquals(Math.ulp(0.5), lapack.dlamch("E"));
            assertEquals(Float.MIN_NORMAL, lapack.slamch("S"));
          });
    }
  }

  @Test
  void concurrentEigenvectorsAreThoseOfOneThread() {
    ChildJvm.of(Eigenvectors.class).backend("java").run();
  }

  /** {@code dgeev} back-substitutes with {@code dlaln2}, whose scratch is static. */
  static final class Eigenvectors {
    private static final int N = 12;

    public static void main(String[] args) {
      double[][] matrices = new double[4][];
      double[][] alone = new double[4][];
      Arrays.setAll(matrices, i -> new Random(i).doubles(N * N, -1, 1).toArray());
      Arrays.setAll(alone, i -> vectors(matrices[i]));
      together(
          4,
          thread -> {
            for (int round = 0; round < 500; round++) {
              assertArrayEquals(alone[thread], vectors(matrices[thread]));
            }
          });
    }

    private static double[] vectors(double[] matrix) {
      double[] vr = new double[N * N];
      intW info = new intW(0);
      new FerroLAPACK()
          .dgeev(
              "N",
              "V",
              N,
              matrix.clone(),
              N,
              new double[N],
              new double[N],
              null,
              1,
              vr,
              N,
              new double[4 * N],
              4 * N,
              info);
      assertEquals(0, info.val);
      return vr;
    }
  }

  @Test
  void normEstimatesInterleave() {
    List<Estimate> estimates = new ArrayList<>();
    for (int n = 3; n < 7; n++) {
      estimates.add(new Estimate(n));
      estimates.forEach(Estimate::step);
    }
    for (int step = 0; step < 12; step++) {
      estimates.forEach(Estimate::step);
    }
    estimates.forEach(estimate -> assertEquals(estimate.x.length, estimate.norm.val, 1e-14));
  }

  /** The one-norm of diag(1..n), by {@code dlacon}. */
  private static final class Estimate {
    private final double[] x;
    private final double[] v;
    private final int[] signs;
    private final doubleW norm = new doubleW(0);
    private final intW kase = new intW(0);
    private boolean done;

    Estimate(int n) {
      x = new double[n];
      v = new double[n];
      signs = new int[n];
    }

    void step() {
      if (!done) {
        FERROBLAS.dlacon(x.length, v, x, signs, norm, kase);
        Arrays.setAll(x, i -> (i + 1) * x[i]);
        done = kase.val == 0;
      }
    }
  }

  /** Fails if another build of F2J brings state that {@code Repairs} has not considered. */
  @Test
  void noOtherRoutineHasStaticFields() throws IOException, ClassNotFoundException {
    Set<String> stateful = new TreeSet<>();
    try (ZipFile jar = new ZipFile(Provided.jars("f2j").get(0).toFile())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().matches("org/netlib/(blas|lapack)/\\w+\\.class")) {
          String name = entry.getName().replace(".class", "").replace('/', '.');
          Class<?> routine = Class.forName(name, false, getClass().getClassLoader());
          if (Arrays.stream(routine.getDeclaredFields())
              .anyMatch(field -> Modifier.isStatic(field.getModifiers()))) {
            stateful.add(routine.getSimpleName().substring(1));
          }
        }
      }
    }
    assertEquals(
        "lacon laln2 lamc1 lamc2 lamch laruv lasq3 lasq4 lasy2 rotm rotmg",
        String.join(" ", stateful));
  }
}
