package dev.ferroblas.tests.gpu;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.ferroblas.Ferroblas;
import dev.ferroblas.routines.Blas;
import java.util.Arrays;

/** A program that holds a GPU backend to BLAS's rules for empty sums, NaN and zero pivots. */
final class Edges {
  private static final int N = 40;

  private Edges() {}

  public static void main(String[] none) {
    double[] ones = filled(1);
    double[] nan = filled(Double.NaN);

    double[] c = filled(3);
    Blas.dgemm("N", "N", N, N, 0, 1, nan, 0, N, nan, 0, 1, 2, c, 0, N);
    assertArrayEquals(filled(6), c, "k = 0 scales C");
    Blas.dgemm("N", "N", N, N, N, 0, nan, 0, N, nan, 0, N, 2, c, 0, N);
    assertArrayEquals(filled(12), c, "alpha = 0 reads neither A nor B");
    assertEquals(0, Workload.gpuCalls());

    // Twice, so that the device's memory holds the first one's NaN.
    Blas.dgemm("N", "N", N, N, N, 1, nan, 0, N, ones, 0, N, 1, c, 0, N);
    assertArrayEquals(nan, c, "NaN in A reaches C");
    Blas.dgemm("N", "N", N, N, N, 1, ones, 0, N, ones, 0, N, 0, c, 0, N);
    assertArrayEquals(filled(N), c, "gemm with beta = 0 does not read C");
    c = nan.clone();
    Blas.dsyr2k("U", "N", N, N, 1, nan, 0, N, ones, 0, N, 1, c, 0, N);
    Blas.dsyr2k("U", "N", N, N, 1, ones, 0, N, ones, 0, N, 0, c, 0, N);
    assertEquals(2 * N, c[N], "syr2k with beta = 0 does not read C");
    assertEquals(Double.NaN, c[1], "syr2k leaves the other triangle");

    // With an upper triangle, the last row of the result depends on the last row of B alone.
    double[] b = filled(2);
    b[0] = Double.POSITIVE_INFINITY;
    Blas.dtrmm("L", "U", "N", "N", N, N, 1, ones, 0, N, b, 0, N);
    assertEquals(2, b[N - 1], "trmm does not multiply by the other triangle");
    assertEquals(2 * N, b[N]);

    double[] singular = ones.clone();
    singular[0] = 0;
    b = filled(2);
    b[0] = 5;
    Blas.dtrsm("L", "U", "N", "N", N, N, 1, singular, 0, N, b, 0, N);
    assertFalse(Double.isFinite(b[0]), "trsm divides by a zero pivot");
    assertEquals(2, b[N - 1]);

    assertEquals(6, Workload.gpuCalls());
    System.out.println("backend=" + Ferroblas.backend());
  }

  private static double[] filled(double value) {
    double[] matrix = new double[N * N];
    Arrays.fill(matrix, value);
    return matrix;
  }
}
