package dev.ferroblas.backend;

import dev.ferroblas.load.UnavailableException;

/** The entries in {@code native/jni/src/libraries.rs}. A binding of 0 means that there is none. */
final class Natives {
  private Natives() {}

  static native String version();

  static native void configure(long scratchBytes, String logLevel);

  static native String instructionSet();

  /** Whether our large products are known to be at least level with OpenBLAS's on this CPU. */
  static native boolean ownProductsLead();

  static native String[] processEffects();

  static native String declineCause(int status);

  static native long kernel(String routine);

  static native long builtin(String routine);

  static native long open(byte[] path, boolean bundled) throws UnavailableException;

  /** Searches for one maker's library, or with "auto" for any tuned one. */
  static native long find(String vendor) throws UnavailableException;

  /** Vendor, version, CPU kernel, path and LAPACK version; null where unknown. */
  static native String[] describe(long library);

  static native boolean threadSafe(long library);

  static native long bind(long library, String routine, int lapackSince);
}
