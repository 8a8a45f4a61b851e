package dev.ferroblas.call;

import dev.ferroblas.config.Settings;
import dev.ferroblas.f2j.Selector;
import dev.ferroblas.log.Log;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The general way into native code: {@link #open}, describe each checked argument in order, {@link
 * #run}, read the scalar results. A short call pins its arrays; a long one works on a copy, so that
 * garbage collection goes on.
 */
public final class Frame extends Slots {
  // These are `Access` and `Status` in native/jni/src/frame/mod.rs.
  private static final int PIN = 0;
  private static final int COPY = 1;
  private static final int GUARD = 2;
  private static final int DONE = 0;
  private static final int NO_SCRATCH = 1;
  private static final int REJECTED = 2;

  /** Routines that iterate run at a tenth of the others' speed, so they are long sooner. */
  private static final int SLOWNESS_OF_ITERATING = 10;

  /** Below this cost, waking a library's threads takes longer than they save. */
  private static final long THREADED_FROM = 1_000_000_000;

  private static final ThreadLocal<Frame> REUSED = new ThreadLocal<>();
  private static final AtomicInteger CALLS_WITH_CALLBACKS = new AtomicInteger();

  private final List<Logicals> logicalOutputs = new ArrayList<>();
  private Routine routine;
  private Selector selector;
  private boolean inCallback;

  private Frame() {}

  /** This thread's frame, emptied. */
  public static Frame open(Routine routine) {
    Frame frame = REUSED.get();
    if (frame == null) {
      frame = new Frame();
      REUSED.set(frame);
    } else if (frame.inCallback) {
      frame = new Frame();
    }
    frame.forget();
    frame.routine = routine;
    frame.begin(routine.name());
    return frame;
  }

  static boolean isInCallback() {
    if (CALLS_WITH_CALLBACKS.get() == 0) {
      return false;
    }
    Frame frame = REUSED.get();
    return frame != null && frame.inCallback;
  }

  public void input(boolean[] array, int offset, Region region) {
    input(new Logicals(array, offset, region.extent).words, 0, region);
  }

  public void output(boolean[] array, int offset, Region region) {
    Logicals logicals = new Logicals(array, offset, region.extent);
    logicalOutputs.add(logicals);
    output(logicals.words, 0, region);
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
   * @return false if it could not run natively. Nothing has changed then, and the log says why
   */
  public boolean run(long binding, long cost, int returns) {
    return run(binding, cost, returns, false);
  }

  /** As {@link #run}, for a faster routine whose workspace the caller has not supplied. */
  public boolean runAsSubstitute(long binding, long cost, int returns) {
    return run(binding, cost, returns, true);
  }

  /** Offers the call to the GPU backend. Returns false, with nothing changed, if it is left. */
  public boolean runOnGpu(GpuRoute route, long cost) {
    try {
      return route.run(this, cost);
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
      int access = access(cost);
      int threads = cost >= THREADED_FROM ? Settings.current().threads() : 1;
      int status = invoke(binding, access, threads, returns, substitute);
      // No Java code may run while arrays are pinned, so a call with a callback cannot pin.
      if (status == NO_SCRATCH && access == COPY && !substitute && selector == null) {
        warnOfScratch("pins its arrays, which can delay garbage collection");
        status = invoke(binding, PIN, threads, returns, false);
      }
      return conclude(status, substitute);
    } finally {
      forget();
    }
  }

  private int access(long cost) {
    if (TestMode.GUARD) {
      return GUARD;
    }
    long longFrom = Routing.COPIED_FROM / (routine.iterates() ? SLOWNESS_OF_ITERATING : 1);
    return cost >= longFrom || selector != null || !Routing.PINS ? COPY : PIN;
  }

  private boolean conclude(int status, boolean substitute) {
    if (status == NO_SCRATCH) {
      warnOfScratch(substitute ? "gives way to a slower routine" : "runs in Java");
    } else if (status == REJECTED) {
      Log.warnOnce(
          "rejected " + routine.name(),
          "the library rejected a call to "
              + routine.name()
              + " that LAPACK 3.1.1 allows (argument "
              + intAt(RESULT)
              + " of it or of a routine inside it), so such calls run in Java");
    } else {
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
            + " does not fit in what is free of ferroblas.scratch ("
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

  private int invoke(long binding, int access, int threads, int returns, boolean substitute) {
    if (selector == null) {
      return enter(binding, cells, count, arrays, access, threads, returns, substitute, null);
    }
    CALLS_WITH_CALLBACKS.incrementAndGet();
    try {
      return enter(binding, cells, count, arrays, access, threads, returns, substitute, this);
    } finally {
      CALLS_WITH_CALLBACKS.decrementAndGet();
    }
  }

  /** Called by native code. An exception ends the call, and no array is written. */
  boolean selects(double first, double second, double third) {
    inCallback = true;
    try {
      return selector.test(first, second, third);
    } finally {
      inCallback = false;
    }
  }

  private static native int enter(
      long binding,
      long[] cells,
      int count,
      Object[] arrays,
      int access,
      int threads,
      int returns,
      boolean substitute,
      Frame callback);
}
