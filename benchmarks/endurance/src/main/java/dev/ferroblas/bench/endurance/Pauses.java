package dev.ferroblas.bench.endurance;

import dev.ferroblas.tests.ChildJvm;

/**
 * Benchmark: how long an allocating thread waits during a long call, and what avoiding it costs.
 */
public final class Pauses {
  private static final String[] CALLS = {"dgemm:4000", "dgesdd:1500", "dsyev:1500"};
  private static final int ROUNDS = 3;

  private Pauses() {}

  public static void main(String[] args) {
    Figures.head("Call", "G1", "Parallel", "ZGC", "G1, pinned throughout", "Speed against pinned");
    for (String call : args.length > 0 ? args : CALLS) {
      double ours = Double.POSITIVE_INFINITY;
      double pinned = Double.POSITIVE_INFINITY;
      for (int round = 0; round < ROUNDS; round++) {
        ours = Math.min(ours, Figures.of(child(Speed.class, call, "G1", false))[0]);
        pinned = Math.min(pinned, Figures.of(child(Speed.class, call, "G1", true))[0]);
      }
      Figures.row(
          "%s | %.0f ms | %.0f ms | %.0f ms | %.0f ms | %.2f",
          call.replace(':', ' '),
          longestWait(call, "G1", false),
          longestWait(call, "Parallel", false),
          longestWait(call, "Z", false),
          longestWait(call, "G1", true),
          pinned / ours);
    }
  }

  private static double longestWait(String call, String collector, boolean pinned) {
    return Figures.of(child(Waiting.class, call, collector, pinned))[0];
  }

  /** One thread for the call, which leaves a core for the thread that allocates. */
  private static ChildJvm child(Class<?> main, String call, String collector, boolean pinned) {
    return ChildJvm.of(main, call)
        .options("-XX:+Use" + collector + "GC", "-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch")
        .property("ferroblas.threads", 1)
        .property("ferroblas.test.short", pinned);
  }

  /** Times the call with nothing else running. */
  static final class Speed {
    public static void main(String[] args) {
      Figures.send(RepeatableCall.of(args[0]).bestSeconds(3));
    }
  }

  /** Finds the longest gap between one thread's allocations during two calls. */
  static final class Waiting {
    static volatile byte[] garbage;

    public static void main(String[] args) {
      RepeatableCall call = RepeatableCall.of(args[0]);
      call.seconds();
      // Moving the call's own arrays out of the young generation is no wait for us.
      System.gc();
      Thread caller = new Thread(() -> call.bestSeconds(2));
      caller.start();
      long longest = 0;
      long last = System.nanoTime();
      while (caller.isAlive()) {
        garbage = new byte[16 << 10];
        long now = System.nanoTime();
        longest = Math.max(longest, now - last);
        last = now;
      }
      Figures.send(longest / 1e6);
    }
  }
}
