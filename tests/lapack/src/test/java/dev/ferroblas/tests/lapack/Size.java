package dev.ferroblas.tests.lapack;

/** Which orders an input is run with. */
enum Size {
  /** A few small ones, for {@code make test}. */
  SMALL,
  /** Those of LAPACK's own file, with all its block sizes. */
  GIVEN,
  /** Up to the most that the program's arrays hold, where kernels block and libraries take over. */
  LARGE
}
