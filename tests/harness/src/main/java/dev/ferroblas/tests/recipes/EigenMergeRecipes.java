package dev.ferroblas.tests.recipes;

import static dev.ferroblas.tests.calls.Comparisons.COLUMN_SIGN;
import static dev.ferroblas.tests.calls.Fills.ASCENDING;
import static dev.ferroblas.tests.calls.Fills.IDENTITY;
import static dev.ferroblas.tests.calls.Fills.ORTHOGONAL;
import static dev.ferroblas.tests.calls.Fills.POSITIVE;
import static dev.ferroblas.tests.calls.Fills.entries;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Matrix;
import dev.ferroblas.tests.calls.Operand;
import dev.ferroblas.tests.calls.Recipe;
import dev.ferroblas.tests.calls.Recipes;
import java.util.function.IntSupplier;

/** The steps of the divide-and-conquer eigensolver, on the states that it passes between them. */
public final class EigenMergeRecipes extends Recipes {
  public EigenMergeRecipes() {
    recipe("laed0")
        .values("icompq", 0, 1, 2)
        .set("qsiz", call -> call.get("n") + call.between(0, 2))
        .fill("q", (call, q) -> (call.get("icompq") == 2 ? IDENTITY : ORTHOGONAL).fill(call, q))
        .ignore("e q")
        .residual("Q T Qᵀ is kept", EigenMergeRecipes::diagonalised);
    halves("laed1")
        .prepare(call -> Halves.orthogonal(call, "q", cut(call), cut(call)))
        .ignore("q")
        .residual("Q D Qᵀ has the coupling added", EigenMergeRecipes::coupled);
    halves("laed2")
        .prepare(call -> Halves.orthogonal(call, "q", cut(call), cut(call)))
        .prepare(call -> Halves.unit(call, "z", cut(call)));
    recipe("laed3")
        .smallest(2)
        .set("n1", call -> call.get("n") / 2)
        .after("laed2", "indxc=indx coltyp=ctot")
        .compare("q", COLUMN_SIGN);
    recipe("laed4 laed5")
        .set("i", call -> call.between(1, call.has("n") ? call.get("n") : 2))
        .fill("d", ASCENDING)
        .prepare(call -> Halves.unit(call, "z", 0));
    recipe("laed6")
        .values("kniter", 2, 3)
        .fill("z", POSITIVE)
        .prepare(EigenMergeRecipes::threePoles);
    withTree(updating("laed7"), "qstore").smallest(2);
    updating("laed8").prepare(call -> Halves.unit(call, "z", cut(call)));
    recipe("laed9")
        .set("kstart", 1)
        .set("kstop", call -> call.get("k"))
        .fill("dlamda", ASCENDING)
        .prepare(call -> Halves.unit(call, "w", 0));
    withTree(recipe("laeda"), "q").smallest(2);
    recipe("lamrg").values("dtrd1 dtrd2", 1, -1).prepare(EigenMergeRecipes::twoRuns);
  }

  private static Recipe halves(String routine) {
    return recipe(routine)
        .values("rho", -0.7, 0.4)
        .prepare(call -> Halves.sorted(call, "indxq", cut(call), cut(call)));
  }

  private static Recipe updating(String routine) {
    return halves(routine)
        .values("icompq", 0, 1)
        .set("qsiz", call -> call.get("n") + call.between(0, 2));
  }

  private static int cut(Call call) {
    return call.get(Spectra.nameAmong(call, "cutpnt", "n1"));
  }

  private static double diagonalised(Call in, Call out) {
    return in.get("icompq") == 0
        ? 0
        : rebuilt(Spectra.congruent(in.matrix("q"), Spectra.tridiagonal(in)), out);
  }

  private static double coupled(Call in, Call out) {
    double rho = in.real("rho");
    Matrix v =
        Matrix.of(
            in.get("n"), 1, (i, j) -> i == cut(in) ? Math.signum(rho) : i == cut(in) - 1 ? 1 : 0);
    Matrix halves = Spectra.congruent(in.matrix("q"), in.matrix("d").diagonal());
    return rebuilt(halves.plus(Spectra.gram(v).times(Math.abs(rho))), out);
  }

  private static double rebuilt(Matrix expected, Call out) {
    Matrix q = out.matrix("q");
    return expected.distance(Spectra.congruent(q, out.matrix("d").diagonal())) + q.orthogonality();
  }

  /** The origin lies between the two poles that bound the root. */
  private static void threePoles(Call call) {
    double value = call.real("rho");
    for (int i = 0; i < 3; i++) {
      call.array("d").set(i, i - (call.is("orgati") ? 1.5 : 0.5) + call.uniform(-0.2, 0.2));
      value += call.array("z").get(i) / call.array("d").get(i);
    }
    call.set("finit", value);
  }

  private static void twoRuns(Call call) {
    int n1 = call.get("n1");
    Operand a = call.array("a");
    for (int i = 0; i < a.rows(); i++) {
      double step = i < n1 ? call.get("dtrd1") : call.get("dtrd2");
      a.set(i, i == 0 || i == n1 ? -2 * step : a.get(i - 1) + step * call.between(0, 2));
    }
  }

  /** Gives every earlier subproblem an orthogonal block, a permutation and some rotations. */
  private static Recipe withTree(Recipe recipe, String blocks) {
    return recipe
        .values("tlvls", 1, 2, 3)
        .set("curlvl", call -> call.between(1, call.get("tlvls")))
        .set("curpbm", call -> call.between(0, (1 << call.get("tlvls") - call.get("curlvl")) - 1))
        .prepare(EigenMergeRecipes::pointers)
        .prepare(call -> storeBlocks(call, call.array(blocks)))
        .prepare(EigenMergeRecipes::storeDeflations);
  }

  private static void pointers(Call call) {
    int rows = call.get("n") / 2;
    accumulate(call.array("qptr"), () -> (int) Math.pow(call.between(1, rows), 2));
    accumulate(call.array("prmptr"), () -> rows);
    accumulate(call.array("givptr"), () -> call.between(0, Math.min(2, rows - 1)));
  }

  private static void accumulate(Operand pointers, IntSupplier size) {
    for (int slot = 0; slot < pointers.rows(); slot++) {
      pointers.set(slot, slot == 0 ? 1 : pointers.get(slot - 1) + size.getAsInt());
    }
  }

  private static void storeBlocks(Call call, Operand store) {
    Operand qptr = call.array("qptr");
    for (int slot = 0; slot + 1 < qptr.rows(); slot++) {
      int start = (int) qptr.get(slot) - 1;
      int order = (int) Math.round(Math.sqrt(qptr.get(slot + 1) - qptr.get(slot)));
      Matrix block = Halves.reflection(call, order);
      for (int i = 0; i < order * order; i++) {
        store.set(start + i, block.get(i % order, i / order));
      }
    }
  }

  private static void storeDeflations(Call call) {
    int rows = call.get("n") / 2;
    entries((c, i, j) -> rows - i % rows).fill(call, call.array("perm"));
    entries((c, i, j) -> i % 2 == 0 ? 1 : c.between(2, rows)).fill(call, call.array("givcol"));
    entries((c, i, j) -> i % 2 == 0 ? 0.6 : -0.8).fill(call, call.array("givnum"));
  }
}
