package dev.ferroblas.tests.recipes;

import static dev.ferroblas.tests.calls.Fills.ZERO;
import static dev.ferroblas.tests.calls.Fills.entries;
import static dev.ferroblas.tests.calls.Fills.uniform;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Matrix;
import dev.ferroblas.tests.calls.Operand;
import dev.ferroblas.tests.calls.Recipe;
import dev.ferroblas.tests.calls.Recipes;

/** Bisection, and the steps of the eigensolver by relatively robust representations. */
public final class RepresentationRecipes extends Recipes {
  /** Holds the spectrum of every default tridiagonal matrix and of every {@code L D Lᵀ} here. */
  private static final double SPECTRUM = 12;

  public RepresentationRecipes() {
    bisecting("laebz")
        .values("ijob", 1, 2, 3)
        .values("nbmin", 0, 1)
        .set("nitmax", 60)
        .set("abstol", 1e-3)
        .set("reltol", 0)
        .set("mmax", call -> call.get("n") + call.get("minp"))
        .prepare(RepresentationRecipes::squares)
        .prepare(RepresentationRecipes::intervals);
    bisecting("laneg").set("sigma", call -> call.uniform(2, 4)).fill("lld", uniform(0, 0.5));
    bisecting("lar1v")
        .values("lambda", -1, SPECTRUM)
        .values("gaptol", 0, 1e-3)
        .set("r", call -> call.between(0, 1) * call.between(call.get("b1"), call.get("bn")))
        .fill("z", ZERO)
        .prepare(RepresentationRecipes::products);
    recipe("larra").values("spltol", -0.2, 0.07).prepare(RepresentationRecipes::squares);
    refining("larrb", "rtol1 rtol2")
        .fill("lld", uniform(0, 0.5))
        .prepare(call -> estimates(call, fromProducts(call)));
    Spectra.inInterval(bisecting("larrc")).flags("jobt", "TL");
    Spectra.inInterval(bisecting("larrd"))
        // Selecting by index trusts gers and e2 to fit the matrix.
        .set("reltol", RepresentationRecipes::tight)
        .prepare(RepresentationRecipes::blocks)
        .prepare(RepresentationRecipes::squares)
        .prepare(RepresentationRecipes::discs)
        .only("w werr iblock indexw", Spectra.FOUND);
    // Each version of LAPACK chooses its own shifts, on which the other real outputs depend.
    Spectra.inInterval(recipe("larre"))
        .smallest(2)
        .set("rtol1 rtol2 spltol", RepresentationRecipes::tight)
        .prepare(SymmetricEigenRecipes::sometimesSplit)
        .prepare(RepresentationRecipes::squares)
        .only("iblock indexw", Spectra.FOUND)
        .ignore("d e w werr wgap vl vu")
        .residual("L D Lᵀ + shift = T", RepresentationRecipes::factorisation)
        .residual("w + shift are eigenvalues", RepresentationRecipes::shiftedEigenvalues);
    bisecting("larrf")
        .smallest(2)
        .set("clstrt", call -> call.between(1, call.get("n") - 1))
        .set("clend", call -> call.between(call.get("clstrt") + 1, call.get("n")))
        .set("spdiam", SPECTRUM)
        .prepare(RepresentationRecipes::products)
        .prepare(call -> estimates(call, factored(call.matrix("d"), call.matrix("l"))))
        .ignore("dplus lplus")
        .residual("L+ D+ L+ᵀ = L D Lᵀ - sigma", RepresentationRecipes::shifted);
    refining("larrj", "rtol")
        .fill("e2", uniform(0, 0.5))
        .prepare(call -> estimates(call, fromSquares(call)));
    bisecting("larrk")
        .set("iw", call -> call.between(1, call.get("n")))
        .set("gl", -SPECTRUM)
        .set("gu", SPECTRUM)
        .set("reltol", RepresentationRecipes::tight)
        .fill("e2", uniform(0, 0.5));
    // Its only output is info, which is 0 for a matrix that is dominant after scaling.
    recipe("larrr")
        .fill("e", uniform(-2, 2))
        .residual("dominance", RepresentationRecipes::dominance);
    recipe("larrv")
        .smallest(2)
        .set("m dou", call -> call.get("n"))
        .set("dol", 1)
        .set("minrgp", 1e-3)
        .set("rtol1 rtol2", RepresentationRecipes::tight)
        .after("larre", "range=A e=l")
        .ignore("d l werr wgap z isuppz")
        .residual("T Z = Z W", RepresentationRecipes::eigenvectors);
  }

  private static double tight(Call call) {
    return 4 * call.epsilon();
  }

  private static Recipe bisecting(String routine) {
    return recipe(routine).set("pivmin", Spectra.PIVMIN);
  }

  private static Recipe refining(String routine, String tolerances) {
    return bisecting(routine)
        .set(tolerances, RepresentationRecipes::tight)
        .set("spdiam", SPECTRUM)
        .set("ifirst", call -> call.between(1, call.get("n")))
        .set("ilast", call -> call.between(call.get("ifirst"), call.get("n")))
        .set("offset", call -> call.between(0, call.get("ifirst") - 1));
  }

  private static void squares(Call call) {
    entries((c, i, j) -> Math.pow(c.array("e").get(i), 2)).fill(call, call.array("e2"));
  }

  private static void products(Call call) {
    Operand l = call.array("l");
    Operand ld = call.array("ld");
    uniform(-0.4, 0.4).fill(call, l);
    entries((c, i, j) -> l.get(i) * c.array("d").get(i)).fill(call, ld);
    if (call.has("lld")) {
      entries((c, i, j) -> l.get(i) * ld.get(i)).fill(call, call.array("lld"));
    }
  }

