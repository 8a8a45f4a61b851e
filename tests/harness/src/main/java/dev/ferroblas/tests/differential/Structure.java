package dev.ferroblas.tests.differential;

/** What a routine asks of its matrix, beyond the part that it stores. */
enum Structure {
  GENERAL,
  TRIANGULAR,
  SYMMETRIC,

  /** Symmetric and positive definite, as a covariance is. */
  DEFINITE;

  boolean isSymmetric() {
    return this == SYMMETRIC || this == DEFINITE;
  }
}
