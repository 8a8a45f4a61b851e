import breeze.linalg.DenseMatrix;
import breeze.linalg.operators.HasOps$;
import dev.ferroblas.Ferroblas;
import dev.ferroblas.stats.CallTotals;
import java.util.Random;

/** Has Breeze compute {@code a \ (a * x)}, which must give x again, and says who did the work. */
public final class Main {
  private static final int N = 400;

  private Main() {}

  public static void main(String[] args) {
    Ferroblas.install();
    DenseMatrix<Object> a = random(1);
    DenseMatrix<Object> x = random(2);
    // Scala would find these two implicitly.
    DenseMatrix<Object> b = HasOps$.MODULE$.impl_OpMulMatrix_DMD_DMD_eq_DMD().apply(a, x);
    DenseMatrix<Object> solved = HasOps$.MODULE$.impl_OpSolveMatrixBy_DMD_DMD_eq_DMD().apply(a, b);
    for (int i = 0; i < N * N; i++) {
      double error = ((double[]) solved.data())[i] - ((double[]) x.data())[i];
      if (!(Math.abs(error) < 1e-8)) {
        throw new AssertionError("element " + i + " is off by " + error);
      }
    }
    System.out.println("backend=" + Ferroblas.backend());
    for (CallTotals totals : Ferroblas.statistics()) {
      System.out.println(totals.routine() + "=" + totals.tier());
    }
  }

  private static DenseMatrix<Object> random(long seed) {
    return new DenseMatrix<>(N, N, new Random(seed).doubles(N * N, -1, 1).toArray());
  }
}
