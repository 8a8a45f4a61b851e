package dev.ferroblas.tests.register;

import dev.ludovic.netlib.arpack.ARPACK;
import dev.ludovic.netlib.blas.BLAS;
import dev.ludovic.netlib.lapack.LAPACK;
import java.util.Arrays;
import org.netlib.util.intW;

/** A program that names netlib and not ferroblas, as a minimiser would meet it. */
final class Application {
  private static final int ORDER = 100;

  private Application() {}

  public static void main(String[] args) {
    double[] ones = new double[ORDER * ORDER];
    Arrays.fill(ones, 1);
    double[] product = new double[ORDER * ORDER];
    BLAS.getInstance()
        .dgemm("N", "N", ORDER, ORDER, ORDER, 1, ones, ORDER, ones, ORDER, 0, product, ORDER);
    double[] solution = {6};
    LAPACK.getInstance().dgesv(1, 1, new double[] {2}, 1, new int[1], solution, 1, new intW(0));
    int[] copy = new int[1];
    ARPACK.getInstance().icopy(1, new int[] {7}, 1, copy, 1);
    System.out.println("results " + product[0] + " " + solution[0] + " " + copy[0]);
    System.out.println("served by " + BLAS.getInstance().getClass().getName());
  }
}
