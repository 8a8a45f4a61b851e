package dev.ferroblas.tests.recipes;

import static dev.ferroblas.tests.calls.Comparisons.COLUMN_SIGN;
import static dev.ferroblas.tests.calls.Comparisons.MAGNITUDE;
import static dev.ferroblas.tests.calls.Fills.ASCENDING;
import static dev.ferroblas.tests.calls.Fills.DESCENDING;
import static dev.ferroblas.tests.calls.Fills.ORTHOGONAL;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Matrix;
import dev.ferroblas.tests.calls.Operand;
import dev.ferroblas.tests.calls.Recipe;
import dev.ferroblas.tests.calls.Recipes;
import java.util.function.IntToDoubleFunction;

/** Symmetric eigenproblems in every storage: eigenvalues by F2J's, eigenvectors by residual. */
public final class SymmetricEigenRecipes extends Recipes {
  public SymmetricEigenRecipes() {
    recipe("syev syevd").ignore("a").residual("eigenpairs", SymmetricEigenRecipes::eigenpairs);
    leavingTridiagonal("spev spevd sbev", "ap ab");
    leavingTridiagonal("sbevd", "ab")
        .withoutF2jIf(call -> call.get("n") == 1, "it returns the wrong element of an upper band");
    solver("sygv sygvd spgv spgvd sbgv sbgvd").ignore("a ap ab").values("itype", 1, 2, 3);
    solver("stev stevd").ignore("e");
    selecting("syevx spevx sbevx").ignore("a ap ab q");
    selecting("sygvx spgvx sbgvx")
        .mayComplainIf(Spectra::isExtreme)
        .ignore("a ap ab q")
        .values("itype", 1, 2, 3);
    selecting("stevx");
    representing("syevr stevr").set("abstol", 0).ignore("a");
    representing("stegr").ignore("d e");
    // F2J takes tryrac from the incoming info, a slip of 3.1.1.
    representing("stemr")
        // Whether fewer columns will do depends on the spectrum, so only LAPACK can refuse them.
        .mayComplainIf(call -> call.is("range", "V") && call.get("nzc") < call.get("n"))
        .ignore("d e tryrac")
        .set("nzc", call -> call.get("n"));

    recipe("sterf").ignore("e");
    recipe("steqr stedc pteqr")
        .fill("z", ORTHOGONAL)
        .ignore("e z")
        .residual("Z T Zᵀ is kept", SymmetricEigenRecipes::diagonalised);
    Spectra.inInterval(recipe("stebz"))
        .set("abstol", 0)
        .prepare(SymmetricEigenRecipes::sometimesSplit)
        .only("w iblock", Spectra.FOUND);
    recipe("stein")
        .prepare(SymmetricEigenRecipes::sometimesSplit)
        .after("stebz", "order=B d=d> e=e>")
        .compare("z", COLUMN_SIGN);
    recipe("disna")
        .fill("d", (call, d) -> (call.random.nextBoolean() ? ASCENDING : DESCENDING).fill(call, d));

    recipe("sygs2 sygst spgst").values("itype", 1, 2, 3);
    recipe("latrd").largest(12);
    recipe("sytd2 sytrd sptrd")
        .ignore("a ap d e tau")
        .residual("Qᵀ A Q = T", SymmetricEigenRecipes::reflectedToTridiagonal);
    recipe("sbtrd")
        .fill("q", ORTHOGONAL)
        .ignore("ab d e q")
        .residual(
            "T has A's spectrum",
            (in, out) -> Spectra.momentDistance(left(in), Spectra.tridiagonal(out)))
        .residual(
            "Q A Qᵀ is kept",
            (in, out) -> transformed(in, "vect", "U", "q", out, Spectra.tridiagonal(out)));
    // Each rotation's sign is free, and with it that of a row and column.
    recipe("sbgst")
        .compare("ab x", MAGNITUDE)
        .largest(12)
        .residual(
            "Xᵀ A X = C",
            (in, out) ->
                in.is("vect", "N")
                    ? 0
                    : Spectra.congruent(out.matrix("x").transposed(), left(in))
                        .distance(left(out)));
  }

  private static Recipe solver(String routines) {
    return recipe(routines).ignore("z").residual("eigenpairs", SymmetricEigenRecipes::eigenpairs);
  }

