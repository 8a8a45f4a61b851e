package dev.ferroblas.bridge;

import dev.ferroblas.backend.Backends;
import dev.ferroblas.backend.GpuBackend;
import dev.ferroblas.layout.Codes;
import dev.ferroblas.route.Callbacks;
import dev.ferroblas.route.NativeAccess;
import dev.ferroblas.route.Routine;
import dev.ferroblas.stats.Tier;

/** One routine's way to the GPU backend. */
public final class GpuRoute {
  private final GpuBackend backend;
  private final Routine routine;
  private final long route;
  private final long leastCost;

  private GpuRoute(GpuBackend backend, Routine routine, long route) {
    this.backend = backend;
    this.routine = routine;
    this.route = route;
    this.leastCost = backend.leastCost(route);
  }

  /** Null unless a GPU backend is open and could offload a call to this routine. */
  public static GpuRoute of(Routine routine) {
    GpuBackend backend = NativeAccess.LOADED ? Backends.selection().gpu() : null;
    long route = backend == null ? 0 : backend.route(routine.name());
    return route == 0 ? null : new GpuRoute(backend, routine, route);
  }

  /** The least cost of a call that may be offloaded. The route may be null. */
  public static long leastCost(GpuRoute route) {
    return route == null ? Long.MAX_VALUE : route.leastCost;
  }

  /**
   * False inside a callback: the thread is already in the CPU's library, which recovery from a
   * fault would enter again.
   */
  public boolean isWorthAsking(long cost) {
    return cost >= leastCost && !Callbacks.isInside();
  }

  /** Returns false if the CPU must take the call, of which nothing is written then. */
  boolean run(ArgumentBuffer call, long cost) {
    long startedAt = Routine.now(cost);
    long key = ConstantArrays.keyOf(call.arrays[0]);
    int status = enter(route, call.cells, call.count, call.arrays, key, this);
    if (status == Codes.GPU_LEFT) {
      return false;
    }
    routine.record(status == Codes.GPU_DONE ? Tier.GPU : Tier.LIBRARY, cost, startedAt);
    return true;
  }

  /** Called by native code, before {@link #enter} returns. Throws under strict. */
  void faulted(String cause, String remedy) {
    backend.noteFault(routine.name(), cause, remedy);
  }

  private static native int enter(
      long route, long[] cells, int count, Object[] arrays, long firstArraysKey, GpuRoute listener);
}
