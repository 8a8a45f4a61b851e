package dev.ferroblas.tests.recipes;

import static dev.ferroblas.tests.calls.Comparisons.EXACT;
import static dev.ferroblas.tests.calls.Fills.PERMUTATION;
import static dev.ferroblas.tests.calls.Fills.entries;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Operand;
import dev.ferroblas.tests.calls.Recipes;

/** Copies, scalings, permutations, norm estimators and enquiries about the environment. */
public final class BasicAuxiliaryRecipes extends Recipes {
  public BasicAuxiliaryRecipes() {
    matrices();
    arithmetic();
    enquiries();
  }

  private static void matrices() {
    recipe("lacpy laset").flags("uplo", "ULA").compare("a b", EXACT);
    recipe("dlag2s slag2d").compare("a sa", EXACT);
    // Ratios below 0.1 are the ones that make them scale.
    recipe("laqge laqgb laqsy laqsp laqsb").values("rowcnd colcnd scond", 0.01, 1);
    recipe("laswp")
        .set("k2", c -> c.get("k1") + c.between(-1, 6))
        .fill("ipiv", entries((c, i, j) -> c.between(1, c.get("k2") + 2)))
        .compare("a", EXACT);
    recipe("lapmt").fill("k", PERMUTATION).compare("x", EXACT);
    recipe("lacn2")
        .values("kase", 0, 1, 2)
        .fill("isgn", entries((c, i, j) -> 2 * c.between(0, 1) - 1))
        .prepare(BasicAuxiliaryRecipes::resumeAnywhere);
    // Its later steps depend on earlier calls.
    recipe("lacon").set("kase", 0);
  }

  private static void arithmetic() {
    recipe("lamch").flags("cmach", "ESBPNRMULO").compare("result", EXACT);
    recipe("lamc4").values("start", 1, -1.125).set("base", 2);
    recipe("lamc5")
        .set("beta", 2)
        .set("p", c -> c.routine.single ? 24 : 53)
        .set("emin", c -> c.routine.single ? -125 : -1021);
    recipe("labad").values("large", 1e30, Double.POSITIVE_INFINITY);
    recipe("isnan laisnan").values("din din1 din2", 1, Double.POSITIVE_INFINITY, Double.NaN);
    recipe("ieeeck").values("ispec", 0, 1).set("zero", 0).set("one", 1);
  }

  private static void enquiries() {
    recipe("second dsecnd")
        .ignore("result")
        .residual("time is not negative", (in, out) -> Math.min(0, out.result));
    recipe("ilaenv")
        .values("ispec", 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 17)
        .texts("name", "DGETRF", "SGEQRF", "DSYTRD")
        .texts("opts", "U");
    recipe("iparmq")
        .values("ispec", 12, 13, 14, 15, 16, 17)
        .values("ihi", 20, 200, 700)
        .texts("name", "DHSEQR")
        .texts("opts", "SV");
    recipe("ilaver")
        .ignore("vers_minor vers_patch")
        .residual("3.1 or later", (in, out) -> Math.min(0, out.get("vers_minor") - 1));
    recipe("lsamen").values("n", 0, 2, 3, 4).texts("ca cb", "DGE", "dge", "DGB", "DGETRF");
  }

  private static void resumeAnywhere(Call call) {
    Operand state = call.array("isave");
    // With one unknown the estimate is done after the first step.
    state.set(0, call.get("n") == 1 ? 1 : call.between(1, 5));
    state.set(1, call.between(1, call.get("n")));
    state.set(2, call.between(2, 5));
  }
}
