package dev.ferroblas.tests.recipes;

import static dev.ferroblas.tests.calls.Comparisons.CLOSE;
import static dev.ferroblas.tests.calls.Comparisons.ESTIMATE;
import static dev.ferroblas.tests.calls.Comparisons.MAGNITUDE;
import static dev.ferroblas.tests.calls.Fills.COMPLEX_PAIRS;
import static dev.ferroblas.tests.calls.Fills.ORTHOGONAL;
import static dev.ferroblas.tests.calls.Fills.SCHUR;
import static dev.ferroblas.tests.calls.Fills.ZERO;
import static dev.ferroblas.tests.calls.Fills.entries;

import dev.ferroblas.tests.calls.Call;
import dev.ferroblas.tests.calls.Fill;
import dev.ferroblas.tests.calls.Matrix;
import dev.ferroblas.tests.calls.Producer;
import dev.ferroblas.tests.calls.Recipe;
import dev.ferroblas.tests.calls.Recipes;
import java.util.function.ToDoubleBiFunction;

/** The generalized nonsymmetric eigenproblem, from its drivers down to the 2 by 2 case. */
public final class PencilRecipes extends Recipes {
  private static final String EIGENVALUES = "alphar alphai beta";
  private static final String NEGATES_Q = "its tgsen negates columns of Q even if Q is not wanted";
  private static final String MISPLACES_BLOCKS = "its transposed dtgsy2 misplaces block ends";

  /** As B, it puts the eigenvalues of the usual A on both sides of the callback's threshold. */
  private static final Fill NEAR_THREE =
      entries((c, i, j) -> (i == j ? 3 : 0) + c.uniform(-0.2, 0.2) / Math.sqrt(order(c)));

  private static final Fill TRIANGLE_NEAR_THREE =
      (c, b) -> {
        NEAR_THREE.fill(c, b);
        b.set(b.matrix().upper());
      };

  public PencilRecipes() {
    drivers();
    stages();
    eigenvectors();
    reordering();
    smallCases();
  }

  private static void drivers() {
    driver("ggev gegv ggevx")
        .ignore("vl vr")
        .compare("rconde", Eigenvalues.sorted(CLOSE.looser(10)))
        .compare("rcondv", Eigenvalues.sorted(ESTIMATE))
        .residual(
            "A V = B V W",
            (in, out) ->
                Eigenvalues.eigenvectors(in.matrix("a"), in.matrix("b"), Eigenvalues.of(out), out));
    driver("gges ggesx gegs")
        .withoutF2jIf(c -> c.has("sort") && c.is("sort", "S") && c.is("jobvsl", "N"), NEGATES_Q)
        .prepare(NonsymmetricRecipes::roomForConditionNumbers)
        .ignore("vsl vsr")
        .compare("rconde", CLOSE.looser(10))
        .compare("rcondv", ESTIMATE)
        .residual("(A, B) = Q (S, T) Z'", Reductions.pencil("a", "b", "vsl", "vsr"))
        .residual("(S, T) has the eigenvalues", (in, out) -> onDiagonal(out, "a", "b"))
        .residual("the selected come first", (in, out) -> NonsymmetricRecipes.misplaced(out, 1));
  }

  private static void stages() {
    recipe("ggbal").prepare(c -> NonsymmetricRecipes.unbalance(c, "a", "b"));
    recipe("ggbak").after("ggbal");
    // Plane rotations have had other signs since LAPACK 3.10.
    NonsymmetricRecipes.mostlyActive(recipe("gghrd"))
        .fill("a", COMPLEX_PAIRS)
        .fill("a", Reductions::isolate)
        .fill("b", TRIANGLE_NEAR_THREE)
        .fill("q z", ORTHOGONAL)
        .compare("a b q z", MAGNITUDE.looser(10))
        .residual("(A, B) = Q (H, T) Z'", Reductions.pencil("a", "b", "q", "z"));
    ToDoubleBiFunction<Call, Call> equivalent = Reductions.pencil("h", "t", "q", "z");
    strides(NonsymmetricRecipes.mostlyActive(recipe("hgeqz")), "ldh", "ldt")
        .after("gghrd", "compq=N compz=N a=h b=t q= z=")
        .fill("q z", ORTHOGONAL)
        .compareTogether(EIGENVALUES, Eigenvalues.QUOTIENTS_AS_SET)
        .ignore("h t q z")
        .residual(
            "(H, T) = Q (S, P) Z'",
            (in, out) -> in.is("job", "S") ? equivalent.applyAsDouble(in, out) : 0);
  }

