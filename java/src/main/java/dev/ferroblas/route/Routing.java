package dev.ferroblas.route;

import dev.ferroblas.backend.Backends;
import dev.ferroblas.kernels.JavaKernels;

/**
 * The costs at which a call changes tier. They are fixed at the first call, so the JIT folds the
 * tests on them. Costs are roughly floating-point operations.
 */
public final class Routing {
  /**
   * From here, BLAS routines without a driver run in Java rather than hold a pin. They then stream
   * half a gigabyte or more, so memory sets their speed and a copy would not fit in scratch.
   */
  public static final long LONGEST_PINNED = 1L << 27;

  /** From here, LAPACK works on a copy. Below, the copy would cost a tenth of the call. */
  public static final long COPIED_FROM = longFrom(200_000_000);

  /**
   * From here, a partial kernel is reached through the general entry, which chooses to pin or copy.
   */
  public static final long PINNED_BELOW = longFrom(1L << 22);

  /** The time of a kernel's shortest call by JNI, over its time by a critical downcall. */
  private static final int JNI_OVER_CRITICAL = 3;

  /**
   * Whether every call must throw. Throwing from this class's initialiser would give later calls a
   * bare NoClassDefFoundError.
   */
  private static final boolean REFUSED = Backends.selection().isRefused();

  private Routing() {}

  /** Throws if a strict setting cannot be met. */
  public static void start() {
    if (REFUSED) {
      Backends.start();
    }
  }

  /**
   * Whether our kernels use that instruction set, for a row of {@code crossovers.tsv} that names
   * it.
   */
  public static boolean hasKernelsFor(String instructionSet) {
    return NativeAccess.LOADED && Backends.instructionSet().startsWith(instructionSet);
  }

  /** The least cost that leaves Java, given the routine's row of {@code crossovers.tsv}. */
  public static long leavesJava(long scalar, long vector, boolean hasKernel) {
    if (!NativeAccess.LOADED) {
      return Long.MAX_VALUE;
    }
    if (!TestMode.TIER.isEmpty()) {
      return Long.MIN_VALUE;
    }
    long byJni = scalar != vector && JavaKernels.VECTOR ? vector : scalar;
    return hasKernel && NativeAccess.CRITICAL ? byJni / JNI_OVER_CRITICAL : byJni;
  }

  /** The least cost that goes to the backend rather than to our kernel. */
  public static long leavesKernel(long kernel, long crossover) {
    if (kernel == Routine.NO_BINDING || TestMode.TIER.equals("library")) {
      return Long.MIN_VALUE;
    }
    return TestMode.TIER.equals("kernel") ? Long.MAX_VALUE : crossover;
  }

  /** That cost, unless a test makes every call long, or none. */
  public static long longFrom(long cost) {
    if (TestMode.SHORT) {
      return Long.MAX_VALUE;
    }
    return TestMode.LONG ? 0 : cost;
  }
}
