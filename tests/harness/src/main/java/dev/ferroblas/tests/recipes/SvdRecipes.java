package dev.ferroblas.tests.recipes;

import static dev.ferroblas.tests.calls.Comparisons.AS_SET;
import static dev.ferroblas.tests.calls.Fills.IDENTITY;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Matrix;
import dev.ferroblas.tests.calls.Operand;
import dev.ferroblas.tests.calls.Recipes;

/**
 * The singular value decomposition and the reductions to it: values by F2J's, vectors by residual.
 */
public final class SvdRecipes extends Recipes {
  private static final Matrix NONE = Matrix.identity(0);

  public SvdRecipes() {
    // Past the first, gesvd's work means something only after a failure.
    recipe("gesdd gesvd")
        .prepare(SvdRecipes::sometimesLowRank)
        .ignore("a u vt work")
        .residual("A = U S Vᵀ", SvdRecipes::decomposed);
    recipe("gebd2 gebrd")
        .ignore("a d e tauq taup")
        .residual("Qᵀ A P = B", SvdRecipes::reflectedToBidiagonal);
    recipe("labrd").largest(12);
    recipe("gbbrd").ignore("ab d e q pt c").residual("A = Q B Pᵀ", SvdRecipes::bandReduced);
    recipe("bdsqr lasdq")
        .values("sqre", 0, 1)
        .set("ncvt nru ncc", call -> call.between(0, 1) * call.between(1, 6))
        .ignore("e u vt c")
        .residual("U B Vᵀ is kept", SvdRecipes::updated);
    recipe("bdsdc").ignore("e u vt q iq").residual("B = U S Vᵀ", SvdRecipes::divided);
    recipe("lasd0")
        .mayComplainIf(SvdMergeRecipes::mayLackScale)
        .values("sqre", 0, 1)
        .values("smlsiz", 3, 25)
        .fill("u vt", IDENTITY)
        // Deflated values come last, and rounding decides which those are.
        .compare("d", AS_SET)
        .ignore("e u vt")
        .residual("B = U S Vᵀ", SvdRecipes::divided);
    recipe("lalsd").values("smlsiz", 3, 25).values("rcond", -1, 0.75).ignore("e");
  }

  /** Zero singular values, whose vectors are arbitrary but must still be orthonormal. */
  private static void sometimesLowRank(Call call) {
    if (call.between(0, 3) == 0) {
      Operand a = call.array("a");
      a.region.forEach((i, j) -> a.set(i, j, a.get(i, j / 2 * 2)));
    }
  }

  private static double decomposed(Call in, Call out) {
    int m = in.get("m");
    int n = in.get("n");
    int k = Math.min(m, n);
    boolean oneFlag = in.has("jobz");
    boolean aIsU = oneFlag ? in.is("jobz", "O") && m >= n : in.is("jobu", "O");
    boolean aIsVt = oneFlag ? in.is("jobz", "O") && m < n : in.is("jobvt", "O");
    Matrix u = aIsU ? out.matrix("a").leading(m, k) : out.matrix("u");
    Matrix vt = aIsVt ? out.matrix("a").leading(k, n) : out.matrix("vt");
    return factors(in.matrix("a"), u, out.matrix("s").diagonal(), vt, NONE, NONE);
  }

  private static double bandReduced(Call in, Call out) {
    int m = in.get("m");
    int n = in.get("n");
    Matrix b = Spectra.bidiagonal(out.matrix("d"), out.matrix("e"), true, m, n);
    return factors(
        in.matrix("ab").leading(m, n),
        out.matrix("q"),
        b,
        out.matrix("pt"),
        in.matrix("c"),
        out.matrix("c"));
  }

  private static double divided(Call in, Call out) {
    return factors(
        bidiagonal(in), out.matrix("u"), out.matrix("d").diagonal(), out.matrix("vt"), NONE, NONE);
  }

  /** How far {@code u middle vt} is from {@code a} and from orthogonal, in the factors computed. */
  private static double factors(
      Matrix a, Matrix u, Matrix middle, Matrix vt, Matrix c, Matrix rotatedC) {
    Matrix left = TwoSided.isAbsent(u) ? NONE : Matrix.identity(a.rows);
    Matrix right = TwoSided.isAbsent(vt) ? NONE : Matrix.identity(a.cols);
    double orthogonality =
        Math.max(TwoSided.isAbsent(u) ? 0 : u.orthogonality(), vt.transposed().orthogonality());
    return Math.max(
        orthogonality,
        new TwoSided(left, a, right, c).distance(new TwoSided(u, middle, vt, rotatedC)));
  }

  private static Matrix bidiagonal(Call call) {
    int n = call.get("n");
    int longer = n + (call.has("sqre") ? call.get("sqre") : 0);
    boolean upper = !call.has("uplo") || call.is("uplo", "U");
    return Spectra.bidiagonal(
        call.matrix("d"), call.matrix("e"), upper, upper ? n : longer, upper ? longer : n);
  }

  private static TwoSided rotated(Call call, Matrix middle) {
    return new TwoSided(call.matrix("u"), middle, call.matrix("vt"), call.matrix("c"));
  }

  private static double updated(Call in, Call out) {
    Matrix b = bidiagonal(in);
    Matrix s = out.matrix("d").diagonal().leading(b.rows, b.cols);
    return rotated(in, b).distance(rotated(out, s));
  }

  private static double reflectedToBidiagonal(Call in, Call out) {
    int m = in.get("m");
    int n = in.get("n");
    Matrix vectors = out.matrix("a");
    Matrix b = in.matrix("a").leading(m, n);
    for (int step = 0; step < Math.min(m, n); step++) {
      int k = step;
      int row = m >= n ? k : k + 1;
      int col = m >= n ? k + 1 : k;
      b =
          Spectra.reflected(
              b, out.array("tauq").get(k), i -> i > row ? vectors.get(i, k) : i == row ? 1 : 0);
      b =
          Spectra.reflected(
                  b.transposed(),
                  out.array("taup").get(k),
                  j -> j > col ? vectors.get(k, j) : j == col ? 1 : 0)
              .transposed();
    }
    return b.distance(Spectra.bidiagonal(out.matrix("d"), out.matrix("e"), m >= n, m, n));
  }
}
