package dev.ferroblas.route;

/** Properties with which tests force calls down one path. They are no part of the product's API. */
public final class TestMode {
  /** Every call counts as long: the drivers take tiny blocks, and other LAPACK works on copies. */
  public static final boolean LONG = Boolean.getBoolean("ferroblas.test.long");

  /** No call counts as long, so each pins its arrays throughout: the baseline for benchmarks. */
  public static final boolean SHORT = Boolean.getBoolean("ferroblas.test.short");

  /** Each argument is copied against a guard page, so that an overrun kills the JVM. */
  public static final boolean GUARD = Boolean.getBoolean("ferroblas.test.guard");

  /** Pins even where the JVM's pins are copies, so that -Xcheck:jni sees that path. */
  public static final boolean PIN = Boolean.getBoolean("ferroblas.test.pin");

  /** Critical downcalls are linked at a routine's first call. */
  public static final boolean CRITICAL = Boolean.getBoolean("ferroblas.test.critical");

  /** KMeans ranks every row our way, whichever way is faster. */
  public static final boolean RANK = Boolean.getBoolean("ferroblas.test.rank");

  /** MLlib's replaced loops find no heap free. */
  public static final boolean FULL_HEAP = Boolean.getBoolean("ferroblas.test.fullHeap");

  /** MLlib's loops are replaced whatever their fingerprints, so that tests can run new code. */
  public static final boolean UNTESTED = Boolean.getBoolean("ferroblas.test.untested");

  /** "kernel" or "library" sends every call that can go there, whatever its size. */
  public static final String TIER = System.getProperty("ferroblas.test.tier", "");

  private TestMode() {}
}
