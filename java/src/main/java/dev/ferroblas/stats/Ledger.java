package dev.ferroblas.stats;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What one thread has done with us, for Spark's UI and event log: during a task, or on the driver
 * since its ledger was last read. Each entry has a key of {@link Usage}, and no time is in two.
 */
public final class Ledger {
  /** The time under one key. */
  public static final class Entry {
    public final String key;

    /** On the driver, the stack at the first use, which tells whose fit it was. */
    public final Throwable origin;

    public final long millis = System.currentTimeMillis();
    public long nanos;

    Entry(String key, Throwable origin) {
      this.key = key;
      this.origin = origin;
    }

    /** When its first call began, if that was its only one; else earlier. */
    public long startMillis() {
      return millis - nanos / 1_000_000;
    }
  }

  /** A driver may start threads without end, and run no job that would have them read. */
  private static final int MOST_UNREAD = 1000;

  private static final long UNTIMED = 0;
  private static final ThreadLocal<Ledger> OF_THREAD = new ThreadLocal<>();

  /** Like the rule of a bypass, these are set before the work that needs them is handed out. */
  private static boolean isKept;

  /** The driver's ledgers that have entries; null on an executor. */
  private static Queue<Ledger> unread;

  private final boolean isOfTask;
  private final Map<String, Entry> entries = new ConcurrentHashMap<>();
  private boolean isInLoop;
  private long loopCost;
  private long loopStart;

  private Ledger(boolean isOfTask) {
    this.isOfTask = isOfTask;
  }

  /** Gives a ledger to every thread that runs no task. */
  public static void keepOnDriver() {
    unread = unread == null ? new ArrayBlockingQueue<>(MOST_UNREAD) : unread;
    isKept = true;
  }

  public static boolean isKept() {
    return isKept;
  }

  public static void beginTask() {
    isKept = true;
    OF_THREAD.set(new Ledger(true));
  }

  public static Collection<Entry> endTask() {
    Ledger ledger = OF_THREAD.get();
    OF_THREAD.remove();
    return ledger == null || !ledger.isOfTask ? Collections.emptyList() : ledger.entries.values();
  }

  /** Takes the entries out of all the driver's ledgers. */
  public static List<Entry> readDriver() {
    List<Entry> all = new ArrayList<>();
    for (int left = unread.size(); left > 0; left--) {
      Ledger ledger = unread.remove();
      synchronized (ledger) {
        all.addAll(ledger.entries.values());
        ledger.entries.clear();
      }
    }
    return all;
  }

  /** Notes something that has no time of its own. */
  public static void mark(String key) {
    Ledger ledger = ofThread();
    if (ledger != null && !ledger.entries.containsKey(key)) {
      ledger.add(key, 0);
    }
  }

  /** Starts a stretch of a replaced loop. Short ones are sampled, as calls of that cost are. */
  public static void enterLoop(long cost) {
    Ledger ledger = ofThread();
    if (ledger != null) {
      ledger.isInLoop = true;
      ledger.loopCost = cost;
      ledger.loopStart = Sampling.picks(cost) ? System.nanoTime() : UNTIMED;
    }
  }

  public static void leaveLoop(String key) {
    Ledger ledger = ofThread();
    if (ledger != null && ledger.isInLoop) {
      ledger.isInLoop = false;
      if (ledger.loopStart != UNTIMED) {
        long nanos = Math.max(0, System.nanoTime() - ledger.loopStart);
        int period = Sampling.period(ledger.loopCost);
        ledger.add(
            key,
            period == 1 ? nanos : period * Math.min(nanos, Sampling.mostNanos(ledger.loopCost)));
      }
    }
  }

  /** Within a loop, an exact time is taken out of the loop's, and an estimate is left to it. */
  static void addCall(String key, long nanos, boolean isExact) {
    Ledger ledger = ofThread();
    if (ledger != null && (isExact || !ledger.isInLoop)) {
      if (ledger.isInLoop && ledger.loopStart != UNTIMED) {
        ledger.loopStart += nanos;
      }
      ledger.add(key, nanos);
    }
  }

  private static Ledger ofThread() {
    if (!isKept) {
      return null;
    }
    Ledger ledger = OF_THREAD.get();
    if (ledger == null && unread != null) {
      ledger = new Ledger(false);
      OF_THREAD.set(ledger);
    }
    return ledger;
  }

  private synchronized void add(String key, long nanos) {
    Entry entry = entries.get(key);
    if (entry == null) {
      if (!isOfTask && entries.isEmpty() && !unread.offer(this)) {
        return;
      }
      entry = new Entry(key, isOfTask ? null : new Throwable());
      entries.put(key, entry);
    }
    entry.nanos += nanos;
  }
}
