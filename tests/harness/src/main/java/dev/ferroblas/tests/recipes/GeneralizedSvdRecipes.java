package dev.ferroblas.tests.recipes;

import static dev.ferroblas.tests.calls.Comparisons.AS_SET;
import static dev.ferroblas.tests.calls.Comparisons.ROW_SIGN;
import static dev.ferroblas.tests.calls.Fills.ORTHOGONAL;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Matrix;
import dev.ferroblas.tests.calls.Operand;
import dev.ferroblas.tests.calls.Recipe;
import dev.ferroblas.tests.calls.Recipes;
import java.util.stream.IntStream;

/** The generalized singular value decomposition. */
public final class GeneralizedSvdRecipes extends Recipes {
  public GeneralizedSvdRecipes() {
    decomposes("ggsvd").ignore("iwork").residual("iwork sorts", GeneralizedSvdRecipes::unsorted);
    decomposes("tgsja")
        .set("tola tolb", GeneralizedSvdRecipes::rankTolerance)
        .after("ggsvp", "jobu=N jobv=N jobq=N u= v= q=")
        .fill("u v q", ORTHOGONAL)
        .ignore("ncycle");
    recipe("ggsvp")
        .set("tola tolb", GeneralizedSvdRecipes::rankTolerance)
        .looser(10)
        .residual(
            "U' A Q and V' B Q", (in, out) -> reduced(in, out, out.matrix("a"), out.matrix("b")));
    recipe("lags2")
        .compareTogether("csu snu", ROW_SIGN)
        .compareTogether("csv snv", ROW_SIGN)
        .compareTogether("csq snq", ROW_SIGN);
  }

  /** As ggsvd chooses it, for matrices whose norm is about 4. */
  private static double rankTolerance(Call call) {
    int size = Math.max(call.get("n"), Math.max(call.get("m"), call.get("p")));
    return 4.0 * size * call.epsilon();
  }

  private static Recipe decomposes(String routine) {
    return recipe(routine)
        .compareTogether("alpha beta", AS_SET)
        .ignore("a b u v q")
        .residual("U' A Q = C R and V' B Q = S R", GeneralizedSvdRecipes::decomposed);
  }

  private static double decomposed(Call in, Call out) {
    int m = in.get("m");
    int n = in.get("n");
    int k = out.get("k");
    int rank = k + out.get("l");
    // R stands in the last columns of a, and goes on in b when a has too few rows.
    Matrix r =
        Matrix.of(
            rank,
            n,
            (i, j) -> {
              double stored = i < m ? out.array("a").get(i, j) : out.array("b").get(i - k, j);
              return j < n - rank + i ? 0 : stored;
            });
    Operand alpha = out.array("alpha");
    Operand beta = out.array("beta");
    return reduced(
        in,
        out,
        Matrix.of(m, n, (i, j) -> alpha.get(i) * r.get(i, j)),
        Matrix.of(in.get("p"), n, (i, j) -> beta.get(k + i) * r.get(k + i, j)));
  }

  private static double reduced(Call in, Call out, Matrix a, Matrix b) {
    Matrix u = Reductions.factor(in, out, "u", a.rows);
    Matrix v = Reductions.factor(in, out, "v", b.rows);
    Matrix q = Reductions.factor(in, out, "q", a.cols);
    return Math.max(
        Reductions.equivalence(in.matrix("a").leading(a.rows, a.cols), a, u, q),
        Reductions.equivalence(in.matrix("b").leading(b.rows, b.cols), b, v, q));
  }

  /** The largest rise in alpha after the exchanges that iwork lists. */
  private static double unsorted(Call in, Call out) {
    Operand alpha = out.array("alpha");
    double[] values = IntStream.range(0, alpha.rows()).mapToDouble(alpha::get).toArray();
    double rise = 0;
    for (int i = out.get("k"); i < Math.min(in.get("m"), out.get("k") + out.get("l")); i++) {
      int other = (int) out.array("iwork").get(i) - 1;
      double largest = values[other];
      values[other] = values[i];
      values[i] = largest;
      rise = Math.max(rise, i == 0 ? 0 : largest - values[i - 1]);
    }
    return rise;
  }
}
