package dev.ferroblas.route;

import dev.ferroblas.backend.Backends;
import dev.ferroblas.environment.JavaVersion;
import dev.ferroblas.kernels.JavaKernels;
import dev.ferroblas.log.Log;

/**
 * The constants that decide a call's way. They are fixed at the first call, so the JIT folds the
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

  /** Whether our Rust library is loaded. */
  public static final boolean NATIVE = Backends.selection().hasNativeCode();

  /** Whether a pin is the array itself. The entries also look at each pin that they get. */
  public static final boolean PINS = NATIVE && (TestMode.PIN || pinsInPlace(new double[1]));

  /** Whether routines may use their own JNI entries, which always pin. */
  public static final boolean DIRECT = PINS && !TestMode.GUARD;

  private static final int CRITICAL_FROM_JAVA = 22;

  /** Whether short calls to kernels may be critical downcalls. */
  public static final boolean CRITICAL = DIRECT && allowsCritical();

  /**
   * Whether every call must throw. Throwing from this class's initialiser would give later calls a
   * bare NoClassDefFoundError.
   */
  private static final boolean REFUSED = Backends.selection().isRefused();

  static {
    if (NATIVE && !PINS) {
      Log.info("this JVM copies pinned arrays, as under -Xcheck:jni, so native calls are slower");
    }
  }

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
    return NATIVE && Backends.instructionSet().startsWith(instructionSet);
  }

  /** The least cost that leaves Java, given the routine's row of {@code crossovers.tsv}. */
  public static long leavesJava(long scalar, long vector, boolean hasKernel) {
    if (!NATIVE) {
      return Long.MAX_VALUE;
    }
    if (!TestMode.TIER.isEmpty()) {
      return Long.MIN_VALUE;
    }
    long byJni = scalar != vector && JavaKernels.VECTOR ? vector : scalar;
    return hasKernel && CRITICAL ? byJni / JNI_OVER_CRITICAL : byJni;
  }

  /** The least cost that goes to the backend rather than to our kernel. */
  public static long leavesKernel(long kernel, long crossover) {
    if (kernel == Routine.NO_BINDING || TestMode.TIER.equals("library")) {
      return Long.MIN_VALUE;
    }
    return TestMode.TIER.equals("kernel") ? Long.MAX_VALUE : crossover;
  }

  /** For each of three arrays, in two bits, how far back the first identical one is. */
  public static int sameArrays(Object first, Object second, Object third) {
    int thirdRepeats = third == first ? 2 : (third == second ? 1 : 0);
    return (second == first ? 1 << 2 : 0) | thirdRepeats << 4;
  }

  /**
   * Java 22 and 23 would warn of the foreign function API where they did not of loading our
   * library.
   */
  private static boolean allowsCritical() {
    if (JavaVersion.MAJOR < CRITICAL_FROM_JAVA) {
      return false;
    }
    try {
      Object module = Class.class.getMethod("getModule").invoke(Routing.class);
      if ((Boolean) module.getClass().getMethod("isNativeAccessEnabled").invoke(module)) {
        return true;
      }
      Log.info("with --enable-native-access=ALL-UNNAMED, short calls would cost less");
    } catch (ReflectiveOperationException e) {
      Log.info("short calls keep to JNI, since native access cannot be asked about: " + e);
    }
    return false;
  }

  /** That cost, unless a test makes every call long, or none. */
  public static long longFrom(long cost) {
    if (TestMode.SHORT) {
      return Long.MAX_VALUE;
    }
    return TestMode.LONG ? 0 : cost;
  }

  private static native boolean pinsInPlace(double[] probe);
}