  /** Cuts the spectrum into intervals; a search for a count starts from the whole of it. */
  private static void intervals(Call call) {
    int count = call.get("minp");
    boolean search = call.get("ijob") == 3;
    Matrix t = Spectra.tridiagonal(call);
    for (int i = 0; i < count; i++) {
      for (int end = 0; end < 2; end++) {
        double point = SPECTRUM * (search ? end : (i + end) / (double) count) - 1;
        call.array("ab").set(i, end, point);
        call.array("nab")
            .set(i, end, search ? end * (t.rows + 2) - 1 : Spectra.countBelow(t, point));
      }
      call.array("nval").set(i, call.between(0, t.rows));
      call.array("c").set(i, 3);
    }
  }

  /** One block, or two. */
  private static void blocks(Call call) {
    int n = call.get("n");
    int end = call.between(1, n);
    call.set("nsplit", end < n ? 2 : 1);
    call.array("isplit").set(0, end);
    call.array("isplit").set(1, n);
    call.array("e").set(end - 1, 0);
  }

  private static void discs(Call call) {
    Operand e = call.array("e");
    for (int i = 0; i < call.get("n"); i++) {
      double radius = Math.abs(e.get(i - 1)) + Math.abs(e.get(i));
      call.array("gers").set(2 * i, call.array("d").get(i) - radius);
      call.array("gers").set(2 * i + 1, call.array("d").get(i) + radius);
    }
  }

  private static Matrix factored(Matrix d, Matrix l) {
    Matrix ones = Matrix.of(d.rows, 1, (i, j) -> 1);
    return Spectra.congruent(Spectra.bidiagonal(ones, l, false, d.rows, d.rows), d.diagonal());
  }

  private static Matrix fromProducts(Call call) {
    Matrix d = call.matrix("d");
    return factored(
        d, Matrix.of(d.rows - 1, 1, (i, j) -> Math.sqrt(call.array("lld").get(i) / d.get(i, 0))));
  }

  private static Matrix fromSquares(Call call) {
    int n = call.get("n");
    Matrix e = Matrix.of(n, 1, (i, j) -> Math.sqrt(call.array("e2").get(i)));
    return Spectra.bidiagonal(call.matrix("d"), e, true, n, n).symmetric();
  }

  /** Rough eigenvalues, with errors that are sometimes understated. */
  private static void estimates(Call call, Matrix t) {
    int offset = call.has("offset") ? call.get("offset") : 0;
    Matrix exact = Spectra.eigenvalues(t).block(offset, 0, t.rows, 1);
    entries((c, i, j) -> exact.get(i, 0) + c.uniform(-2e-3, 2e-3)).fill(call, call.array("w"));
    uniform(1e-3, 4e-3).fill(call, call.array("werr"));
    if (call.has("wgap")) {
      entries((c, i, j) -> Math.max(0, exact.get(i + 1, 0) - exact.get(i, 0)))
          .fill(call, call.array("wgap"));
    }
  }

  private static double shifted(Call in, Call out) {
    Matrix shift = Matrix.identity(in.get("n")).times(out.real("sigma"));
    return factored(in.matrix("d"), in.matrix("l"))
        .distance(factored(out.matrix("dplus"), out.matrix("lplus")).plus(shift));
  }

  /** The last row of the block that holds this row. */
  private static int blockEnd(Call call, int row) {
    int block = 0;
    while (call.array("isplit").get(block) <= row) {
      block++;
    }
    return (int) call.array("isplit").get(block) - 1;
  }

  /**
   * The matrix that the blocks' factors represent; each block's shift is in its last multiplier.
   */
  private static Matrix represented(Call call, String multipliers) {
    int n = call.get("n");
    Operand l = call.array(multipliers);
    Matrix shifts = Matrix.of(n, 1, (i, j) -> l.get(blockEnd(call, i)));
    Matrix within = Matrix.of(n, 1, (i, j) -> blockEnd(call, i) == i ? 0 : l.get(i));
    return factored(call.matrix("d"), within).plus(shifts.diagonal());
  }

  /** A block with no wanted eigenvalue is not factored, so only a whole spectrum gives all of T. */
  private static double factorisation(Call in, Call out) {
    return in.is("range", "A") ? Spectra.tridiagonal(in).distance(represented(out, "e")) : 0;
  }

  private static double shiftedEigenvalues(Call in, Call out) {
    Matrix t = Spectra.tridiagonal(in);
    double largest = 0;
    for (int i = 0; i < out.get("m"); i++) {
      int block = (int) out.array("iblock").get(i) - 1;
      int start = (int) out.array("isplit").get(block - 1);
      int rows = (int) out.array("isplit").get(block) - start;
      double found = out.array("w").get(i) + out.array("e").get(start + rows - 1);
      int rank = (int) out.array("indexw").get(i) - 1;
      double exact = Spectra.eigenvalue(t.block(start, start, rows, rows), rank);
      largest = Math.max(largest, Math.abs(found - exact) / exact);
    }
    return largest;
  }

  private static double dominance(Call in, Call out) {
    Operand d = in.array("d");
    Matrix scaled =
        Matrix.of(
            d.rows() - 1,
            1,
            (i, j) -> Math.abs(in.array("e").get(i)) / Math.sqrt(d.get(i) * d.get(i + 1)));
    return Math.max(0, scaled.plus(scaled.block(1, 0, scaled.rows, 1)).largest() - 1);
  }

  private static double eigenvectors(Call in, Call out) {
    Matrix z = out.matrix("z");
    return represented(in, "l").times(z).distance(z.times(out.matrix("w").diagonal()))
        + z.orthogonality();
  }
}