  private static void eigenvectors() {
    recipe("tgevc")
        .set("mm", c -> c.get("n") + 1)
        .prepare(c -> schurForm(c, "s", "p"))
        .prepare(
            c ->
                SchurRecipes.sometimesExactColumns(
                    c, Eigenvalues.ofSchurForm(c.matrix("s"), c.matrix("p"))))
        .fill("vl vr", ORTHOGONAL)
        .looser(10);
    recipe("tgsna")
        .set("mm", c -> c.get("n"))
        .fill("a b", ZERO)
        .after("tgevc", "side=B s=>a p=>b")
        .compare("dif", ESTIMATE);
  }

  private static void reordering() {
    reorders("tgexc")
        .prepare(c -> schurForm(c, "a", "b"))
        .residual("one block moves", PencilRecipes::moved);
    SchurRecipes.adjacentBlocks(reorders("tgex2"), "a")
        .fill("b", TRIANGLE_NEAR_THREE)
        .residual("the blocks change places", PencilRecipes::swapped);
    reorders("tgsen")
        .values("ijob", 0, 1, 2, 3, 4, 5)
        .withoutF2jIf(c -> !c.is("wantq"), NEGATES_Q)
        .withoutF2jIf(
            c -> !c.routine.single && (c.get("ijob") == 3 || c.get("ijob") == 5), MISPLACES_BLOCKS)
        .prepare(c -> schurForm(c, "a", "b"))
        // The least length that F2J accepts leaves none for its call of tgsyl.
        .prepare(c -> c.set("lwork", c.get("lwork") + 1))
        .compareTogether(EIGENVALUES, Eigenvalues.QUOTIENTS)
        .compare("pl pr", CLOSE.looser(10))
        .compare("dif", ESTIMATE)
        .residual("(S, T) has the eigenvalues", (in, out) -> onDiagonal(out, "a", "b"));
    sylvester("tgsyl").values("ijob", 0, 1, 2, 3, 4).compare("dif", ESTIMATE);
    sylvester("tgsy2")
        .values("ijob", 0, 1, 2)
        .compareTogether("rdsum rdscal", (x, y, limit) -> ESTIMATE.agree(norm(x), norm(y), limit));
  }

  private static void smallCases() {
    recipe("lag2").set("safmin", 1e-30).fill("a", COMPLEX_PAIRS).fill("b", NEAR_THREE);
    recipe("lagv2")
        .fill("a", COMPLEX_PAIRS)
        .fill("b", TRIANGLE_NEAR_THREE)
        .compareTogether(EIGENVALUES, Eigenvalues.QUOTIENTS)
        .compare("a b csl snl csr snr", MAGNITUDE.looser(10))
        .residual("(A, B) = Q (S, T) Z'", PencilRecipes::rotated);
  }

  private static int order(Call call) {
    return call.has("n") ? call.get("n") : 2;
  }

  /** Mostly the same for both matrices, so that F2J can be the oracle. */
  private static Recipe strides(Recipe recipe, String first, String second) {
    return recipe
        .set(first, c -> Math.max(1, c.get("n") + c.get("n") % 3))
        .set(second, c -> c.get(first) + c.between(0, 3) / 3)
        .withoutF2jIf(
            c -> c.get(first) != c.get(second),
            "its hgeqz and dtgex2 use one leading dimension for the other");
  }

  /** Makes a generalized Schur form in the arrays of these names. */
  private static void schurForm(Call call, String s, String p) {
    String links = "jobvsl=N jobvsr=N sort=N a=%s b=%s lda=%d ldb=%<d";
    Producer.run(call, "gges", String.format(links, s, p, call.get("n") + 1));
  }

