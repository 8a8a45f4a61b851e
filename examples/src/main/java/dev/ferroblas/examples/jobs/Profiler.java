package dev.ferroblas.examples.jobs;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Samples the stacks of the running task threads and the driver's main thread, to see how much of a
 * job is inside BLAS and LAPACK and what holds the rest.
 *
 * <p>Java code is sampled at safepoints, so a tiny call that was inlined may count for its caller.
 */
final class Profiler {
  private static final int PERIOD_MILLIS = 10;
  private static final int PLACES_LISTED = 3;
  private static final String BLAS = "BLAS";
  private static final Pattern BLAS_CLASS =
      Pattern.compile("(dev\\.ferroblas(?!\\.examples)|dev\\.ludovic|org\\.netlib)\\.");

  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final Map<String, Integer> samples = new HashMap<>();
  private final long startMillis = System.currentTimeMillis();
  private final long startCollectorMillis = collectorMillis();

  private Profiler() {}

  static Profiler start() {
    Profiler profiler = new Profiler();
    profiler.timer.scheduleWithFixedDelay(
        profiler::sample, 0, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
    return profiler;
  }

  /** Adds the job's {@code inBlas}, {@code elsewhere} and {@code collecting} to the report. */
  void stop(Job job, Report report) throws InterruptedException {
    long elapsed = System.currentTimeMillis() - startMillis;
    timer.shutdown();
    timer.awaitTermination(1, TimeUnit.MINUTES);
    long total = samples.values().stream().mapToLong(Integer::longValue).sum();
    report.put(job + ".inBlas", percent(samples.getOrDefault(BLAS, 0), total));
    report.put(job + ".collecting", percent(collectorMillis() - startCollectorMillis, elapsed));
    report.put(
        job + ".elsewhere",
        samples.entrySet().stream()
            .filter(place -> !place.getKey().equals(BLAS))
            .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
            .limit(PLACES_LISTED)
            .map(place -> "`" + place.getKey() + "` " + percent(place.getValue(), total))
            .collect(Collectors.joining(", ")));
  }

  private void sample() {
    for (ThreadInfo thread : threads.dumpAllThreads(false, false)) {
      String name = thread.getThreadName();
      boolean works = name.equals("main") || name.startsWith("Executor task launch");
      if (works && thread.getThreadState() == Thread.State.RUNNABLE) {
        samples.merge(placeOf(thread.getStackTrace()), 1, Integer::sum);
      }
    }
  }

  /** BLAS if any frame is there, else the innermost class of Spark or Breeze. */
  private static String placeOf(StackTraceElement[] stack) {
    String place = null;
    for (StackTraceElement frame : stack) {
      String name = frame.getClassName();
      if (BLAS_CLASS.matcher(name).lookingAt()) {
        return BLAS;
      }
      if (place == null && (name.startsWith("org.apache.spark.") || name.startsWith("breeze."))) {
        place = name.replaceFirst("^org\\.apache\\.spark\\.", "").replaceFirst("\\$.*", "");
      }
    }
    return place == null ? "the JVM" : place;
  }

  private static long collectorMillis() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .mapToLong(GarbageCollectorMXBean::getCollectionTime)
        .sum();
  }

  private static String percent(long part, long whole) {
    return Math.round(100.0 * part / whole) + "%";
  }
}
