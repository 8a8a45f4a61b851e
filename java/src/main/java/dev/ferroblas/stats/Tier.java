package dev.ferroblas.stats;

/** What served a call. */
public enum Tier {
  /** Our Java kernels, or F2J. */
  JAVA,
  /** Our Rust SIMD kernels. */
  KERNEL,
  /** The backend: a loaded library, or {@code builtin}. */
  LIBRARY,
  /** A GPU backend's devices. A call that the CPU had to finish counts as the library's. */
  GPU
}
