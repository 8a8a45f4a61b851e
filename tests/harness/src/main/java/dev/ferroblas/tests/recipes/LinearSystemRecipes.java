package dev.ferroblas.tests.recipes;

import static dev.ferroblas.tests.calls.Fills.DOMINANT;
import static dev.ferroblas.tests.calls.Fills.INDEFINITE;
import static dev.ferroblas.tests.calls.Fills.PIVOTED;
import static dev.ferroblas.tests.calls.Fills.POSITIVE;
import static dev.ferroblas.tests.recipes.SystemFills.PIVOTED_BAND;
import static dev.ferroblas.tests.recipes.SystemFills.SOMETIMES_SINGULAR;
import static dev.ferroblas.tests.recipes.SystemFills.UNEVEN;
import static dev.ferroblas.tests.recipes.SystemFills.UNEVEN_SYMMETRIC;
import static dev.ferroblas.tests.recipes.SystemFills.pivotedTridiagonal;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Comparison;
import dev.ferroblas.tests.calls.Comparisons;
import dev.ferroblas.tests.calls.Matrix;
import dev.ferroblas.tests.calls.Recipe;
import dev.ferroblas.tests.calls.Recipes;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;

/** Factorizations, and the solvers, inverses and estimates that use them. */
public final class LinearSystemRecipes extends Recipes {
  private static final String SOLVES = "A X = B";

  /** Whether the factors are an input: always in refinement, on request in an expert driver. */
  private static final Predicate<Call> FACTORED = c -> !c.has("fact") || c.is("fact", "F");

  /** A scale and a sum of squares, of which only the total is defined. */
  private static final Comparison SCALED_SQUARES =
      (expected, actual, tolerance) ->
          Comparisons.CLOSE.agree(total(expected), total(actual), tolerance);

  public LinearSystemRecipes() {
    general();
    completePivoting();
    generalBand();
    tridiagonal();
    positiveDefinite("po", "a", "af");
    positiveDefinite("pp", "ap", "afp");
    positiveDefinite("pb", "ab", "afb");
    recipe("potf2 pbtf2 pbstf").fill("a ab", SOMETIMES_SINGULAR);
    recipe("potrs potri pocon").after("potrf");
    recipe("pptrs pptri ppcon").after("pptrf");
    recipe("pbtrs pbcon").after("pbtrf");
    indefinite("sy", "a", "af");
    indefinite("sp", "ap", "afp");
    recipe("sytf2 lasyf").fill("a", INDEFINITE);
    triangular();
  }

  private static void general() {
    recipe("getrf getf2 geequ").fill("a", PIVOTED).fill("a", SOMETIMES_SINGULAR);
    recipe("gesv")
        .fill("a", PIVOTED)
        .fill("a", SOMETIMES_SINGULAR)
        .residual(SOLVES, solves("a", "b"));
    recipe("getrs getri gecon").after("getrf", "m=n");
    recipe("gerfs").fill("a", PIVOTED).after("getrf", "m=n a=a>af");
    bounded("gesvx")
        .fill("a", PIVOTED)
        .fill("a", UNEVEN)
        .fill("a", SOMETIMES_SINGULAR)
        .fill("r c", POSITIVE)
        .afterIf(FACTORED, "getrf", "m=n a=a>af");
    recipe("dsgesv")
        // F2J refines X as one long vector, so it also writes between the columns.
        .set("ldx", c -> Math.max(1, c.get("n")))
        .fill("a", PIVOTED)
        .ignore("iter")
        .residual("refinement converges", (in, out) -> Math.min(0, out.get("iter")))
        .residual(SOLVES, solves("a", "x"));
  }

  private static void completePivoting() {
    recipe("getc2").fill("a", PIVOTED).only("ipiv jpiv", (c, i, j) -> i < c.get("n") - 1);
    recipe("gesc2").after("getc2");
    recipe("latdf")
        .values("ijob", 1, 2)
        .after("getc2", "a=z")
        .compareTogether("rdscal rdsum", SCALED_SQUARES);
  }

