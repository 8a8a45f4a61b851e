package dev.ferroblas.spark.activity;

import dev.ferroblas.log.Log;
import dev.ferroblas.stats.Ledger;
import dev.ferroblas.stats.Usage;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerJobEnd;

/**
 * Turns what a live application's JVMs report into records. Each goes to the {@link Activity}
 * behind the tab and to the event log, so that the history server comes to show the same.
 */
public final class Recorder extends SparkListener {
  /** Work on the driver that is this near to a fit's jobs goes on from them, or leads to them. */
  private static final long NEAR_MILLIS = 2000;

  private final SparkContext spark;
  private final Runnable noteDriver;
  private final Activity activity = new Activity(dropped -> {});
  private final Map<String, Record> jvms = new Recent<>(Recent.USUAL);
  private final Map<Integer, Usage> stages = new TreeMap<>();
  private final List<Ledger.Entry> onDriver = new ArrayList<>();
  private final List<Record> unwritten = new ArrayList<>();

  /**
   * @param noteDriver calls {@link #noteJvm} for the driver
   */
  public Recorder(SparkContext spark, Runnable noteDriver) {
    this.spark = spark;
    this.noteDriver = noteDriver;
  }

  /**
   * Call it before Spark starts its event log. Our listeners then share that log's thread, where
   * they may write to it, and come before it, so that the application's end is its last line.
   */
  public void start() {
    for (SparkListener listener : new SparkListener[] {activity, this}) {
      if (spark.isEventLogEnabled()) {
        spark.listenerBus().addToEventLogQueue(listener);
      } else {
        spark.addSparkListener(listener);
      }
    }
    Ledger.keepOnDriver();
  }

  public synchronized void noteJvm(String name, String version, String backend, String loops) {
    Record record =
        new Record()
            .with(Record.JVM, name)
            .with(Record.VERSION, version)
            .with(Record.BACKEND, backend)
            .with(Record.REPLACEMENTS, loops);
    Record earlier = jvms.put(name, record);
    if (earlier == null || !earlier.values.equals(record.values)) {
      publish(record);
    }
  }

  public synchronized void noteTask(int stage, Map<String, Long> nanos) {
    nanos.forEach(stages.computeIfAbsent(stage, first -> new Usage())::add);
  }

  /** The tab's body. */
  public synchronized String page() {
    gather(Long.MAX_VALUE);
    return ActivityHtml.of(activity);
  }

  @Override
  public synchronized void onJobEnd(SparkListenerJobEnd event) {
    gather(event.time());
    write();
  }

  @Override
  public synchronized void onApplicationEnd(SparkListenerApplicationEnd event) {
    gather(Long.MAX_VALUE);
    write();
  }

  @Override
  public synchronized void onOtherEvent(SparkListenerEvent event) {
    String query = Transforms.queryEndedBy(event);
    Fit fit = query == null ? null : activity.fits.ofQuery(query);
    if (fit != null && fit.hasFunction) {
      try {
        Set<String> names = Transforms.in(event);
        if (!names.isEmpty()) {
          String name = String.join(", ", names) + " transform";
          publish(new Record().with(Record.JOB, fit.id).with(Record.NAME, name));
          write();
        }
      } catch (IllegalAccessException | LinkageError | RuntimeException unknownSpark) {
        Log.warnOnce("transforms", "our tab cannot name this Spark's transforms: " + unknownSpark);
      }
    }
  }

  /** The listeners may lag, so what lies beyond the events that they have seen must wait. */
  private void gather(long seenUntil) {
    noteDriver.run();
    synchronized (activity) {
      gatherStages();
      gatherDriver(seenUntil);
    }
  }

  private void gatherStages() {
    for (Iterator<Map.Entry<Integer, Usage>> all = stages.entrySet().iterator(); all.hasNext(); ) {
      Map.Entry<Integer, Usage> stage = all.next();
      if (activity.hasSeen(stage.getKey())) {
        publish(new Record().with(Record.STAGE, stage.getKey()).withAll(stage.getValue().byKey()));
        all.remove();
      }
    }
  }

  private void gatherDriver(long seenUntil) {
    onDriver.addAll(Ledger.readDriver());
    Map<Fit, Usage> usage = new LinkedHashMap<>();
    for (Iterator<Ledger.Entry> all = onDriver.iterator(); all.hasNext(); ) {
      Ledger.Entry entry = all.next();
      if (entry.millis <= seenUntil) {
        Fit fit = fitOf(entry);
        if (fit != null) {
          usage.computeIfAbsent(fit, first -> new Usage()).add(entry.key, entry.nanos);
          // An entry is made as its first call ends, so this covers a solve after the last job.
          if (fit.distanceTo(entry.startMillis()) < NEAR_MILLIS) {
            fit.end = Math.max(fit.end, entry.millis);
          }
        }
        all.remove();
      }
    }
    usage.forEach(
        (fit, sums) ->
            publish(
                new Record()
                    .with(Record.JOB, fit.id)
                    .with(Record.UNTIL, fit.end)
                    .withAll(sums.byKey())));
  }

  /** Null for work of the driver's that is no estimator's, such as a program's own Breeze. */
  private Fit fitOf(Ledger.Entry entry) {
    String name = CallSite.of(entry.origin).name;
    if (name == null) {
      return null;
    }
    Fit named = activity.fits.nearest(name, entry.startMillis());
    Fit request = activity.hidesStacks() ? activity.fits.nearest(null, entry.startMillis()) : null;
    long nearest =
        Math.min(NEAR_MILLIS, named == null ? NEAR_MILLIS : named.distanceTo(entry.startMillis()));
    if (request == null || request.distanceTo(entry.startMillis()) >= nearest) {
      return named;
    }
    // Spark Connect's jobs have no stacks, so only the driver's work can name them.
    publish(new Record().with(Record.JOB, request.id).with(Record.NAME, name));
    return request;
  }

  private void publish(Record record) {
    activity.add(record);
    if (spark.isEventLogEnabled()) {
      unwritten.add(record);
    }
  }

  /** Straight to the log, as no listener of the program's should see a task that never was. */
  private void write() {
    if (spark.eventLogger().isDefined()) {
      unwritten.forEach(record -> spark.eventLogger().get().onTaskGettingResult(record.event()));
      unwritten.clear();
    }
  }
}
