package dev.ferroblas.tests.recipes;

import static dev.ferroblas.tests.calls.Comparisons.MAGNITUDE;
import static dev.ferroblas.tests.calls.Fills.ASCENDING;
import static dev.ferroblas.tests.calls.Fills.IDENTITY;
import static dev.ferroblas.tests.calls.Fills.uniform;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Matrix;
import dev.ferroblas.tests.calls.Recipe;
import dev.ferroblas.tests.calls.Recipes;

/** The steps of the divide-and-conquer SVD, on the states that it passes between them. */
public final class SvdMergeRecipes extends Recipes {
  /** The last row of difr's first column is not defined. */
  private static final Recipe.Part DEFINED = (call, i, j) -> i + 1 - j < call.get("k");

  public SvdMergeRecipes() {
    recipe("lasdt").values("msub", 1, 3, 25);
    withVectors("lasd1")
        .ignore("u vt")
        .residual("U D Vᵀ has the row added", SvdMergeRecipes::joined);
    withVectors("lasd2");
    recipe("lasd3").values("sqre", 0, 1).after("lasd2", "coltyp=ctot");
    recipe("lasd4 lasd5")
        .set("i", call -> call.between(1, call.has("n") ? call.get("n") : 2))
        .fill("d", ASCENDING)
        .prepare(call -> Halves.unit(call, "z", 0));
    withEnds("lasd6").only("difr", DEFINED);
    withEnds("lasd7");
    recipe("lasd8")
        .values("icompq", 0, 1)
        .fill("dsigma", ASCENDING)
        .prepare(call -> call.array("dsigma").set(0, 0))
        .prepare(call -> Halves.unit(call, "z", 0))
        .only("difr", DEFINED);
    // Strong coupling spreads every vector over all rows, so that no deflation hangs on rounding.
    // The signs of the leaves' vectors are free, and those of all that follows from them.
    recipe("lasda")
        .mayComplainIf(SvdMergeRecipes::mayLackScale)
        .values("icompq sqre", 0, 1)
        .values("smlsiz", 3, 25)
        .fill("d e", uniform(0.95, 1.05))
        .fill("u vt", IDENTITY)
        .ignore("e")
        // The other columns are reciprocals of tiny gaps; lasd6 checks them where gaps are wide.
        .only("difr", (call, i, j) -> j % 2 == 0)
        .compare("u vt z c s", MAGNITUDE);
    recipe("lals0").values("icompq sqre", 0, 1).after("lasd6", "icompq=1");
    recipe("lalsa")
        .values("icompq", 0, 1)
        .set("smlsiz", call -> call.between(3, call.get("n") - 1))
        .smallest(4)
        .after("lasda", "icompq=1 sqre=0");
  }

  /** lascl refuses a subproblem that is all zero; bdsdc and lalsd never pass one on. */
  static boolean mayLackScale(Call call) {
    return Spectra.isExtreme(call)
        || Spectra.hasElement(call, x -> x == 0) && call.get("n") > call.get("smlsiz");
  }

  private static Recipe blocks(String routine) {
    return recipe(routine)
        .values("sqre", 0, 1)
        .prepare(call -> Halves.sorted(call, "idxq", call.get("nl"), call.get("nl") + 1));
  }

  private static Recipe withVectors(String routine) {
    return blocks(routine)
        .prepare(call -> Halves.orthogonal(call, "u", call.get("nl"), call.get("nl") + 1))
        .prepare(call -> Halves.orthogonal(call, "vt", call.get("nl") + 1, call.get("nl") + 1));
  }

  /** Only the first and last components of the right vectors. */
  private static Recipe withEnds(String routine) {
    return blocks(routine)
        .values("icompq", 0, 1)
        .prepare(call -> Halves.unit(call, "vf", call.get("nl") + 1))
        .prepare(call -> Halves.unit(call, "vl", call.get("nl") + 1));
  }

  private static Matrix product(Call call) {
    Matrix u = call.matrix("u");
    Matrix vt = call.matrix("vt");
    return u.times(call.matrix("d").diagonal().leading(u.cols, vt.rows)).times(vt);
  }

  private static double joined(Call in, Call out) {
    int nl = in.get("nl");
    Matrix blocks = product(in);
    Matrix row = Matrix.of(1, 2, (i, j) -> in.real(j == 0 ? "alpha" : "beta"));
    Matrix whole = blocks.plus(row.block(-nl, -nl, blocks.rows, blocks.cols));
    return whole.distance(product(out))
        + out.matrix("u").orthogonality()
        + out.matrix("vt").orthogonality();
  }
}