  private static Recipe driver(String routines) {
    return strides(recipe(routines), "lda", "ldb")
        .fill("a", COMPLEX_PAIRS)
        .fill("b", NEAR_THREE)
        .compareTogether(EIGENVALUES, Eigenvalues.QUOTIENTS_AS_SET)
        .ignore("a b");
  }

  private static Recipe reorders(String routines) {
    return strides(recipe(routines), "lda", "ldb")
        .fill("q z", ORTHOGONAL)
        .ignore("a b q z")
        .residual("(A', B') = Q' (A, B) Z", Reductions.pencil("a", "b", "q", "z"));
  }

  /** Negating B keeps the two spectra apart. */
  private static Recipe sylvester(String routine) {
    return recipe(routine)
        .fill("a", SCHUR)
        .prepare(c -> SchurRecipes.schurTimes(c, "b", -1))
        .withoutF2jIf(c -> c.is("trans", "T") && !c.routine.single, MISPLACES_BLOCKS)
        .only("c f", (c, i, j) -> solves(c))
        .residual("both equations", (in, out) -> solves(in) ? sylvesterResidual(in, out) : 0);
  }

  /** Otherwise it only estimates, with right-hand sides that ties between pivots may change. */
  private static boolean solves(Call call) {
    return call.is("trans", "T") || call.get("ijob") <= (call.has("dif") ? 2 : 0);
  }

  private static double sylvesterResidual(Call in, Call out) {
    Matrix a = in.matrix("a");
    Matrix b = in.matrix("b");
    Matrix d = in.matrix("d");
    Matrix e = in.matrix("e");
    Matrix r = out.matrix("c");
    Matrix l = out.matrix("f");
    Matrix c = in.matrix("c").times(out.real("scale"));
    Matrix f = in.matrix("f").times(out.real("scale"));
    if (in.is("trans", "N")) {
      return Math.max(
          c.distance(a.times(r).minus(l.times(b))), f.distance(d.times(r).minus(l.times(e))));
    }
    return Math.max(
        c.distance(a.transposed().times(r).plus(d.transposed().times(l))),
        f.times(-1).distance(r.times(b.transposed()).plus(l.times(e.transposed()))));
  }

  /** Libraries split a sum of squares into rdsum and rdscal differently. */
  private static Matrix norm(Matrix parts) {
    return Matrix.of(1, 1, (i, j) -> Math.sqrt(parts.get(0, 0)) * parts.get(0, 1));
  }

  private static Matrix diagonal(Call call, String s, String p) {
    return Eigenvalues.ofSchurForm(call.matrix(s), call.matrix(p));
  }

  private static double onDiagonal(Call out, String s, String p) {
    return Eigenvalues.of(out).distance(diagonal(out, s, p));
  }

  /** The eigenvalue that stood at ifst must now stand at ilst. */
  private static double moved(Call in, Call out) {
    Matrix before = diagonal(in, "a", "b").block(out.get("ifst") - 1, 0, 1, 2);
    return before.distance(diagonal(out, "a", "b").block(out.get("ilst") - 1, 0, 1, 2));
  }

  private static double swapped(Call in, Call out) {
    int first = in.get("j1") - 1;
    Matrix before = diagonal(in, "a", "b").block(first, 0, in.get("n1"), 2);
    return before.distance(diagonal(out, "a", "b").block(first + in.get("n2"), 0, in.get("n1"), 2));
  }

  private static double rotated(Call in, Call out) {
    Matrix q = rotation(out.real("csl"), out.real("snl"));
    Matrix z = rotation(out.real("csr"), out.real("snr"));
    return Math.max(
        Reductions.equivalence(in.matrix("a"), out.matrix("a"), q, z),
        Reductions.equivalence(in.matrix("b"), out.matrix("b"), q, z));
  }

  private static Matrix rotation(double cosine, double sine) {
    return Matrix.of(2, 2, (i, j) -> i == j ? cosine : (i - j) * sine);
  }
}