  private static Recipe leavingTridiagonal(String routines, String inputs) {
    return solver(routines)
        .ignore(inputs)
        .residual(
            "the input's middle diagonals hold a T with A's spectrum",
            (in, out) -> {
              Matrix all = left(out);
              Matrix t =
                  Matrix.of(all.rows, all.cols, (i, j) -> Math.abs(i - j) <= 1 ? all.get(i, j) : 0);
              return Spectra.momentDistance(left(in), t);
            });
  }

  /** A positive abstol rules out the QL iteration, leaving bisection and inverse iteration. */
  private static Recipe selecting(String routines) {
    return Spectra.inInterval(solver(routines)).values("abstol", 0, 1e-30).only("w", Spectra.FOUND);
  }

  private static Recipe representing(String routines) {
    return Spectra.inInterval(solver(routines))
        .only("w", Spectra.FOUND)
        .ignore("isuppz")
        .residual("Z is zero outside its support", SymmetricEigenRecipes::outsideSupport);
  }

  static void sometimesSplit(Call call) {
    if (call.random.nextBoolean()) {
      call.array("e").set(call.between(0, call.get("n") - 2), 0);
    }
  }

  /** A, whatever its storage. */
  private static Matrix left(Call call) {
    String name = Spectra.nameAmong(call, "a", "ap", "ab");
    return name == null ? Spectra.tridiagonal(call) : call.matrix(name).symmetric();
  }

  private static double eigenpairs(Call in, Call out) {
    if (in.is("jobz", "N")) {
      return 0;
    }
    int n = in.get("n");
    int m = out.has("m") ? out.get("m") : n;
    String right = Spectra.nameAmong(in, "b", "bp", "bb");
    Matrix a = left(in);
    Matrix b = right == null ? Matrix.identity(n) : in.matrix(right).symmetric();
    Matrix z = out.matrix(Spectra.nameAmong(out, "z", "a")).leading(n, m);
    Matrix w = out.matrix(Spectra.nameAmong(out, "w", "d")).leading(m, 1).diagonal();
    int type = in.has("itype") ? in.get("itype") : 1;
    if (type == 3) {
      // Zᵀ B⁻¹ Z = I, stated without the inverse.
      return b.times(a).times(z).distance(z.times(w))
          + Spectra.congruent(z.transposed(), a).distance(w);
    }
    double scaling = Spectra.congruent(z.transposed(), b).distance(Matrix.identity(m));
    return type == 1
        ? scaling + a.times(z).distance(b.times(z).times(w))
        : scaling + a.times(b).times(z).distance(z.times(w));
  }

  /** The drivers give supports only for a whole spectrum, and 3.1.1 garbles them at order 2. */
  private static double outsideSupport(Call in, Call out) {
    if (in.is("jobz", "N") || !in.is("range", "A") || in.has("a") || in.get("n") <= 2) {
      return 0;
    }
    Matrix z = out.matrix("z");
    Operand ends = out.array("isuppz");
    return Matrix.of(
            z.rows,
            z.cols,
            (i, j) -> i + 1 < ends.get(2 * j) || i + 1 > ends.get(2 * j + 1) ? z.get(i, j) : 0)
        .largest();
  }

  private static double diagonalised(Call in, Call out) {
    return transformed(in, "compz", "V", "z", out, out.matrix("d").diagonal());
  }

  /** The input matrix in the given basis, or in the identity, equals the result in the new one. */
  private static double transformed(
      Call in, String job, String given, String basis, Call out, Matrix result) {
    if (in.is(job, "N")) {
      return 0;
    }
    Matrix before = in.is(job, given) ? Spectra.congruent(in.matrix(basis), left(in)) : left(in);
    Matrix q = out.matrix(basis);
    return before.distance(Spectra.congruent(q, result)) + q.orthogonality();
  }

  private static double reflectedToTridiagonal(Call in, Call out) {
    int n = in.get("n");
    boolean upper = in.is("uplo", "U");
    Matrix vectors = out.matrix(Spectra.nameAmong(out, "a", "ap"));
    Matrix t = left(in);
    for (int step = 0; step < n - 1; step++) {
      int index = upper ? n - 2 - step : step;
      int unit = upper ? index : index + 1;
      int column = upper ? index + 1 : index;
      double tau = out.array("tau").get(index);
      IntToDoubleFunction v = i -> i == unit ? 1 : i < unit == upper ? vectors.get(i, column) : 0;
      t = Spectra.reflected(Spectra.reflected(t, tau, v).transposed(), tau, v);
    }
    return t.distance(Spectra.tridiagonal(out));
  }
}
