package dev.ferroblas.config;

import dev.ferroblas.environment.Source;
import dev.ferroblas.log.Log;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.sql.SparkSession;
import scala.Option;
import scala.Tuple2;
import scala.collection.Iterator;

/**
 * Warns on the driver of a {@code spark.ferroblas.*} setting that comes too late to act: in a
 * running session, or in a JVM's second context.
 */
public final class LateSettings extends SparkListener {
  /**
   * What the first context began with. A value that the JVM's own option overrode then is not late.
   */
  private static Map<String, String> first;

  private static String watched;

  private final SparkContext spark;

  private LateSettings(SparkContext spark) {
    this.spark = spark;
  }

  static void watchActiveContext() {
    Option<SparkContext> active = SparkContext$.MODULE$.getActive();
    if (active.isDefined()) {
      watch(active.get());
    }
  }

  /** Does nothing the second time for one context. */
  public static void watch(SparkContext spark) {
    if (isNew(spark)) {
      spark.addSparkListener(new LateSettings(spark));
    }
  }

  /** Takes all of a session's settings. */
  public static void check(scala.collection.Iterable<Tuple2<String, String>> settings) {
    for (Iterator<Tuple2<String, String>> all = settings.iterator(); all.hasNext(); ) {
      Tuple2<String, String> setting = all.next();
      check(setting._1(), setting._2());
    }
  }

  /** A query's jobs carry the settings of its session, which under Spark Connect is one of many. */
  @Override
  public void onJobStart(SparkListenerJobStart job) {
    Properties properties = job.properties();
    if (properties != null) {
      properties.stringPropertyNames().forEach(name -> check(name, properties.getProperty(name)));
    }
    checkContextAndSession();
  }

  /** Without the plugin, the watch begins in the middle of a job. */
  @Override
  public void onJobEnd(SparkListenerJobEnd job) {
    checkContextAndSession();
  }

  private void checkContextAndSession() {
    settingsOf(spark).forEach(LateSettings::check);
    // Avoids asking a session that has never been used, since asking would initialise it.
    boolean usesSql =
        spark.listenerBus().listeners().stream()
            .anyMatch(listener -> listener.getClass().getName().endsWith("SQLAppStatusListener"));
    if (usesSql) {
      Option<SparkSession> session = SparkSession.getDefaultSession();
      if (session.isDefined()) {
        check(session.get().conf().getAll());
      }
    }
  }

  private static synchronized boolean isNew(SparkContext spark) {
    if (first == null) {
      first = settingsOf(spark);
    }
    String identity = System.identityHashCode(spark) + " " + spark.startTime();
    boolean isNew = !identity.equals(watched);
    watched = identity;
    return isNew;
  }

  private static synchronized boolean wasThereFirst(String name, String value) {
    return first != null && value.equals(first.get(name));
  }

  private static Map<String, String> settingsOf(SparkContext spark) {
    Map<String, String> settings = new HashMap<>();
    for (Tuple2<String, String> setting : spark.conf().getAllWithPrefix(SparkProperties.PREFIX)) {
      settings.put(SparkProperties.PREFIX + setting._1(), setting._2());
    }
    return settings;
  }

  private static void check(String name, String value) {
    if (!name.startsWith(SparkProperties.PREFIX) || wasThereFirst(name, value)) {
      return;
    }
    String inForce = Source.system().setting(name.substring(SparkProperties.PREFIX.length()));
    if (!value.trim().equalsIgnoreCase(inForce)) {
      Log.warnOnce(
          name + "=" + value,
          name
              + "="
              + value
              + " came too late and has no effect: it stays "
              + (inForce == null ? "unset" : inForce)
              + ". A JVM takes these settings once, from its first SparkContext. Give it to the"
              + " builder or to spark-submit in a new process; in a notebook, restart the kernel.");
    }
  }
}
