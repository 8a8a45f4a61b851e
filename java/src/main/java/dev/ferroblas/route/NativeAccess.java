package dev.ferroblas.route;

import dev.ferroblas.backend.Backends;
import dev.ferroblas.environment.JavaVersion;
import dev.ferroblas.log.Log;

/**
 * The ways into native code that this JVM allows. They are fixed at the first call, so the JIT
 * folds the tests on them.
 */
public final class NativeAccess {
  /** Whether our Rust library is loaded. */
  public static final boolean LOADED = Backends.selection().hasNativeCode();

  /** Whether a pin is the array itself. The entries also look at each pin that they get. */
  public static final boolean PINS = LOADED && (TestMode.PIN || pinsInPlace(new double[1]));

  /** Whether routines may use their own JNI entries, which always pin. */
  public static final boolean DIRECT = PINS && !TestMode.GUARD;

  private static final int CRITICAL_FROM_JAVA = 22;

  /** Whether short calls to kernels may be critical downcalls. */
  public static final boolean CRITICAL = DIRECT && allowsCritical();

  static {
    if (LOADED && !PINS) {
      Log.info("this JVM copies pinned arrays, as under -Xcheck:jni, so native calls are slower");
    }
  }

  private NativeAccess() {}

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
      Object module = Class.class.getMethod("getModule").invoke(NativeAccess.class);
      if ((Boolean) module.getClass().getMethod("isNativeAccessEnabled").invoke(module)) {
        return true;
      }
      Log.info("with --enable-native-access=ALL-UNNAMED, short calls would cost less");
    } catch (ReflectiveOperationException e) {
      Log.info("short calls keep to JNI, since native access cannot be asked about: " + e);
    }
    return false;
  }

  private static native boolean pinsInPlace(double[] probe);
}
