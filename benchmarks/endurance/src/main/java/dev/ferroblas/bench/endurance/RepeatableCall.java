package dev.ferroblas.bench.endurance;

import static dev.ferroblas.tests.Fixtures.BLAS;
import static dev.ferroblas.tests.Fixtures.LAPACK;
import static dev.ferroblas.tests.Fixtures.random;
import static dev.ferroblas.tests.Fixtures.symmetric;

import java.util.function.Consumer;
import org.netlib.util.intW;

/** One call of a given order, with its arrays, that can be timed again and again. */
final class RepeatableCall {
  private final double[] original;
  private final double[] overwritten;
  private final Consumer<double[]> call;

  private RepeatableCall(double[] original, Consumer<double[]> call) {
    this.original = original;
    this.overwritten = new double[original.length];
    this.call = call;
  }

  /** A routine and an order, as in "dgemm:4000". */
  static RepeatableCall of(String description) {
    String routine = description.split(":")[0];
    int n = Integer.parseInt(description.split(":")[1]);
    intW info = new intW(0);
    double[] x = random(n, 2);
    int[] ints = new int[8 * n];
    switch (routine) {
      case "dspr":
        return new RepeatableCall(random(n * (n + 1) / 2, 1), ap -> BLAS.dspr("U", n, 1, x, 1, ap));
      case "dppsv":
        return new RepeatableCall(packedDefinite(n), ap -> LAPACK.dppsv("U", n, 1, ap, x, n, info));
      case "dgesv":
        return new RepeatableCall(
            random(n * n, 1), a -> LAPACK.dgesv(n, 1, a, n, ints, x, n, info));
      case "dgemm":
        double[] factor = random(n * n, 2);
        return new RepeatableCall(
            random(n * n, 1), c -> BLAS.dgemm("N", "N", n, n, n, 1, factor, n, factor, n, 0, c, n));
      case "dsyev":
        double[] least = new double[3 * n];
        return new RepeatableCall(
            symmetric(n, 1), a -> LAPACK.dsyev("V", "L", n, a, n, x, least, least.length, info));
      case "dgesdd":
        double[][] vectors = new double[2][n * n];
        double[] work = new double[7 * n * n + 4 * n];
        return new RepeatableCall(
            random(n * n, 1),
            a ->
                LAPACK.dgesdd(
                    "A",
                    n,
                    n,
                    a,
                    n,
                    x,
                    vectors[0],
                    n,
                    vectors[1],
                    n,
                    work,
                    work.length,
                    ints,
                    info));
      default:
        throw new IllegalArgumentException("no such call: " + description);
    }
  }

  double seconds() {
    System.arraycopy(original, 0, overwritten, 0, original.length);
    long start = System.nanoTime();
    call.accept(overwritten);
    return (System.nanoTime() - start) / 1e9;
  }

  double bestSeconds(int repeats) {
    double best = Double.POSITIVE_INFINITY;
    for (int i = 0; i < repeats; i++) {
      best = Math.min(best, seconds());
    }
    return best;
  }

  private static double[] packedDefinite(int n) {
    double[] packed = random(n * (n + 1) / 2, 1);
    for (int j = 1; j <= n; j++) {
      packed[j * (j + 1) / 2 - 1] = n;
    }
    return packed;
  }
}
