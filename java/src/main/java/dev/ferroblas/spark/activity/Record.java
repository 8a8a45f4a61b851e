package dev.ferroblas.spark.activity;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ferroblas.status.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.spark.scheduler.SparkListenerTaskGettingResult;
import org.apache.spark.scheduler.TaskInfo;
import org.apache.spark.scheduler.TaskLocality;

/**
 * One entry of ours in an event log: named values about a JVM, a stage or a fit. It is a stored
 * format, which docs/record.md describes.
 *
 * <p>It travels in the event which says that a task's result is being fetched, as the host of a
 * task that does not exist. Every Spark writes and reads that event, and passes over it. The task's
 * accumulables would be a more natural place, but Spark 4 leaves them out of this event.
 */
final class Record {
  static final int FORMAT = 1;

  static final String JVM = "jvm";
  static final String VERSION = "version";
  static final String BACKEND = "backend";
  static final String REPLACEMENTS = "replacements";
  static final String STAGE = "stage";
  static final String JOB = "job";
  static final String NAME = "name";
  static final String UNTIL = "until";

  private static final String NO_EXECUTOR = "ferroblas";
  private static final String FORMAT_KEY = "format";
  private static final int NO_TASK = -1;

  final Map<String, String> values = new LinkedHashMap<>();

  Record() {
    with(FORMAT_KEY, FORMAT);
  }

  /** Null for an event that is Spark's own. */
  static Record in(SparkListenerTaskGettingResult event) {
    TaskInfo task = event.taskInfo();
    if (task.taskId() != NO_TASK || !NO_EXECUTOR.equals(task.executorId())) {
      return null;
    }
    try {
      Map<?, ?> values = Reader.JSON.readValue(task.host(), Map.class);
      Record record = new Record();
      values.forEach((key, value) -> record.with((String) key, value));
      return record;
    } catch (IOException damaged) {
      throw new UncheckedIOException(damaged);
    }
  }

  Record with(String key, Object value) {
    values.put(key, String.valueOf(value));
    return this;
  }

  Record withAll(Map<String, ?> more) {
    more.forEach(this::with);
    return this;
  }

  boolean isReadable() {
    return values.get(FORMAT_KEY).equals(String.valueOf(FORMAT));
  }

  SparkListenerTaskGettingResult event() {
    long now = System.currentTimeMillis();
    return new SparkListenerTaskGettingResult(
        new TaskInfo(
            NO_TASK, NO_TASK, 0, now, NO_EXECUTOR, Json.encode(values), TaskLocality.ANY(), false));
  }

  /** Made only where a log is read. */
  private static final class Reader {
    static final ObjectMapper JSON = new ObjectMapper();
  }
}
