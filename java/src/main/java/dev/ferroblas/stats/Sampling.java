package dev.ferroblas.stats;

import java.util.concurrent.ThreadLocalRandom;

/**
 * Picks the calls to time where not all are. Timing one costs about 150 ns, so the shorter a call,
 * the fewer of its kind are picked, and the more each stands for.
 */
public final class Sampling {
  private Sampling() {}

  /** One in this many calls of that cost is picked. A power of two. */
  public static int period(long cost) {
    return cost < 1 << 14 ? 512 : cost < 1 << 19 ? 32 : 1;
  }

  public static boolean picks(long cost) {
    return (ThreadLocalRandom.current().nextInt() & period(cost) - 1) == 0;
  }

  /**
   * The most that a sampled call counts for. One that took longer met a pause, which must not be
   * multiplied by the period.
   */
  static long mostNanos(long cost) {
    return 500 + 4 * cost;
  }
}
