package dev.ferroblas.tests.recipes;

import static dev.ferroblas.tests.calls.Comparisons.CLOSE;
import static dev.ferroblas.tests.calls.Comparisons.MAGNITUDE;
import static dev.ferroblas.tests.calls.Comparisons.ROW_SIGN;
import static dev.ferroblas.tests.calls.Fills.COUNTING;
import static dev.ferroblas.tests.calls.Fills.POSITIVE;
import static dev.ferroblas.tests.calls.Fills.ZERO;
import static dev.ferroblas.tests.calls.Fills.entries;
import static dev.ferroblas.tests.calls.Fills.uniform;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Fill;
import dev.ferroblas.tests.calls.Matrix;
import dev.ferroblas.tests.calls.Operand;
import dev.ferroblas.tests.calls.Producer;
import dev.ferroblas.tests.calls.Recipe;
import dev.ferroblas.tests.calls.Recipes;

/** Orthogonal factorizations, their reflectors, and least squares. */
public final class QrRecipes extends Recipes {
  /** Most columns are free to move; the others are fixed at the front. */
  private static final Fill SOME_FIXED = entries((call, i, j) -> call.between(0, 5) == 0 ? 1 : 0);

  public QrRecipes() {
    pivoting();
    generating();
    multiplying();
    reflectors();
    leastSquares();
  }

  private static void pivoting() {
    recipe("geqp3 geqpf").fill("jpvt", SOME_FIXED);
    recipe("laqp2 laqps")
        .set("offset", c -> c.between(0, Math.min(2, c.get("m"))))
        .fill("jpvt", COUNTING)
        .fill("vn1 vn2", entries((c, i, j) -> remainingNorm(c, i)))
        // Downdating a norm may lose half of its digits before it is computed afresh.
        .compare("vn1", CLOSE.looser(100));
    recipe("latrz").set("l", c -> c.get("n") - c.get("m"));
  }

  private static void generating() {
    orthonormal("orgqr org2r", "a").after("geqrf", "n=k");
    orthonormal("orglq orgl2", "a").after("gelqf", "m=k");
    orthonormal("orgql org2l", "a").prepare(c -> placeLast(c, "geqlf", "n=k"));
    orthonormal("orgrq orgr2", "a").prepare(c -> placeLast(c, "gerqf", "m=k"));
    orthonormal("orgbr", "a")
        .afterIf(c -> c.is("vect", "Q"), "gebrd", "n=k tauq=tau")
        .afterIf(c -> c.is("vect", "P"), "gebrd", "m=k taup=tau");
    orthonormal("orghr", "a").after("gehrd");
    orthonormal("orgtr", "a").after("sytrd");
    orthonormal("opgtr", "q").after("sptrd");
  }

  private static void multiplying() {
    multiplies("ormqr orm2r", "geqrf", "m=%s n=k");
    multiplies("ormql orm2l", "geqlf", "m=%s n=k");
    multiplies("ormlq orml2", "gelqf", "m=k n=%s");
    multiplies("ormrq ormr2", "gerqf", "m=k n=%s");
    multiplies("ormrz ormr3", "tzrzf", "m=k n=%s").set("l", c -> c.get(order(c)) - c.get("k"));
    multiplies("ormhr", "gehrd", "n=%s");
    multiplies("ormtr", "sytrd", "n=%s");
    multiplies("opmtr", "sptrd", "n=%s");
    recipe("ormbr")
        .prepare(
            c -> {
              String links = c.is("vect", "Q") ? "m=%s n=k tauq=tau" : "m=k n=%s taup=tau";
              Producer.run(c, "gebrd", String.format(links, order(c)));
            });
  }

  private static void reflectors() {
    recipe("larf larfx").values("tau", 0, 1.2).prepare(QrRecipes::endInZeros);
    recipe("larz latzm").values("tau", 0, 1.2);
    recipe("larft larzt").fill("v", QrRecipes::small).fill("tau", POSITIVE);
    recipe("larzb").flags("direct", "B").flags("storev", "R");
  }