  private static void generalBand() {
    recipe("gbtrf gbtf2 gbequ").fill("ab", PIVOTED_BAND).fill("ab", SOMETIMES_SINGULAR);
    recipe("gbsv")
        .fill("ab", PIVOTED_BAND)
        .fill("ab", SOMETIMES_SINGULAR)
        .residual(SOLVES, solves("ab", "b"));
    recipe("gbtrs gbcon").after("gbtrf", "m=n");
    recipe("gbrfs").fill("ab", PIVOTED_BAND).after("gbtrf", "m=n ab=ab>afb");
    bounded("gbsvx")
        .fill("ab", PIVOTED_BAND)
        .fill("ab", UNEVEN)
        .fill("ab", SOMETIMES_SINGULAR)
        .fill("r c", POSITIVE)
        .afterIf(FACTORED, "gbtrf", "m=n ab=ab>afb");
  }

  private static void tridiagonal() {
    recipe("gttrf gtsv").prepare(pivotedTridiagonal("dl", "d", "du"));
    recipe("gttrs gtcon").after("gttrf");
    recipe("gtts2").values("itrans", 0, 1, 2).after("gttrf");
    recipe("gtrfs gtsvx")
        .prepare(pivotedTridiagonal("dl", "d", "du"))
        .afterIf(FACTORED, "gttrf", "dl=dl>dlf d=d>df du=du>duf");
    recipe("pttrf ptsv").fill("d", SOMETIMES_SINGULAR);
    recipe("pttrs ptts2 ptcon").after("pttrf");
    recipe("ptrfs ptsvx").afterIf(FACTORED, "pttrf", "d=d>df e=e>ef");
    recipe("lagtf")
        .values("lambda", 0, -0.5)
        .values("tol", 0, 0.7)
        .prepare(pivotedTridiagonal("c", "a", "b"));
    recipe("lagts").values("job", -2, -1, 1, 2).values("tol", 0, 0.001).after("lagtf", "tol=0");
    recipe("lagtm").values("alpha beta", -1, 0, 1);
  }

  private static void positiveDefinite(String kind, String matrix, String factor) {
    String links = matrix + "=" + matrix + ">" + factor;
    recipe(kind + "trf " + kind + "equ").fill(matrix, SOMETIMES_SINGULAR);
    recipe(kind + "sv").fill(matrix, SOMETIMES_SINGULAR).residual(SOLVES, solves(matrix, "b"));
    recipe(kind + "rfs").after(kind + "trf", links);
    bounded(kind + "svx")
        .fill(matrix, DOMINANT)
        .fill(matrix, UNEVEN_SYMMETRIC)
        .fill(matrix, SOMETIMES_SINGULAR)
        .fill("s", POSITIVE)
        .afterIf(FACTORED, kind + "trf", links);
  }

  private static void indefinite(String kind, String matrix, String factor) {
    recipe(kind + "trf").fill(matrix, INDEFINITE).fill(matrix, SOMETIMES_SINGULAR);
    recipe(kind + "sv")
        .fill(matrix, INDEFINITE)
        .fill(matrix, SOMETIMES_SINGULAR)
        .residual(SOLVES, solves(matrix, "b"));
    recipe(kind + "trs " + kind + "tri " + kind + "con").after(kind + "trf");
    recipe(kind + "rfs " + kind + "svx")
        .fill(matrix, INDEFINITE)
        .afterIf(FACTORED, kind + "trf", matrix + "=" + matrix + ">" + factor);
  }

  private static void triangular() {
    recipe("trtrs tptrs tbtrs trtri tptri").fill("a ap ab", SOMETIMES_SINGULAR);
    // Any bound on the columns' norms will do.
    recipe("latrs latps latbs")
        .prepare(
            c ->
                c.array("cnorm")
                    .set(Matrix.of(c.get("n"), 1, (i, j) -> Math.sqrt(i + c.get("n")))));
  }

  /** An error bound grows from the rounding errors of a residual, so only its size can agree. */
  private static Recipe bounded(String routine) {
    return recipe(routine).compare("ferr", Comparisons.ESTIMATE);
  }

  /** The residual of a driver; one with {@code uplo} holds half of a symmetric matrix. */
  private static ToDoubleBiFunction<Call, Call> solves(String matrix, String solution) {
    return (in, out) -> {
      int n = in.get("n");
      if (n == 0 || in.get("nrhs") == 0) {
        return 0;
      }
      Matrix a = in.has("uplo") ? in.matrix(matrix).symmetric() : in.matrix(matrix);
      return in.matrix("b").distance(a.times(out.matrix(solution)));
    };
  }

  private static Matrix total(Matrix pair) {
    return Matrix.of(1, 1, (i, j) -> pair.get(0, 0) * pair.get(0, 0) * pair.get(0, 1));
  }
}
