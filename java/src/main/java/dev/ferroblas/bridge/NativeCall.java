package dev.ferroblas.bridge;

import dev.ferroblas.check.PerThread;
import dev.ferroblas.check.Region;
import dev.ferroblas.config.Settings;
import dev.ferroblas.f2j.Selector;
import dev.ferroblas.layout.Codes;
import dev.ferroblas.log.Log;
import dev.ferroblas.route.Callbacks;
import dev.ferroblas.route.NativeAccess;
import dev.ferroblas.route.Routine;
import java.util.ArrayList;
import java.util.List;

/**
 * The general way into native code: {@link #open}, describe each checked argument in order, {@link
 * #run}, read the scalar results. A short call pins its arrays; a long one works on a copy, so that
 * garbage collection goes on, and waits if others hold the scratch memory for it.
 */
public final class NativeCall extends ArgumentBuffer {
  private static final PerThread<NativeCall> REUSED =
      new PerThread<NativeCall>() {
        @Override
        protected NativeCall create() {
          return new NativeCall();
        }
      };

  private final List<Logicals> logicalOutputs = new ArrayList<>();
  private final Region region = new Region();
  private Routine routine;
  private Selector selector;
  private int status;
  private boolean driverFollows;

  private NativeCall() {}

  /** This thread's instance, emptied; a new one if a call is under way in it. */
  public static NativeCall open(Routine routine) {
    NativeCall call = Callbacks.isInside() ? new NativeCall() : REUSED.get();
    call.forget();
    call.routine = routine;
    call.status = Codes.CALL_DONE;
    call.driverFollows = false;
    call.begin(routine.name());
    return call;
  }

  /** For describing each array in turn. */
  public Region region() {
    return region;
  }

  public void input(boolean[] array, int offset, Region shape) {
    input(new Logicals(array, offset, shape.extent).words, 0, shape);
  }

  public void output(boolean[] array, int offset, Region shape, boolean whole, boolean factor) {
    Logicals logicals = new Logicals(array, offset, shape.extent);
    logicalOutputs.add(logicals);
    output(logicals.words, 0, shape, whole, factor);
  }

  public void work(boolean[] array, int offset, long extent, long library, long keeps) {
    work(new int[(int) extent], 0, extent, library, 0);
  }

  /** The callback is null where the routine will not call it. */
  public void select(Selector callback, int arity, int real) {
    selector = callback;
    callback(arity, real);
  }

  /**
   * Calls the routine.
   *
   * @param returns {@link #FLOAT} or {@link #DOUBLE} for such a function, else {@link #INT}
   * @return false if Java must serve the call. Nothing has changed then
   */
  public boolean run(long binding, long cost, int returns) {
    return run(binding, cost, returns, false);
  }

  /** As {@link #run}, for a faster routine whose workspace the caller has not supplied. */
  public boolean runAsSubstitute(long binding, long cost, int returns) {
    return run(binding, cost, returns, true);
  }

  /**
   * Whether native code declined the call because a pivot was nearly zero, so F2J must decide if it
   * is singular.
   */
  public boolean isDoubtful() {
    return status == Codes.CALL_DOUBTFUL;
  }

  /** If a driver will take the call, scratch that is too small for the library is no loss. */
  public void setDriverFollows(boolean follows) {
    driverFollows = follows;
  }

  /** Offers the call to the GPU backend. Returns false, with nothing changed, if it is left. */
  public boolean runOnGpu(GpuRoute route, long cost) {
    try {
      return route.run(this, cost);
    } finally {
      forget();
    }
  }

  /** See {@link Drivers#run}. */
  public boolean runOnDriver(String diagonal, long cost, boolean isLastResort) {
    try {
      return Drivers.run(this, routine, diagonal, cost, isLastResort);
    } finally {
      forget();
    }
  }

  private boolean run(long binding, long cost, int returns, boolean substitute) {
    try {
      if (!describable) {
        Log.warnOnce(
            "text " + routine.name(),
            "a string passed to "
                + routine.name()
                + " is longer than "
                + LONGEST_TEXT
                + " letters or not ASCII, so such calls run in Java");
        return false;
      }
      // A factorisation is always copied, so that F2J can redo it.
      if (!hasFactor && PinPolicy.streamsForLong(cost, elements)) {
        return false;
      }
      int access = PinPolicy.access(routine, cost, elements, mayPin() && !hasFactor);
      status = invoke(binding, access, cost, returns, substitute);
      if (status == Codes.CALL_TOO_LARGE
          && access == Codes.ACCESS_COPY
          && mayPin()
          && Collector.pinsSingleRegions()) {
        status = invoke(binding, Codes.ACCESS_PIN, cost, returns, substitute);
      }
      return conclude(substitute);
    } finally {
      forget();
    }
  }

  /** No Java code may run while arrays are pinned. */
  private boolean mayPin() {
    return selector == null && NativeAccess.PINS;
  }

  private boolean conclude(boolean substitute) {
    if (status == Codes.CALL_TOO_LARGE && !driverFollows) {
      warnOfScratch(substitute ? "gives way to a slower routine" : "runs in Java");
    } else if (status == Codes.CALL_REJECTED) {
      Log.warnOnce(
          "rejected " + routine.name(),
          "the library rejected a call to "
              + routine.name()
              + " that LAPACK 3.1.1 allows (argument "
              + intAt(RESULT)
              + " of it or of a routine inside it), so such calls run in Java");
    } else if (status == Codes.CALL_DONE) {
      for (int i = 0; i < logicalOutputs.size(); i++) {
        logicalOutputs.get(i).copyBack();
      }
    }
    return status == Codes.CALL_DONE;
  }

  private void warnOfScratch(String consequence) {
    Log.warnOnce(
        "scratch " + consequence,
        "a call to "
            + routine.name()
            + " does not fit in ferroblas.scratch ("
            + (Settings.current().scratchBytes() >> 20)
            + " MB), so it "
            + consequence
            + ". Raise ferroblas.scratch if the process may use more off-heap memory.");
  }

  private void forget() {
    forgetArrays();
    logicalOutputs.clear();
    selector = null;
  }

  private int invoke(long binding, int access, long cost, int returns, boolean substitute) {
    long work = Math.max(cost, 0);
    boolean mayWait = !Callbacks.isInside();
    NativeCall callback = selector == null ? null : this;
    return enter(
        binding, cells, count, arrays, access, work, returns, substitute, mayWait, callback);
  }

  /** Called by native code. An exception ends the call, and no array is written. */
  boolean selects(double first, double second, double third) {
    Callbacks.enter();
    try {
      return selector.test(first, second, third);
    } finally {
      Callbacks.leave();
    }
  }

  private static native int enter(
      long binding,
      long[] cells,
      int count,
      Object[] arrays,
      int access,
      long cost,
      int returns,
      boolean substitute,
      boolean mayWait,
      NativeCall callback);
}
