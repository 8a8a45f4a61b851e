package dev.ferroblas.tests.gpu;

import java.util.concurrent.locks.LockSupport;

/**
 * A program that starts a backend while other threads need the JVM's signal handlers: for null
 * checks, division by zero, stack overflows and safepoints. It halts if one of them goes wrong.
 */
final class Signals {
  private static volatile int[] nothing;
  private static volatile int zero;

  private Signals() {}

  public static void main(String[] none) {
    daemon(() -> expect(NullPointerException.class, () -> zero = nothing.length));
    daemon(() -> expect(ArithmeticException.class, () -> zero = 7 / zero));
    daemon(() -> expect(StackOverflowError.class, Signals::recurse));
    daemon(Thread::getAllStackTraces);
    Workload.main(new String[] {"ssyrk:40", "dsyrk:40"});
  }

  /** Repeats the work until the JVM ends, leaving some of the CPU to others. */
  static void daemon(Runnable work) {
    Runnable forever =
        () -> {
          while (true) {
            work.run();
            LockSupport.parkNanos(500_000);
          }
        };
    Thread thread = new Thread(null, forever, "daemon", 256 << 10);
    thread.setUncaughtExceptionHandler(
        (failed, cause) -> {
          cause.printStackTrace();
          Runtime.getRuntime().halt(1);
        });
    thread.setDaemon(true);
    thread.start();
  }

  private static void expect(Class<? extends Throwable> kind, Runnable work) {
    try {
      work.run();
    } catch (RuntimeException | StackOverflowError thrown) {
      if (kind.isInstance(thrown)) {
        return;
      }
      throw thrown;
    }
    throw new AssertionError("no " + kind.getSimpleName());
  }

  private static void recurse() {
    recurse();
  }
}
