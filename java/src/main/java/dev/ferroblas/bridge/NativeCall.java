package dev.ferroblas.bridge;

import dev.ferroblas.check.PerThread;
import dev.ferroblas.check.Region;
import dev.ferroblas.config.Settings;
import dev.ferroblas.f2j.Selector;
import dev.ferroblas.log.Log;
import dev.ferroblas.route.Callbacks;
import dev.ferroblas.route.Routine;
import dev.ferroblas.route.Routing;
import dev.ferroblas.route.TestMode;
import java.util.ArrayList;
import java.util.List;

/**
 * The general way into native code: {@link #open}, describe each checked argument in order, {@link
 * #run}, read the scalar results. A short call pins its arrays; a long one works on a copy, so that
 * garbage collection goes on, and waits if others hold the room for it.
 */
public final class NativeCall extends ArgumentBuffer {
  // These are `Access` and `Status` in native/jni/src/native_call/mod.rs.
  private static final int PIN = 0;
  private static final int COPY = 1;
  private static final int GUARD = 2;
  private static final int DONE = 0;
  private static final int TOO_LARGE = 1;
  private static final int REJECTED = 2;
  private static final int DOUBTFUL = 4;

  /**
   * Routines that iterate run at a tenth of the others' speed, so they count as long at a tenth of
   * the cost.
   */
  private static final int SLOWNESS_OF_ITERATING = 10;

  /**
   * Operands of this size can take tens of milliseconds, however little is done to each element.
   */
  private static final long LONG_FROM_ELEMENTS = 1 << 22;

  /** With fewer operations for each element, a copy costs more than native code saves. */
  private static final int COPIED_FROM_DENSITY = 16;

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
    call.status = DONE;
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
    return status == DOUBTFUL;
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
      if (streamsForLong(cost)) {
        return false;
      }
      int access = TestMode.GUARD ? GUARD : isShort(cost) && mayPin() && !hasFactor ? PIN : COPY;
      status = invoke(binding, access, cost, returns, substitute);
      if (status == TOO_LARGE && access == COPY && mayPin() && Collector.pinsSingleRegions()) {
        status = invoke(binding, PIN, cost, returns, substitute);
      }
      return conclude(substitute);
    } finally {
      forget();
    }
  }

  /** No Java code may run while arrays are pinned. */
  private boolean mayPin() {
    return selector == null && Routing.PINS;
  }

  private boolean isShort(long cost) {
    long longFrom = Routing.COPIED_FROM / (routine.iterates() ? SLOWNESS_OF_ITERATING : 1);
    return cost < longFrom && !isLarge(cost);
  }

  private boolean isLarge(long cost) {
    return !TestMode.SHORT && Math.min(cost, elements) >= LONG_FROM_ELEMENTS;
  }

  /**
   * Whether the call is too long to pin, yet does too little work to repay a copy. A factorisation
   * is always copied, so that F2J can redo it.
   */
  private boolean streamsForLong(long cost) {
    return isLarge(cost) && cost / COPIED_FROM_DENSITY < elements && !hasFactor;
  }

  private boolean conclude(boolean substitute) {
    if (status == TOO_LARGE && !driverFollows) {
      warnOfScratch(substitute ? "gives way to a slower routine" : "runs in Java");
    } else if (status == REJECTED) {
      Log.warnOnce(
          "rejected " + routine.name(),
          "the library rejected a call to "
              + routine.name()
              + " that LAPACK 3.1.1 allows (argument "
              + intAt(RESULT)
              + " of it or of a routine inside it), so such calls run in Java");
    } else if (status == DONE) {
      for (int i = 0; i < logicalOutputs.size(); i++) {
        logicalOutputs.get(i).copyBack();
      }
    }
    return status == DONE;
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