  private static void leastSquares() {
    recipe("laic1").values("job", 1, 2).values("sest", 0, 0.7);
    rankRevealing("gelsd").ignore("a iwork");
    rankRevealing("gelss")
        .where(c -> c.get("nrhs") > 0)
        .only("a", (c, i, j) -> i < c.get("rank") && !leavesLqFactors(c))
        .compare("a", ROW_SIGN);
    // Beyond the rank, rounding errors choose the pivots, and so whether a row is reflected.
    rankRevealing("gelsy gelsx")
        .fill("jpvt", ZERO)
        .only("a", (c, i, j) -> j < c.get("rank"))
        .compare("a", MAGNITUDE)
        .only("jpvt", (c, i, j) -> i < c.get("rank"));
    // Random rectangular blocks are less well conditioned than the dominant ones.
    recipe("gglse ggglm ggqrf ggrqf").looser(10);
  }

  /**
   * On a wide matrix with ample workspace, F2J's gelss does not return the vectors that it
   * documents.
   */
  private static boolean leavesLqFactors(Call call) {
    long m = call.get("m");
    long n = call.get("n");
    long beside = Math.max(Math.max(m, 2 * m - 4), Math.max(call.get("nrhs"), n - 3 * m));
    return n > m && n >= 8 * m / 5 && call.get("lwork") >= m * (m + 4) + beside;
  }

  private static Recipe orthonormal(String routines, String result) {
    return recipe(routines)
        .residual(
            "orthonormal",
            (in, out) -> {
              Matrix q = out.matrix(result);
              return (q.rows >= q.cols ? q : q.transposed()).orthogonality();
            });
  }

  /** In the links, %s stands for the order of the orthogonal matrix. */
  private static Recipe multiplies(String routines, String producer, String links) {
    return recipe(routines).prepare(c -> Producer.run(c, producer, String.format(links, order(c))));
  }

  private static String order(Call call) {
    return call.is("side", "L") ? "m" : "n";
  }

  /** QL and RQ reflectors belong in the last columns or rows. */
  private static void placeLast(Call call, String producer, String links) {
    Matrix factored = Producer.run(call, producer, links + " a=").matrix("a");
    Operand a = call.array("a");
    a.set(factored.block(factored.rows - a.rows(), factored.cols - a.cols(), a.rows(), a.cols()));
  }

  private static double remainingNorm(Call call, int column) {
    double norm = 0;
    for (int i = call.get("offset"); i < call.get("m"); i++) {
      norm = Math.hypot(norm, call.array("a").get(i, column));
    }
    return norm;
  }

  /** Today's LAPACK skips the zeros at the end of v. */
  private static void endInZeros(Call call) {
    Operand v = call.array("v");
    for (int i = call.between(0, 2 * v.rows()); i < v.rows(); i++) {
      v.set(i, 0);
    }
  }

  private static void small(Call call, Operand array) {
    double bound = 1 / Math.sqrt(call.get("n"));
    uniform(-bound, bound).fill(call, array);
  }

  /** Half of the matrices lose one rank. Only the rows of b that hold the solution count. */
  private static Recipe rankRevealing(String routines) {
    return recipe(routines)
        .set("rcond", 1e-3)
        .prepare(QrRecipes::sometimesDeficient)
        .only("b", (c, i, j) -> i < c.get("n"));
  }

  private static void sometimesDeficient(Call call) {
    Operand a = call.array("a");
    int last = Math.min(a.rows(), a.cols()) - 1;
    if (last < 1 || call.random.nextBoolean()) {
      return;
    }
    for (int i = 0; i < Math.max(a.rows(), a.cols()); i++) {
      if (a.rows() >= a.cols()) {
        a.set(i, last, a.get(i, 0) / 2);
      } else {
        a.set(last, i, a.get(0, i) / 2);
      }
    }
  }
}
