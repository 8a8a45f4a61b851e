package dev.ferroblas.tests.recipes;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Operand;
import dev.ferroblas.tests.calls.Recipe;
import dev.ferroblas.tests.calls.Recipes;

/** Sizes that ARPACK's drivers accept, so that their arrays are checked and can be refused. */
public final class ArpackRecipes extends Recipes {
  public ArpackRecipes() {
    driver("saupd naupd");
    driver("seupd").prepare(ArpackRecipes::symmetricPointers);
    driver("neupd").prepare(ArpackRecipes::generalPointers);
  }

  private static Recipe driver(String routines) {
    return recipe(routines)
        .set("ncv", call -> call.get("nev") + 2)
        .set("n", call -> call.get("ncv") + 1)
        .set("lworkl", call -> 3 * call.get("ncv") * (call.get("ncv") + 4));
  }

  private static void symmetricPointers(Call call) {
    int ncv = call.get("ncv");
    Operand ipntr = converged(call);
    ipntr.set(5, 2 * ncv + 1);
    ipntr.set(6, 3 * ncv + 1);
    ipntr.set(10, ncv * (ncv + 4) + 1);
  }

  private static void generalPointers(Call call) {
    int ncv = call.get("ncv");
    Operand ipntr = converged(call);
    ipntr.set(5, ncv * ncv + 1);
    ipntr.set(6, ncv * (ncv + 1) + 1);
    ipntr.set(7, ncv * (ncv + 2) + 1);
    ipntr.set(13, ncv * (2 * ncv + 3) + 1);
  }

  /** Marks every wanted value as converged, and returns the pointers into workl. */
  private static Operand converged(Call call) {
    call.array("iparam").set(4, call.get("nev"));
    call.array("ipntr").set(4, 1);
    return call.array("ipntr");
  }
}
