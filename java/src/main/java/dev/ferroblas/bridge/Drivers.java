package dev.ferroblas.bridge;

import dev.ferroblas.backend.Backends;
import dev.ferroblas.config.Settings;
import dev.ferroblas.layout.Codes;
import dev.ferroblas.log.Log;
import dev.ferroblas.route.Callbacks;
import dev.ferroblas.route.NativeAccess;
import dev.ferroblas.route.Routine;
import dev.ferroblas.route.TestMode;
import dev.ferroblas.stats.Tier;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Hands a long call to {@code native/drivers}, which routes it and shares it among threads. */
final class Drivers {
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
    // Inside a callback, the thread holds scratch and a slot in the library already.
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
            NativeAccess.DIRECT,
            mayWait,
            isLastResort,
            TestMode.LONG);
    if (tier == Codes.DRIVER_NO_WORKSPACE) {
      Log.warnOnce(
          "workspace",
          "neither ferroblas.scratch nor the free heap has room for the workspace of a call to "
              + routine.name()
              + ", so it takes a slower way. Raise either.");
    } else if (tier != Codes.DRIVER_DECLINED) {
      routine.record(tier == Codes.DRIVER_OURS ? Tier.KERNEL : Tier.LIBRARY, cost, startedAt);
    }
    return tier == Codes.DRIVER_OURS || tier == Codes.DRIVER_LIBRARY;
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
