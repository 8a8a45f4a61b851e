package dev.ferroblas.tests.recipes;

import static dev.ferroblas.tests.calls.Comparisons.AS_SET;
import static dev.ferroblas.tests.calls.Comparisons.CLOSE;
import static dev.ferroblas.tests.calls.Comparisons.ESTIMATE;
import static dev.ferroblas.tests.calls.Comparisons.MAGNITUDE;
import static dev.ferroblas.tests.calls.Fills.COMPLEX_PAIRS;
import static dev.ferroblas.tests.calls.Fills.ORTHOGONAL;
import static dev.ferroblas.tests.calls.Fills.POSITIVE;
import static dev.ferroblas.tests.calls.Fills.constant;
import static dev.ferroblas.tests.calls.Fills.entries;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Matrix;
import dev.ferroblas.tests.calls.Operand;
import dev.ferroblas.tests.calls.Producer;
import dev.ferroblas.tests.calls.Recipe;
import dev.ferroblas.tests.calls.Recipes;
import java.util.stream.IntStream;

/** The nonsymmetric eigenproblem: drivers, balancing and the Hessenberg stage. */
public final class NonsymmetricRecipes extends Recipes {
  public NonsymmetricRecipes() {
    drivers();
    balancing();
    iteration();
    sweeps();
    inverseIteration();
  }

  private static void drivers() {
    // Balancing has scaled by other norms since LAPACK 3.5, and these describe the scaled matrix.
    spectrum("geev geevx")
        .fill("a", COMPLEX_PAIRS)
        .ignore("a vl vr")
        .only("scale abnrm rconde rcondv", (c, i, j) -> c.is("balanc", "NP"))
        .compare("rconde", Eigenvalues.sorted(CLOSE.looser(10)))
        .compare("rcondv", Eigenvalues.sorted(ESTIMATE))
        .residual("A V = V W", (in, out) -> eigenvectors(in.matrix("a"), Eigenvalues.of(out), out));
    spectrum("gees geesx")
        .fill("a", COMPLEX_PAIRS)
        .prepare(NonsymmetricRecipes::roomForConditionNumbers)
        .ignore("a vs")
        .compare("rconde", CLOSE.looser(10))
        .compare("rcondv", ESTIMATE)
        .residual("A = Z T Z'", (in, out) -> Reductions.similarity(in, out, "a", "vs"))
        .residual(
            "T has the eigenvalues",
            (in, out) -> Eigenvalues.of(out).distance(Eigenvalues.ofSchurForm(out.matrix("a"))))
        .residual("the selected come first", (in, out) -> misplaced(out, 3));
  }

  private static void balancing() {
    recipe("gebal")
        .prepare(c -> unbalance(c, "a"))
        .ignore("a scale")
        .residual("B = D^-1 P' A P D", NonsymmetricRecipes::balanced);
    recipe("gebak").after("gebal");
    mostlyActive(recipe("gehrd gehd2"))
        .fill("a", COMPLEX_PAIRS)
        .fill("a", Reductions::isolate)
        .looser(10);
    recipe("lahr2 lahrd").set("k", c -> c.between(1, 3)).set("nb", c -> c.between(1, 8));
  }

  private static void iteration() {
    mostlyActive(spectrum("hseqr"))
        .after("gehrd", "a=h")
        // It takes z to be the identity outside ilo..ihi.
        .afterIf(c -> c.is("compz", "V"), "orghr", "a=z")
        .ignore("h z")
        .residual("H = Z T Z'", (in, out) -> in.is("job", "S") ? transformed(in, out) : 0);
    onAllRows(mostlyActive(spectrum("lahqr laqr0 laqr4")))
        .after("gehrd", "a=h")
        .ignore("h z")
        .residual("H = Z T Z'", (in, out) -> in.is("wantt") ? transformed(in, out) : 0);
  }

  private static void sweeps() {
    recipe("laqr1").values("n", 2, 3);
    onActiveBlock("laqr2 laqr3")
        .set("nw", c -> c.between(1, c.get("kbot")))
        .prepare(NonsymmetricRecipes::sometimesDeflatable)
        .compareTogether("sr si", AS_SET)
        .ignore("h z");
    // Shifts away from the eigenvalues keep the result unique up to signs.
    onActiveBlock("laqr5")
        .values("kacc22", 0, 1, 2)
        .values("nshfts", 2, 4, 6)
        .set("nv nh", c -> c.between(1, 9))
        .where(c -> c.get("kbot") - c.get("ktop") >= c.get("nshfts"))
        .prepare(c -> c.array("h").set(Reductions.above(c.matrix("h"), 1)))
        .fill("sr", constant(-1))
        .fill("si", entries((c, i, j) -> i % 2 == 0 ? 0.5 : -0.5))
        .only("h", (c, i, j) -> c.is("wantt") || i >= c.get("ktop") - 1 && j < c.get("kbot"))
        .compare("h z", MAGNITUDE.looser(10));
  }

  private static void inverseIteration() {
    recipe("hsein")
        .set("mm", c -> c.get("n"))
        .after("gehrd", "ilo=1 ihi=n a=h")
        .after("hseqr", "job=E compz=N ilo=1 ihi=n h=h>")
        .fill("vl vr", POSITIVE)
        .ignore("vl vr")
        .looser(10)
        .residual(
            "H V = V W",
            (in, out) ->
                eigenvectors(
                    in.matrix("h"),
                    Eigenvalues.selected(Eigenvalues.of(in), in.array("select")),
                    out));
    recipe("laein")
        .values("wi", 0, 1)
        .set("eps3", c -> 4 * c.epsilon())
        .set("smlnum", 1e-30)
        .set("bignum", 1e30)
        .after("gehrd", "ilo=1 ihi=n a=h")
        .prepare(NonsymmetricRecipes::chooseEigenvalue)
        .fill("vr vi", POSITIVE)
        .ignore("vr vi")
        .looser(10)
        .residual("H v = w v", NonsymmetricRecipes::oneEigenvector);
  }

