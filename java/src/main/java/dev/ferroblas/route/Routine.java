package dev.ferroblas.route;

import dev.ferroblas.backend.Backends;
import dev.ferroblas.config.Settings;
import dev.ferroblas.log.Log;
import dev.ferroblas.stats.CallClock;
import dev.ferroblas.stats.Counters;
import dev.ferroblas.stats.Sampling;
import dev.ferroblas.stats.Statistics;
import dev.ferroblas.stats.Tier;

/** One routine's name, the native code that it is bound to, and its statistics. */
public final class Routine {
  /** No native code: Java serves the call. */
  public static final long NO_BINDING = 0;

  /** The cost of an empty call or a workspace query, whose arrays are not checked. */
  public static final long UNCHECKED = -1;

  private static final long NOT_YET_BOUND = -1;
  private static final long UNTIMED = 0;
  private static final boolean COUNTING = Settings.current().stats();
  private static final boolean SAMPLING = Settings.current().samplesCalls();

  private final String name;
  private final int lapackSince;
  private final boolean iterates;
  private final Counters counters;
  private long kernel = NO_BINDING;
  private long completeKernel = NO_BINDING;
  private volatile long large = NOT_YET_BOUND;

  /** Threads may race on it, which costs only a repeated line in the log. */
  private int lastDeclined;

  public Routine(String name, int lapackSince, boolean iterates) {
    this.name = name;
    this.lapackSince = lapackSince;
    this.iterates = iterates;
    this.counters = COUNTING || SAMPLING ? Statistics.counters(name, COUNTING) : null;
  }

  public String name() {
    return name;
  }

  public boolean iterates() {
    return iterates;
  }

  /**
   * Our kernel. Called once, while the routine's class initialises.
   *
   * @param complete whether it can stand wherever a library's routine can
   */
  public long bindKernel(boolean complete) {
    kernel = NativeAccess.LOADED ? Backends.kernel(name) : NO_BINDING;
    completeKernel = complete ? kernel : NO_BINDING;
    return kernel;
  }

  /** The backend's routine, else our complete kernel. The first request may load a library. */
  public long bindLarge() {
    // The thread is inside a library already, and waiting to enter it again could deadlock.
    if (Callbacks.isInside()) {
      return completeKernel;
    }
    long binding = large;
    if (binding == NOT_YET_BOUND) {
      long library = NativeAccess.LOADED ? Backends.library(name, lapackSince) : NO_BINDING;
      binding = library == NO_BINDING ? completeKernel : library;
      large = binding;
    }
    return binding;
  }

  /** The start of a call, for {@link #record}. Both compile to nothing when statistics are off. */
  public static long now(long cost) {
    return COUNTING || SAMPLING && Sampling.picks(cost) ? CallClock.now() : UNTIMED;
  }

  public void record(long binding, long cost, long startedAt) {
    if (startedAt != UNTIMED) {
      count(binding, cost, startedAt);
    }
  }

  public void record(Tier tier, long cost, long startedAt) {
    if (startedAt != UNTIMED) {
      counters.add(tier, Math.max(cost, 0), startedAt, COUNTING ? 1 : Sampling.period(cost));
    }
  }

  /** Logs why a partial kernel has left a call to the next tier, if that cause is a new one. */
  public void noteDeclined(int status) {
    if (status != lastDeclined) {
      lastDeclined = status;
      Log.debug("our kernel declines a call to " + name + ": " + Backends.declineCause(status));
    }
  }

  /** Counts a use of something that is no routine, under {@code ferroblas.stats} alone. */
  public void countUse() {
    if (COUNTING) {
      counters.count();
    }
  }

  private void count(long binding, long cost, long startedAt) {
    Tier nativeTier = binding == kernel ? Tier.KERNEL : Tier.LIBRARY;
    record(binding == NO_BINDING ? Tier.JAVA : nativeTier, cost, startedAt);
  }
}
