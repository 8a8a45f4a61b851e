package dev.ferroblas.tests.recipes;

import static dev.ferroblas.tests.calls.Fills.POSITIVE;
import static dev.ferroblas.tests.calls.Fills.entries;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Matrix;
import dev.ferroblas.tests.calls.Operand;
import dev.ferroblas.tests.calls.Recipe;
import dev.ferroblas.tests.calls.Recipes;

/**
 * The dqds algorithm. F2J lacks the later signatures, so the spectrum that a step keeps judges it.
 */
public final class DqdsRecipes extends Recipes {
  public DqdsRecipes() {
    recipe("lasq1").ignore("e");
    // After the eigenvalues come scratch and iteration counts.
    recipe("lasq2").fill("z", POSITIVE).only("z", (call, i, j) -> i < call.get("n"));
    // A negative dmin is itself the shift, so the state that the old signature hides is not used.
    segment("lasq3 lasq3/new lazq3")
        .set("dmin", -0.05)
        .set("desig", 0)
        .residual("spectrum", (in, out) -> kept(in, out, out.real("sigma") - in.real("sigma")));
    segment("lasq4 lasq4/new lazq4")
        .set("n0in", call -> call.get("n0") + call.between(0, 3))
        .set("tau ttype", 0)
        .set("g", 0.25)
        .set("dn", call -> call.uniform(0.1, 0.2))
        .set("dmin", call -> call.real("dn"))
        .set("dmin1 dn1", 0.25)
        .set("dmin2 dn2", 0.3)
        .residual("a safe shift", DqdsRecipes::unsafeShift);
    segment("lasq5 lasq5/new")
        .set("tau", 0.05)
        .set("eps", Call::epsilon)
        .residual("spectrum", (in, out) -> kept(in, out, in.real("tau")));
    segment("lasq6").residual("spectrum", (in, out) -> kept(in, out, 0));
  }

  /** Three rows or more, none of which deflates. */
  private static Recipe segment(String routines) {
    return recipe(routines)
        .smallest(3)
        .values("pp", 0, 1)
        .set("i0", call -> call.between(1, call.get("n0") - 2))
        .fill(
            "z", entries((call, i, j) -> i % 4 < 2 ? call.uniform(2, 4) : call.uniform(0.1, 0.5)));
  }

  /** The eigenvalues of {@code B Bᵀ}, where B's squared elements are one half of z. */
  private static Matrix spectrum(Call call, int half) {
    int first = 4 * (call.get("i0") - 1) + half;
    int n = call.get("n0") - call.get("i0") + 1;
    Operand z = call.array("z");
    Matrix d = Matrix.of(n, 1, (i, j) -> Math.sqrt(z.get(first + 4 * i)));
    Matrix e = Matrix.of(n - 1, 1, (i, j) -> Math.sqrt(z.get(first + 4 * i + 2)));
    return Spectra.eigenvalues(Spectra.gram(Spectra.bidiagonal(d, e, true, n, n)));
  }

  /** A step writes the other half of z, with every eigenvalue less by the shift. */
  private static double kept(Call in, Call out, double shift) {
    Matrix after = spectrum(out, 1 - in.get("pp"));
    return spectrum(in, in.get("pp"))
        .distance(after.plus(Matrix.of(after.rows, 1, (i, j) -> shift)));
  }

  /** The shift lies between 0 and the least d of the rows that remain, and has a type. */
  private static double unsafeShift(Call in, Call out) {
    int deflated = in.get("n0in") - in.get("n0");
    double bound = deflated > 2 ? 0 : in.real(deflated == 0 ? "dmin" : "dmin" + deflated);
    double tau = out.real("tau");
    return out.get("ttype") >= 0 ? 1 : Math.max(0, Math.max(-tau, tau - bound));
  }
}
