package dev.ferroblas.spark.activity;

import dev.ferroblas.stats.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.scheduler.SparkListenerApplicationStart;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskGettingResult;

/** An application's latest fits and stages, from Spark's events and our records. */
public final class Activity extends SparkListener {
  /** The local property that marks the jobs which bypass us. */
  public static final String DISABLED = "ferroblas.disabled";

  private static final int MOST_JVMS = 200;
  private static final int LONGEST_NAME = 200;

  /** What one JVM has said of itself last. */
  public static final class Jvm {
    public final String name;
    public final String version;
    public final String backend;
    public final String replacements;

    private Jvm(Map<String, String> values) {
      name = values.get(Record.JVM);
      version = values.getOrDefault(Record.VERSION, "");
      backend = values.getOrDefault(Record.BACKEND, "");
      replacements = values.getOrDefault(Record.REPLACEMENTS, "");
    }
  }

  final Fits fits;
  private final Map<String, Jvm> jvms = new Recent<>(MOST_JVMS);
  private final Map<Integer, Stage> stages = new Recent<>(Recent.USUAL);
  private final Map<String, Query> queries = new Recent<>(Recent.USUAL);
  private String application = "";
  private long start;
  private int lastStage;
  private boolean hasEnded;
  private boolean hidesStacks;
  private boolean hasLaterFormat;

  /** Takes what to do with a fit that is too old to keep. */
  public Activity(Consumer<Fit> dropped) {
    fits = new Fits(dropped);
  }

  public synchronized String application() {
    return application;
  }

  /** Up to its end, or to its latest event. */
  public synchronized long millis() {
    return start == 0 ? 0 : fits.clock() - start;
  }

  public synchronized boolean hasEnded() {
    return hasEnded;
  }

  /** Whether a job's stack was replaced by other words, as Spark Connect does. */
  public synchronized boolean hidesStacks() {
    return hidesStacks;
  }

  /** Whether a newer ferroblas has written records that this one cannot read. */
  public synchronized boolean hasLaterFormat() {
    return hasLaterFormat;
  }

  /** Empty if the application has run without us, or without our plugin. */
  public synchronized List<Jvm> jvms() {
    return new ArrayList<>(jvms.values());
  }

  /** With the queries that are no fits, oldest first. */
  public synchronized List<Fit> fits() {
    return fits.all();
  }

  /** By the ids of their fits. */
  public synchronized Map<Integer, List<Stage>> stages() {
    return stages.values().stream().collect(Collectors.groupingBy(stage -> stage.fit.id));
  }

  @Override
  public synchronized void onApplicationStart(SparkListenerApplicationStart event) {
    application = event.appName();
    start = event.time();
    fits.advance(start);
  }

  @Override
  public synchronized void onApplicationEnd(SparkListenerApplicationEnd event) {
    hasEnded = true;
    fits.endApplication(event.time());
  }

  @Override
  public synchronized void onOtherEvent(SparkListenerEvent event) {
    Query query = Query.startedBy(event);
    if (query != null) {
      queries.put(query.id, query);
    }
  }

  @Override
  public synchronized void onJobStart(SparkListenerJobStart event) {
    Job job = new Job(event, queries);
    hidesStacks |= job.hidesStack;
    fits.start(job);
  }

  @Override
  public synchronized void onJobEnd(SparkListenerJobEnd event) {
    fits.end(event.jobId(), event.time());
  }

  @Override
  public synchronized void onStageSubmitted(SparkListenerStageSubmitted event) {
    int id = event.stageInfo().stageId();
    lastStage = Math.max(lastStage, id);
    Job job = fits.jobOf(id);
    if (job != null && !stages.containsKey(id)) {
      String name = event.stageInfo().name();
      // Spark names a stage after whatever runs it, which for most queries is a thread pool.
      boolean isAnonymous = name.startsWith("$anonfun$") && job.query != null;
      stages.put(id, new Stage(id, shortened(isAnonymous ? job.query.description : name), job.fit));
      job.fit.stageCount++;
    }
  }

  @Override
  public synchronized void onTaskEnd(SparkListenerTaskEnd event) {
    fits.advance(event.taskInfo().finishTime());
    Stage stage = stages.get(event.stageId());
    if (stage != null && event.taskMetrics() != null) {
      stage.taskMillis += event.taskMetrics().executorRunTime();
      stage.fit.taskMillis += event.taskMetrics().executorRunTime();
      stage.fit.bytesRead +=
          event.taskMetrics().inputMetrics().bytesRead()
              + event.taskMetrics().shuffleReadMetrics().totalBytesRead();
      stage.fit.largestResultBytes =
          Math.max(stage.fit.largestResultBytes, event.taskMetrics().resultSize());
    }
  }

  @Override
  public void onTaskGettingResult(SparkListenerTaskGettingResult event) {
    Record record = Record.in(event);
    if (record != null) {
      add(record);
    }
  }

  synchronized void add(Record record) {
    Map<String, String> values = record.values;
    if (!record.isReadable()) {
      hasLaterFormat = true;
    } else if (values.containsKey(Record.JVM)) {
      jvms.put(values.get(Record.JVM), new Jvm(values));
    } else if (values.containsKey(Record.STAGE)) {
      Stage stage = stages.get(Integer.valueOf(values.get(Record.STAGE)));
      if (stage != null) {
        addUsage(values, stage.usage);
        addUsage(values, stage.fit.usage);
      }
    } else if (values.containsKey(Record.JOB)) {
      addToFit(values, fits.get(Integer.parseInt(values.get(Record.JOB))));
    }
  }

  /** Whether the stage has begun, by the events so far. */
  synchronized boolean hasSeen(int stage) {
    return stages.containsKey(stage) || stage < lastStage - Recent.USUAL;
  }

  static String shortened(String name) {
    return name.length() > LONGEST_NAME ? name.substring(0, LONGEST_NAME) + "..." : name;
  }

  private void addToFit(Map<String, String> values, Fit fit) {
    if (fit != null) {
      addUsage(values, fit.usage);
      fit.end = Math.max(fit.end, Long.parseLong(values.getOrDefault(Record.UNTIL, "0")));
      if (values.containsKey(Record.NAME)) {
        fits.name(fit, values.get(Record.NAME));
      }
    }
  }

  private static void addUsage(Map<String, String> values, Usage usage) {
    values.forEach(
        (key, nanos) -> {
          if (Usage.isKey(key)) {
            usage.add(key, Long.parseLong(nanos));
          }
        });
  }
}
