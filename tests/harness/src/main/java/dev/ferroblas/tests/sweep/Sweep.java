package dev.ferroblas.tests.sweep;

import dev.ferroblas.tests.spec.Routine;
import dev.ferroblas.tests.spec.Spec;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/**
 * The child JVM: applies one check to many routines, and says on standard output how far it got.
 * Arguments: the check, a pattern for the routines, and how many of those to skip.
 */
final class Sweep {
  static final String START = "start ";
  static final String CALL = "call ";
  static final String FAILED = "failed ";
  static final String PASSED = "passed ";

  /** Processor time, so that a busy machine is not taken for a hang. */
  private static final long HANG_NANOS = TimeUnit.SECONDS.toNanos(Long.getLong("sweep.hang", 20));

  private static volatile Check running;

  private Sweep() {}

  /** The routines whose name, name without precision, family or spec file matches. */
  static List<Routine> matching(String pattern) {
    return Spec.routines().stream()
        .filter(
            routine ->
                routine.id.matches(pattern)
                    || routine.stem.matches(pattern)
                    || routine.family.matches(pattern)
                    || routine.file.replaceAll(".*/", "").matches("(" + pattern + ")(?<=\\.spec)"))
        .collect(Collectors.toList());
  }

  public static void main(String[] args) {
    watchForHangs(Thread.currentThread());
    List<Routine> routines = matching(args[1]);
    for (Routine routine : routines.subList(Integer.parseInt(args[2]), routines.size())) {
      System.out.println(START + routine);
      Check check = check(args[0], routine);
      running = check;
      try {
        check.run();
        if (Boolean.getBoolean("ferroblas.stats")) {
          Tiers.count(check);
        }
        System.out.println(PASSED + check.tally);
      } catch (AssertionError e) {
        fail(check, e.getMessage());
      } catch (RuntimeException e) {
        fail(check, e + " at " + Check.origin(e));
      }
    }
  }

  private static Check check(String name, Routine routine) {
    switch (name) {
      case "f2j":
        return new Agreement(routine, true);
      case "agreement":
        return new Agreement(routine, false);
      case "refusal":
        return new Refusal(routine);
      case "fuzz":
        return new Fuzz(routine);
      default:
        throw new IllegalArgumentException("no check is called " + name);
    }
  }

  private static void fail(Check check, String reason) {
    String call = check.current == null ? "" : " in " + check.current;
    System.out.println(FAILED + (reason + call).replace('\n', ' '));
  }

  private static void watchForHangs(Thread worker) {
    Thread watchdog = new Thread(() -> watch(worker), "watchdog");
    watchdog.setDaemon(true);
    watchdog.start();
  }

  private static void watch(Thread worker) {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    Object seen = null;
    long since = 0;
    while (true) {
      LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
      Check check = running;
      Object state = check == null || check.current == null ? check : check.current;
      long now = threads.getThreadCpuTime(threadId(worker));
      if (state != seen || state == null) {
        seen = state;
        since = now;
      } else if (now - since > HANG_NANOS) {
        fail(check, "hangs");
        Runtime.getRuntime().halt(1);
      }
    }
  }

  @SuppressWarnings("deprecation") // Its successor needs Java 19.
  private static long threadId(Thread thread) {
    return thread.getId();
  }
}
