package dev.ferroblas.spark.activity;

import dev.ferroblas.status.Json;
import java.util.Arrays;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.scheduler.ReplayListenerBus;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.util.JsonProtocol;

/** Plays a made-up application to a listener, by the lines that Spark would log. */
public final class Events {
  private static final String STAGE =
      "{'Stage ID':%d,'Stage Name':'sum','Number of Tasks':1,'RDD Info':[%s],'Details':%%s}";
  private static final String RDD =
      "{'RDD ID':%d,'Name':'rows','Storage Level':{'Use Disk':false,'Use Memory':false,"
          + "'Deserialized':false,'Replication':1},'Number of Partitions':1,"
          + "'Number of Cached Partitions':0,'Memory Size':0,'Disk Size':0}";

  private final ReplayListenerBus bus = new ReplayListenerBus();
  private long now = 1_000_000;
  private int jobs;
  private Map<String, String> properties = Collections.emptyMap();

  public Events(SparkListener listener) {
    bus.addListener(listener);
    post("{'Event':'SparkListenerApplicationStart','App Name':'a','Timestamp':%d,'User':'u'}", now);
  }

  /** The local properties of the jobs from now on. */
  public Events with(Map<String, String> more) {
    properties = more;
    return this;
  }

  public Events pause(long millis) {
    now += millis;
    return this;
  }

  /** Runs a job of one stage, which has the job's id. Its frames are under org.apache.spark. */
  public Events job(long millis, String frames, int... rdds) {
    int id = start(frames, rdds);
    return pause(millis).end(id);
  }

  public int start(String frames, int... rdds) {
    int id = jobs++;
    String stack = frames.replaceAll("(\\S+) ?", "org.apache.spark.$1(A.scala:1)\n");
    String infos =
        Arrays.stream(rdds).mapToObj(rdd -> json(RDD, rdd)).collect(Collectors.joining(","));
    String stage = json(json(STAGE, id, infos), Json.encode(stack));
    post(
        "{'Event':'SparkListenerJobStart','Job ID':%d,'Submission Time':%d,'Stage Infos':[%s],"
            + "'Stage IDs':[%d],'Properties':%s}",
        id, now, stage, id, Json.encode(properties));
    post("{'Event':'SparkListenerStageSubmitted','Stage Info':%s}", stage);
    return id;
  }

  public Events end(int job) {
    post(
        "{'Event':'SparkListenerJobEnd','Job ID':%d,'Completion Time':%d,"
            + "'Job Result':{'Result':'JobSucceeded'}}",
        job, now);
    return this;
  }

  public void finish() {
    post("{'Event':'SparkListenerApplicationEnd','Timestamp':%d}", now);
  }

  private void post(String format, Object... values) {
    bus.postToAll(JsonProtocol.sparkEventFromJson(json(format, values)));
  }

  private static String json(String format, Object... values) {
    return String.format(Locale.ROOT, format.replace('\'', '"'), values);
  }
}
