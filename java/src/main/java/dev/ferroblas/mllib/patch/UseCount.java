package dev.ferroblas.mllib.patch;

import dev.ferroblas.config.Settings;
import dev.ferroblas.route.Routine;
import dev.ferroblas.stats.Ledger;
import dev.ferroblas.stats.Usage;

/** Tells the statistics, Spark's UI and the event log what a replacement does. */
public final class UseCount {
  private static final boolean TIMES =
      Settings.current().stats() || Settings.current().samplesCalls();

  private final String name;
  private final String key;
  private final Routine routine;

  /** Takes the class with {@link Replaces}, and does not initialise it. */
  public UseCount(Class<?> hooks) {
    name =
        Catalogue.ours().replacements.stream()
            .filter(replacement -> replacement.hooksClass.equals(hooks.getName()))
            .findFirst()
            .orElseThrow(() -> new IllegalArgumentException(hooks + " has no @Replaces"))
            .name;
    key = Usage.loopKey(name);
    routine = new Routine("mllib-" + name, 0, false);
  }

  /** Counts a row or a block that it has taken. */
  public void count() {
    routine.countUse();
    Ledger.mark(key);
  }

  /**
   * The time from here to {@link #leave} is the replacement's. Such stretches do not nest, and
   * should hold none of Spark's code.
   *
   * @param cost an upper estimate of that time in nanoseconds, by which short stretches are sampled
   */
  public void enter(long cost) {
    if (TIMES) {
      Ledger.enterLoop(cost);
    }
  }

  public void leave() {
    if (TIMES) {
      Ledger.leaveLoop(key);
    }
  }

  /** Returns what to run when the replacement leaves work to Spark for this reason. */
  public Runnable declining(String reason) {
    String declined = Usage.declinedKey(name, reason);
    return () -> Ledger.mark(declined);
  }
}
