package dev.ferroblas.stats;

/** What served a call. */
public enum Tier {
  /** Our Java kernels, or F2J. */
  JAVA,
  /** Our Rust SIMD kernels. */
  KERNEL,
  /** The backend: a loaded library, or {@code builtin}. */
  LIBRARY
}
