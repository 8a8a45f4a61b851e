package dev.ferroblas.tests.lapack;

import static java.lang.Double.MAX_VALUE;

import java.util.Arrays;

/**
 * The tests that may fail. Each has the largest ratio that it may reach, and then patterns for the
 * backend, the program's subroutine that holds the test, the order, the type of matrix and the
 * test's number.
 */
enum KnownFailure {
  /** It demands the same bits with and without eigenvectors, which LAPACK does not document. */
  GEEV_EQUAL_BITS(MAX_VALUE, ".*", "DRVEV", ".*", "17|20", "5"),

  /** The same demand, of ggev where F2J runs over our BLAS. */
  GGEV_EQUAL_BITS(MAX_VALUE, "builtin", "DRGEV", "20", "12", "5"),

  /**
   * The orthogonality of syevr's vectors, for geometric and clustered eigenvalues. The reference
   * library and F2J miss the bound as often, on other matrices of these types.
   */
  SYEVR_ORTHOGONALITY(MAX_VALUE, ".*", "DRVST", ".*", "9|10", "71|74|77|125|128|131"),

  /** The same for syevx, spevx and sbevx, whose inverse iteration fails there in both of them. */
  INVERSE_ITERATION_IN_A_CLUSTER(
      MAX_VALUE,
      ".*",
      "DRVST",
      ".*",
      "10",
      "29|32|35|41|44|47|53|56|59|83|86|89|95|98|101|107|110|113"),

  /**
   * The orthogonality of the vectors of stemr, and so of syevr, for large random matrices. It lies
   * near the threshold of 50, which the reference library also exceeds now and then.
   */
  STEMR_AT_LARGE_ORDERS(100, ".*", "CHKST|DRVST", "97|130", "13|14|15", "36|71|125"),

  /**
   * The bound on dsgesv's residual is its own criterion for stopping, with no margin, and the
   * program's BLAS rounds the residual differently from ours. The usual threshold applies instead.
   */
  DSGESV_AT_ITS_CRITERION(30, ".*", "DSGESV", ".*", ".*", "1"),

  /**
   * The residuals of gges3 and ggev3, which are not in our API, for A and B of very different
   * norms. The reference library's code for them calls our tgexc and hgeqz, and fails in the same
   * way over stock F2J.
   */
  LATER_QZ_OVER_F2J(MAX_VALUE, ".*", "DRGE[SV]3", ".*", "22|23", "[123]");

  private final double largestRatio;
  private final String pattern;

  KnownFailure(double largestRatio, String... fields) {
    this.largestRatio = largestRatio;
    pattern = "(" + String.join(") (", fields) + ")";
  }

  /** The one that allows this ratio and has these fields, or null. */
  static KnownFailure of(double ratio, String... fields) {
    String failed = String.join(" ", fields);
    return Arrays.stream(values())
        .filter(known -> ratio <= known.largestRatio && failed.matches(known.pattern))
        .findAny()
        .orElse(null);
  }
}
