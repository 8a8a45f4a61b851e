package dev.ferroblas.f2j;

import dev.ferroblas.bytecode.Forwarder;
import dev.ferroblas.bytecode.Rewriter;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What we change in F2J's classes, and why. */
final class Repairs {
  private static final String ISOLATED = "dev/ferroblas/f2j/isolated/";
  private static final String F2J = "org/netlib/";
  static final String FORWARDERS = ISOLATED + "forwarded/";
  private static final String REPLACEMENTS = ISOLATED + "Replacements";

  /** Where LAPACK and ARPACK spend their time, so worth a trip through our routing. */
  private static final String FORWARDED =
      "asum axpy copy dot nrm2 scal gemv ger spmv spr symv syr syr2 trmv trsv"
          + " gemm symm syr2k syrk trmm trsm";

  /** The factorisations that are ours at every size, and use idle cores. */
  private static final String FORWARDED_LAPACK = "getrf getrs potrf potrs trtrs geqrf orgqr";

  /**
   * LU stays on F2J's own BLAS, whose rounding keeps equal rows equal. LapackCalls is our own way
   * into F2J, so forwarding it would loop.
   */
  private static final List<String> NEVER_FORWARDING =
      Arrays.asList("Dgetrf", "Sgetrf", "Dgetf2", "Sgetf2", "LapackCalls");

  /**
   * Routines that write static fields in the course of a call. The others with such fields only
   * read tables, are warmed by {@link F2j}, get a loader for each solve, or just record times.
   */
  private static final List<String> ONE_AT_A_TIME =
      Arrays.asList("laln2", "lasq3", "lasq4", "lamc1", "lamc2", "napps", "sapps");

  private static final Map<String, String> REDIRECTS = redirects();
  private static final Map<String, String> WITH_FORWARDING = withForwarding();

  private Repairs() {}

  /** The mended form of the class with this internal name. */
  static byte[] apply(String name, byte[] original, boolean forwards) {
    // Our stand-ins call the originals.
    if (name.startsWith(ISOLATED) && REDIRECTS.containsValue(name)) {
      return original;
    }
    String simpleName = name.substring(name.lastIndexOf('/') + 1);
    Map<String, String> redirects =
        forwards && !NEVER_FORWARDING.contains(simpleName) ? WITH_FORWARDING : REDIRECTS;
    return Rewriter.rewrite(
        Errata.correct(simpleName, original),
        redirects,
        ONE_AT_A_TIME.contains(simpleName.substring(1)));
  }

  /**
   * The class through which F2J calls our routine. Our checks want whole operands, while F2J needs
   * only the elements that it happens to touch. A refused call has changed nothing, so F2J's own
   * routine has the last word on it.
   */
  static byte[] forwarder(String name, Class<?> original) {
    String ours =
        "dev/ferroblas/routines/" + (name.startsWith(FORWARDERS + "blas") ? "Blas" : "Lapack");
    for (Method method : original.getDeclaredMethods()) {
      if (method.getName().equalsIgnoreCase(original.getSimpleName())) {
        return Forwarder.classFile(name, method, ours);
      }
    }
    throw new IllegalStateException("ferroblas: unknown version of " + original.getName());
  }

  private static Map<String, String> redirects() {
    Map<String, String> redirects = new HashMap<>();
    redirects.put("org/netlib/err/Xerbla", REPLACEMENTS);
    redirects.put("org/netlib/lapack/Ilaenv", REPLACEMENTS);
    redirects.put("org/netlib/lapack/Dsgesv", REPLACEMENTS);
    for (String precision : new String[] {"S", "D"}) {
      String twin = ISOLATED + (precision.equals("S") ? "Float" : "Double");
      redirects.put("org/netlib/lapack/" + precision + "lartg", twin + "Replacements");
      redirects.put("org/netlib/lapack/" + precision + "lascl", twin + "Replacements");
      redirects.put("org/netlib/arpack/" + precision + "laqrb", twin + "Replacements");
      for (String routine : new String[] {"stebz", "larrd", "sbevd", "laln2"}) {
        redirects.put("org/netlib/lapack/" + precision + routine, twin + "EigenRepairs");
      }
    }
    return redirects;
  }

  private static Map<String, String> withForwarding() {
    Map<String, String> redirects = new HashMap<>(REDIRECTS);
    forward(redirects, "blas/", FORWARDED);
    forward(redirects, "lapack/", FORWARDED_LAPACK);
    return redirects;
  }

  private static void forward(Map<String, String> redirects, String family, String routines) {
    for (String routine : routines.split(" ")) {
      for (String precision : new String[] {"S", "D"}) {
        String path = family + precision + routine;
        redirects.put(F2J + path, FORWARDERS + path);
      }
    }
  }
}
