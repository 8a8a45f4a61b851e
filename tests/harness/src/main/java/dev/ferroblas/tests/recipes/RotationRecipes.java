package dev.ferroblas.tests.recipes;

import static dev.ferroblas.tests.calls.Comparisons.RELATIVE;
import static dev.ferroblas.tests.calls.Fills.entries;
import static dev.ferroblas.tests.calls.Fills.uniform;

import dev.ferroblas.tests.calls.Recipes;

/** Rotations and 2×2 problems, over the signs and zeros that choose their branches. */
public final class RotationRecipes extends Recipes {
  public RotationRecipes() {
    recipe("lartg las2 lasv2")
        .values("f g h", 0, -0.3, 1.7, -1e25)
        .compare("r ssmin ssmax", RELATIVE);
    recipe("lae2 laev2").values("a b c", 0, -0.3, 1.7, -2.5);
    recipe("largv").fill("x y", entries((call, i, j) -> call.between(0, 2) * call.uniform(-1, 1)));
    recipe("lasr")
        .fill("c", uniform(-1, 1))
        .fill("s", entries((call, i, j) -> Math.sqrt(1 - Math.pow(call.array("c").get(i), 2))));
  }
}
