package dev.ferroblas.tests.lapack;

import java.util.Arrays;

/**
 * The tests that may fail. Each has patterns for the backend, for the program's subroutine that
 * holds the test, for the order, for the type of matrix, and for the test's number.
 */
enum KnownFailure {
  /** It demands the same bits with and without eigenvectors, which LAPACK does not document. */
  GEEV_EQUAL_BITS("\\w+", "DRVEV", "\\w+", "17|20", "5"),

  /** The same. Here only the call with eigenvectors costs enough for F2J to run over our BLAS. */
  GEEV_EQUAL_BITS_IN_JAVA("java", "DRVEV", "3", "\\w+", "5"),

  /**
   * The orthogonality of syevr's vectors, for geometric and clustered eigenvalues. The reference
   * library and F2J miss the bound as often, on other matrices of these types.
   */
  SYEVR_ORTHOGONALITY("\\w+", "DRVST", "\\w+", "9|10", "71|74|77|125|128|131"),

  /**
   * The residuals of gges3 and ggev3, which are not in our API, for A and B of very different
   * norms. The reference library's own code for them calls our tgexc and hgeqz, and relies on more
   * accuracy than F2J's LAPACK 3.1.1 has there.
   */
  LATER_QZ_OVER_F2J("\\w+", "DRGE[SV]3", "\\w+", "22|23", "[123]");

  private final String pattern;

  KnownFailure(String... fields) {
    pattern = "(" + String.join(") (", fields) + ")";
  }

  /** The one that has these fields, or null. */
  static KnownFailure of(String... fields) {
    String failed = String.join(" ", fields);
    return Arrays.stream(values())
        .filter(known -> failed.matches(known.pattern))
        .findAny()
        .orElse(null);
  }
}
