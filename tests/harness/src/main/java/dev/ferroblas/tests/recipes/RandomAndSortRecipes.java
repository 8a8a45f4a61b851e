package dev.ferroblas.tests.recipes;

import static dev.ferroblas.tests.calls.Comparisons.EXACT;
import static dev.ferroblas.tests.calls.Fills.entries;

import dev.ferroblas.tests.calls.Recipes;

/** Random numbers, which must follow F2J's sequence, and sorting. */
public final class RandomAndSortRecipes extends Recipes {
  public RandomAndSortRecipes() {
    recipe("larnv laruv")
        .values("idist", 1, 2, 3)
        .fill("iseed", entries((call, i, j) -> call.between(0, 4095) | (i == 3 ? 1 : 0)));
    recipe("lasrt").compare("d", EXACT);
  }
}
