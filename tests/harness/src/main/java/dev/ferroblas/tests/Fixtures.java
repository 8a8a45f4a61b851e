package dev.ferroblas.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.netlib3.FerroBLAS;
import dev.ferroblas.netlib3.FerroLAPACK;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.function.IntConsumer;
import org.netlib.util.intW;

/** Inputs, plain-Java oracles and threads for the cases. */
public final class Fixtures {
  public static final FerroBLAS BLAS = new FerroBLAS();
  public static final FerroLAPACK LAPACK = new FerroLAPACK();

  private Fixtures() {}

  public static double[] filled(int length, double value) {
    double[] array = new double[length];
    Arrays.fill(array, value);
    return array;
  }

  public static double[] random(int length, long seed) {
    return new Random(seed).doubles(length, -1, 1).toArray();
  }

  public static double[] symmetric(int n, long seed) {
    double[] a = random(n * n, seed);
    for (int j = 0; j < n; j++) {
      for (int i = 0; i < j; i++) {
        a[j + i * n] = a[i + j * n];
      }
    }
    return a;
  }

  /** A square matrix times the column of {@code x} that starts at {@code offset}. */
  public static double[] times(int n, double[] a, double[] x, int offset) {
    double[] y = new double[n];
    for (int j = 0; j < n; j++) {
      for (int i = 0; i < n; i++) {
        y[i] += a[i + j * n] * x[offset + j];
      }
    }
    return y;
  }

  public static void assertClose(double[] expected, double[] actual, int offset, double tolerance) {
    for (int i = 0; i < expected.length; i++) {
      assertEquals(expected[i], actual[offset + i], tolerance);
    }
  }

  /** Multiplies two random matrices, and checks the product on a random vector. */
  public static void multiply(int n, long seed) {
    double[] a = random(n * n, seed);
    double[] b = random(n * n, seed + 1);
    double[] c = filled(n * n, Double.NaN);
    BLAS.dgemm("N", "N", n, n, n, 1, a, n, b, n, 0, c, n);
    double[] x = random(n, seed + 2);
    assertClose(times(n, a, times(n, b, x, 0), 0), times(n, c, x, 0), 0, 1e-12 * n);
  }

  /** Factors and solves a random system, and checks the residual. */
  public static void solve(int n, long seed) {
    double[] a = random(n * n, seed);
    double[] b = random(n, seed + 1);
    double[] factors = a.clone();
    double[] x = b.clone();
    int[] pivots = new int[n];
    intW info = new intW(-99);
    LAPACK.dgetrf(n, n, factors, n, pivots, info);
    assertEquals(0, info.val);
    LAPACK.dgetrs("N", n, 1, factors, n, pivots, x, n, info);
    double size = Arrays.stream(x).map(Math::abs).sum();
    assertClose(b, times(n, a, x, 0), 0, 1e-14 * n * size);
  }

  /** Diagonalises a random symmetric matrix with the least legal workspace, as Breeze does. */
  public static void diagonalise(int n, long seed) {
    double[] a = symmetric(n, seed);
    double[] vectors = a.clone();
    double[] values = new double[n];
    intW info = new intW(-99);
    LAPACK.dsyev("V", "L", n, vectors, n, values, new double[3 * n - 1], 3 * n - 1, info);
    assertEquals(0, info.val);
    for (int j : new int[] {0, n / 2, n - 1}) {
      double[] scaled = Arrays.stream(vectors, j * n, j * n + n).map(v -> v * values[j]).toArray();
      assertClose(scaled, times(n, a, vectors, j * n), 0, 1e-13 * n);
      assertTrue(Arrays.stream(vectors, j * n, j * n + n).map(v -> v * v).sum() > 0.999);
    }
  }

  public static void together(int count, IntConsumer work) {
    together(count, Thread::new, work);
  }

  /** Starts that many threads at one signal, and fails if any does. */
  public static void together(int count, ThreadFactory factory, IntConsumer work) {
    CountDownLatch ready = new CountDownLatch(count);
    List<FutureTask<Void>> tasks = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int index = i;
      FutureTask<Void> task =
          new FutureTask<>(
              () -> {
                ready.countDown();
                ready.await();
                work.accept(index);
                return null;
              });
      tasks.add(task);
      factory.newThread(task).start();
    }
    try {
      for (FutureTask<Void> task : tasks) {
        task.get();
      }
    } catch (InterruptedException | ExecutionException failure) {
      throw new AssertionError(failure);
    }
  }
}
