package dev.ferroblas.bridge;

import dev.ferroblas.route.NativeAccess;

/**
 * The spec's {@code graded} functions, on checked arrays of floats or doubles. They choose among
 * native tiers, so without native code no matrix counts as graded.
 */
public final class Grading {
  // These are in native/jni/src/grading.rs. A symmetric matrix is known by its `uplo`.
  private static final int GENERAL = 'G';
  private static final int TRIDIAGONAL = 'T';
  private static final int PACKED = 0;

  private Grading() {}

  public static boolean general(int m, int n, Object a, int offset, int lda) {
    return ask(GENERAL, m, n, a, offset, lda, null, 0);
  }

  public static boolean symmetric(int uplo, int n, Object a, int offset, int lda) {
    return ask(uplo, n, n, a, offset, lda, null, 0);
  }

  public static boolean packed(int uplo, int n, Object ap, int offset) {
    return ask(uplo, n, n, ap, offset, PACKED, null, 0);
  }

  public static boolean tridiagonal(int n, Object d, int offsetd, Object e, int offsete) {
    return ask(TRIDIAGONAL, n, 1, d, offsetd, n, e, offsete);
  }

  private static boolean ask(
      int kind, int m, int n, Object a, int offset, int lda, Object e, int offsete) {
    return NativeAccess.LOADED
        && m > 0
        && n > 0
        && isGraded(
            kind, m, n, a, offset, lda, e, offsete, a instanceof float[], NativeAccess.DIRECT);
  }

  private static native boolean isGraded(
      int kind,
      int m,
      int n,
      Object a,
      int offset,
      int lda,
      Object e,
      int offsete,
      boolean isSingle,
      boolean mayPin);
}
