package dev.ferroblas.bridge;

import dev.ferroblas.backend.Backends;
import dev.ferroblas.config.Settings;
import dev.ferroblas.log.Log;
import dev.ferroblas.route.Callbacks;
import dev.ferroblas.route.Routine;
import dev.ferroblas.route.Routing;
import dev.ferroblas.route.TestMode;
import dev.ferroblas.stats.Tier;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Hands a long call to {@code native/drivers}, which routes it and shares it among threads. */
final class Drivers {
  // These are what native/jni/src/native_call/driver.rs returns.
  private static final int OURS = 0;
  private static final int DECLINED = 2;
  private static final int NO_ROOM = 3;

  private static final int THREADS = Backends.threadSafe() ? Settings.current().threads() : 1;
  private static final boolean NAMED =
      Backends.selection().isLibraryNamed() || TestMode.TIER.equals("library");
  private static final Map<String, Long> BINDINGS = new ConcurrentHashMap<>();

  private Drivers() {}

  /**
   * Returns false, with nothing changed, if the call is declined. Otherwise its result is {@code
   * info}.
   *
   * @param diagonal the level-3 routine for a library's tiles on the diagonal
   * @param isLastResort whether the library has had its turn, and only F2J would be left
   */
  static boolean run(
      ArgumentBuffer call, Routine routine, String diagonal, long cost, boolean isLastResort) {
    long startedAt = Routine.now(cost);
    // Inside a callback, the thread holds scratch and a place in the library already.
    boolean mayWait = !Callbacks.isInside();
    boolean offersLibrary = mayWait && Backends.selection().offersLibraryToDrivers(NAMED);
    int tier =
        enter(
            call.cells,
            call.count,
            call.arrays,
            offersLibrary ? binding(diagonal.charAt(0) + "gemm") : Routine.NO_BINDING,
            offersLibrary ? binding(diagonal) : Routine.NO_BINDING,
            NAMED,
            THREADS,
            Helpers.class,
            Routing.DIRECT,
            mayWait,
            isLastResort,
            TestMode.LONG);
    if (tier == NO_ROOM) {
      Log.warnOnce(
          "workspace",
          "neither ferroblas.scratch nor the free heap has room for the workspace of a call to "
              + routine.name()
              + ", so it takes a slower way. Raise either.");
    } else if (tier != DECLINED) {
      routine.record(tier == OURS ? Tier.KERNEL : Tier.LIBRARY, cost, startedAt);
    }
    return tier < DECLINED;
  }

  private static long binding(String name) {
    Long known = BINDINGS.get(name);
    if (known == null) {
      // A library multiplies by the reciprocal of a subnormal pivot, which overflows.
      known = name.endsWith("trsm") ? Backends.kernel(name) : Backends.library(name, 0);
      BINDINGS.put(name, known);
    }
    return known;
  }

  private static native int enter(
      long[] cells,
      int count,
      Object[] arrays,
      long gemm,
      long diagonal,
      boolean isNamed,
      int threads,
      Class<Helpers> helpers,
      boolean mayPin,
      boolean mayWait,
      boolean isLastResort,
      boolean hasTinyBlocks);
}
