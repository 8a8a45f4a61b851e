package dev.ferroblas.bridge;

import dev.ferroblas.log.Log;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Lends threads to the drivers' teams. They are daemons that start on demand, and soon end, since
 * they keep our class loader alive.
 */
final class Helpers implements ThreadFactory {
  private static final long IDLE_MILLIS = 200;

  /** The JVM prints a warning for each thread that cannot start, so tries are spaced out. */
  private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(10);

  private static final Executor THREADS =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          IDLE_MILLIS,
          TimeUnit.MILLISECONDS,
          new SynchronousQueue<Runnable>(),
          new Helpers());

  private static volatile long nextTry = System.nanoTime();

  private final AtomicInteger started = new AtomicInteger();

  private Helpers() {}

  /** Called by native code. Has another thread take that place in a team, unless none can start. */
  static boolean lend(long place) {
    if (System.nanoTime() - nextTry < 0) {
      return false;
    }
    try {
      // A JVM's first lambda costs tens of milliseconds.
      THREADS.execute(
          new Runnable() {
            @Override
            public void run() {
              help(place);
            }
          });
      return true;
    } catch (OutOfMemoryError | SecurityException noThread) {
      nextTry = System.nanoTime() + RETRY_NANOS;
      Log.warnOnce("helper", "a long call runs on fewer threads, as none could start: " + noThread);
      return false;
    }
  }

  @Override
  public Thread newThread(Runnable task) {
    Thread thread = new Thread(task, "ferroblas-tiles-" + started.incrementAndGet());
    thread.setDaemon(true);
    // It would otherwise keep alive the class loader of whichever job started it.
    thread.setContextClassLoader(null);
    return thread;
  }

  private static native void help(long place);
}
