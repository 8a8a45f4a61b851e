package dev.ferroblas.tests.recipes;

import static dev.ferroblas.tests.calls.Comparisons.ESTIMATE;
import static dev.ferroblas.tests.calls.Fills.ORTHOGONAL;
import static dev.ferroblas.tests.calls.Fills.SCHUR;
import static dev.ferroblas.tests.calls.Fills.UPPER;
import static dev.ferroblas.tests.calls.Fills.ZERO;
import static dev.ferroblas.tests.calls.Fills.uniform;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Matrix;
import dev.ferroblas.tests.calls.Operand;
import dev.ferroblas.tests.calls.Recipe;
import dev.ferroblas.tests.calls.Recipes;

/**
 * Routines that work on a Schur form. Those that need well-conditioned eigenvalues take it from a
 * full matrix, as a random triangular one has none.
 */
public final class SchurRecipes extends Recipes {
  private static final String FROM_GEES = "jobvs=N sort=N a=t";

  public SchurRecipes() {
    eigenvectors();
    reordering();
    equations();
  }

  private static void eigenvectors() {
    recipe("trevc")
        .set("mm", c -> c.get("n") + 1)
        .after("gees", FROM_GEES)
        .prepare(c -> sometimesExactColumns(c, Eigenvalues.ofSchurForm(c.matrix("t"))))
        .fill("vl vr", ORTHOGONAL)
        .looser(10);
    recipe("trsna")
        .set("mm", c -> c.get("n"))
        .fill("t", ZERO)
        .after("trevc", "side=B t=>t")
        .compare("sep", ESTIMATE);
  }

  private static void reordering() {
    reorders("trexc").after("gees", FROM_GEES);
    reorders("trsen").after("gees", FROM_GEES).compare("sep", ESTIMATE).looser(10);
    adjacentBlocks(reorders("laexc"), "t");
    recipe("lanv2").values("a d", 0.3, -1.7).values("b c", 0, 0.8, -2.5);
  }

  private static void equations() {
    // The sign keeps the two spectra apart.
    recipe("trsyl lasy2")
        .values("isgn", 1, -1)
        .values("n1 n2", 1, 2)
        .fill("a tl", SCHUR)
        .prepare(c -> schurTimes(c, c.has("tr") ? "tr" : "b", c.get("isgn")));
    recipe("laqtr").fill("t", SCHUR).fill("b", uniform(-0.1, 0.1));
    recipe("laln2").values("na nw", 1, 2).set("smin", 1e-6).set("wr", -0.7);
  }

  /** Leaves no spare column for the selected vectors. */
  static void sometimesExactColumns(Call call, Matrix values) {
    if (call.is("howmny", "S") && call.random.nextBoolean()) {
      call.set("mm", Eigenvalues.selected(values, call.array("select")).rows);
    }
  }

  static void schurTimes(Call call, String name, double factor) {
    SCHUR.fill(call, call.array(name));
    call.array(name).set(call.matrix(name).times(factor));
  }

  /** Gives a triangular matrix blocks of orders n1 and n2 from row j1 on. */
  static Recipe adjacentBlocks(Recipe recipe, String name) {
    return recipe
        .values("n1 n2", 1, 2)
        .set("j1", c -> c.between(1, c.get("n") + 1 - c.get("n1") - c.get("n2")))
        .where(c -> c.get("n") == 0 || c.get("n") >= c.get("n1") + c.get("n2"))
        .fill(name, UPPER)
        .prepare(
            c -> {
              int first = c.get("j1") - 1;
              block(c.array(name), first, c.get("n1"), 1);
              block(c.array(name), first + c.get("n1"), c.get("n2"), 5);
            });
  }

  private static void block(Operand t, int at, int order, double realPart) {
    t.set(at, at, realPart);
    if (order == 2) {
      t.set(at + 1, at + 1, realPart);
      t.set(at, at + 1, 1.5);
      t.set(at + 1, at, -0.8);
    }
  }

  private static Recipe reorders(String routines) {
    return recipe(routines)
        .fill("q", ORTHOGONAL)
        .compare("t", Eigenvalues.SAME_DIAGONAL)
        .ignore("q")
        .residual("T' = Q' T Q", (in, out) -> Reductions.similarity(in, out, "t", "q"));
  }
}