  /** Counts the eigenvalues on the wrong side of sdim, for a callback with this threshold. */
  static double misplaced(Call out, double threshold) {
    if (!out.has("sort") || out.is("sort", "N")) {
      return 0;
    }
    Matrix values = Eigenvalues.of(out);
    return IntStream.range(0, values.rows)
        .filter(i -> values.get(i, 0) > threshold != i < out.get("sdim"))
        .count();
  }

  /** Scales the matrices badly, and lets a row and a column of theirs be permuted out. */
  static void unbalance(Call call, String... matrices) {
    int row = call.between(0, call.get("n"));
    int column = call.between(0, call.get("n"));
    for (String name : matrices) {
      Operand a = call.array(name);
      a.region.forEach(
          (i, j) -> {
            boolean cleared = i != j && (i == row || j == column);
            a.set(i, j, cleared ? 0 : Math.scalb(a.get(i, j), 3 * (i % 3 - j % 3)));
          });
    }
  }

  /** What they need depends on how many eigenvalues are selected, so the spec cannot demand it. */
  static void roomForConditionNumbers(Call call) {
    if (call.has("sense") && !call.is("sense", "N")) {
      int n = call.get("n");
      call.set("lwork", Math.max(call.get("lwork"), n * n / 2 + 2 * n + 1));
      call.set("liwork", Math.max(call.get("liwork"), n * n / 4));
    }
  }

  /** Takes ilo and ihi near the ends, so that there is work to do. */
  static Recipe mostlyActive(Recipe recipe) {
    return recipe
        .set("ilo", c -> c.between(1, c.get("n") / 3))
        .set("ihi", c -> c.get("n") - c.between(0, c.get("n") / 3));
  }

  private static Recipe spectrum(String routines) {
    return recipe(routines).compareTogether("wr wi", AS_SET);
  }

  private static Recipe onAllRows(Recipe recipe) {
    return recipe.set("iloz", 1).set("ihiz", c -> c.get("n")).fill("z", ORTHOGONAL);
  }

  private static Recipe onActiveBlock(String routines) {
    return onAllRows(recipe(routines))
        .set("ktop", c -> c.between(1, 2))
        .set("kbot", c -> Math.max(0, c.get("n") - c.between(0, 1)))
        .after("gehrd", "ilo=ktop ihi=kbot a=h")
        .residual("H' = Z' H Z", (in, out) -> in.is("wantt") ? transformed(in, out) : 0);
  }

  private static double transformed(Call in, Call out) {
    return Reductions.similarity(in, out, "h", "z");
  }

  private static double eigenvectors(Matrix a, Matrix values, Call out) {
    return Eigenvalues.eigenvectors(a, Matrix.identity(a.rows), values, out);
  }

  private static void sometimesDeflatable(Call call) {
    int top = call.get("kbot") - call.get("nw");
    if (top >= call.get("ktop") && call.random.nextBoolean()) {
      call.array("h").set(top, top - 1, 1e-25);
    }
  }

  private static double balanced(Call in, Call out) {
    if (in.is("job", "N")) {
      return out.matrix("scale").distance(Matrix.of(in.get("n"), 1, (i, j) -> 1));
    }
    int n = in.get("n");
    int first = out.get("ilo") - 1;
    int end = out.get("ihi");
    Operand scale = out.array("scale");
    int[] source = IntStream.range(0, n).toArray();
    IntStream.concat(IntStream.range(end, n).map(i -> n - 1 + end - i), IntStream.range(0, first))
        .forEach(
            i -> {
              int other = (int) scale.get(i) - 1;
              int moved = source[other];
              source[other] = source[i];
              source[i] = moved;
            });
    Matrix a = in.matrix("a");
    Matrix d = Matrix.of(n, 1, (i, j) -> i >= first && i < end ? scale.get(i) : 1);
    return Matrix.of(n, n, (i, j) -> a.get(source[i], source[j]) * d.get(j, 0) / d.get(i, 0))
        .distance(out.matrix("a"));
  }

  /** A real or a complex one, as wi asks, if the matrix has such. */
  private static void chooseEigenvalue(Call call) {
    String links = "job=E compz=N ilo=1 ihi=n h=h>";
    Matrix values = Eigenvalues.of(Producer.run(call, "hseqr", links));
    int chosen =
        IntStream.range(0, values.rows)
            .filter(i -> Math.signum(values.get(i, 1)) == call.real("wi"))
            .findFirst()
            .orElse(0);
    call.set("wr", values.get(chosen, 0));
    call.set("wi", values.get(chosen, 1));
  }

  private static double oneEigenvector(Call in, Call out) {
    int n = in.get("n");
    int width = in.real("wi") == 0 ? 1 : 2;
    Matrix v = Matrix.of(n, width, (i, j) -> out.array(j == 0 ? "vr" : "vi").get(i));
    Matrix w = Matrix.of(width, width, (i, j) -> i == j ? in.real("wr") : (j - i) * in.real("wi"));
    Matrix h = in.matrix("h");
    return in.is("rightv")
        ? Eigenvalues.invariance(h, Matrix.identity(n), v, w)
        : Eigenvalues.invariance(h.transposed(), Matrix.identity(n), v, w.transposed());
  }
}
