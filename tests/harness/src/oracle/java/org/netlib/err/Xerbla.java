package org.netlib.err;

/** Stands in for F2J's error handler, which would end the process, in the tests' own F2J. */
public final class Xerbla {
  private Xerbla() {}

  public static void xerbla(String routine, int position) {
    throw new IllegalArgumentException(routine.trim() + " rejects its argument " + position);
  }
}
