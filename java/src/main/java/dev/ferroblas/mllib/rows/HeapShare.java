package dev.ferroblas.mllib.rows;

import dev.ferroblas.log.Log;
import dev.ferroblas.route.TestMode;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;

/**
 * One holder's part of the JVM's budget for buffers that Spark's own code would not have needed.
 * All parts together stay within an eighth of the heap that is free. Whoever is given less than it
 * wants takes fewer rows at a time, or leaves the work to Spark.
 */
public final class HeapShare implements AutoCloseable {
  private static final int FREE_HEAP_OVER_BUDGET = 8;

  /** No more than one of a task's own buffers for a stream, and so never refused. */
  private static final int ALWAYS_GRANTED = 32 << 10;

  /**
   * The pools that hold what outlives a collection. An eden space is mostly garbage, and is the one
   * kind of pool that has no threshold.
   */
  private static final MemoryPoolMXBean[] TENURED =
      ManagementFactory.getMemoryPoolMXBeans().stream()
          .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
          .toArray(MemoryPoolMXBean[]::new);

  private static final AtomicLong HELD = new AtomicLong();
  private static final AtomicBoolean HAS_RUN_SHORT = new AtomicBoolean();

  private long bytes;
  private boolean hasEnded;

  /**
   * A share that ends with the running task. Outside one it gets nothing, as nothing would end it.
   */
  public static HeapShare ofTask() {
    HeapShare share = new HeapShare();
    TaskContext task = TaskContext.get();
    if (task == null) {
      share.end();
    } else {
      task.addTaskCompletionListener((TaskCompletionListener) ended -> share.end());
    }
    return share;
  }

  /** Whether it now holds that much, in place of what it held. If not, it holds nothing. */
  public boolean holds(long wanted) {
    return rows(1, 0, wanted) == 1;
  }

  /**
   * Holds room for as many of the wanted rows as the budget allows, in place of what it held, and
   * returns their number.
   *
   * @param fixed the bytes that are needed with any number of rows but zero
   */
  public synchronized int rows(int wanted, long bytesOfEach, long fixed) {
    close();
    if (hasEnded) {
      return 0;
    }
    boolean isSmall = fixed + wanted * bytesOfEach <= ALWAYS_GRANTED;
    long budget = isSmall ? 0 : budget();
    long others;
    int rows;
    do {
      others = HELD.get();
      long room = Math.max(budget - others, ALWAYS_GRANTED) - fixed;
      rows = room < 0 ? 0 : room >= wanted * bytesOfEach ? wanted : (int) (room / bytesOfEach);
      bytes = rows == 0 ? 0 : fixed + rows * bytesOfEach;
    } while (!HELD.compareAndSet(others, others + bytes));
    if (rows < wanted && !HAS_RUN_SHORT.getAndSet(true)) {
      Log.info(
          "little of the heap is free, so MLlib's faster loops take smaller batches or leave work"
              + " to Spark's own; more memory for each task would speed them up");
    }
    return rows;
  }

  @Override
  public synchronized void close() {
    HELD.addAndGet(-bytes);
    bytes = 0;
  }

  private synchronized void end() {
    close();
    hasEnded = true;
  }

  /** What all shares together may hold now. */
  static long budget() {
    long free = Runtime.getRuntime().maxMemory();
    for (MemoryPoolMXBean pool : TENURED) {
      free -= pool.getUsage().getUsed();
    }
    return TestMode.FULL_HEAP ? 0 : free / FREE_HEAP_OVER_BUDGET;
  }
}
