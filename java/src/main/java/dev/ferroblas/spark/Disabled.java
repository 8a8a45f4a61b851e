package dev.ferroblas.spark;

import dev.ferroblas.log.Log;
import dev.ferroblas.spark.activity.Activity;
import java.util.HashSet;
import java.util.Set;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Until it is closed, the jobs of the thread that made it run stock netlib and Spark's own loops,
 * on the driver and on the executors. So do those of threads that it starts meanwhile.
 */
public final class Disabled implements AutoCloseable {
  private static final String PLUGIN = FerroblasPlugin.class.getName();

  /** Idle executors get one task each before any gets two, but a busy one may get none. */
  private static final int ROUNDS = 3;

  private static final int TASKS_EACH = 4;

  private final SparkContext context;
  private final String before;
  private final int executorsTold;

  Disabled(SparkSession spark) {
    context = spark.sparkContext();
    DisabledJobs.expect();
    String plugins =
        context.conf().get("spark.plugins", "")
            + context.conf().get("spark.plugins.defaultList", "");
    // The plugin looks at each task as it starts.
    executorsTold =
        context.isLocal() || plugins.contains(PLUGIN) ? Integer.MAX_VALUE : tellExecutors(spark);
    before = context.getLocalProperty(Activity.DISABLED);
    context.setLocalProperty(Activity.DISABLED, "true");
  }

  /** Call it on the same thread. */
  @Override
  public void close() {
    context.setLocalProperty(Activity.DISABLED, before);
    if (!context.isStopped() && Reports.executors(context) > executorsTold) {
      Log.warn(
          "executors that joined while ferroblas was disabled have used it all the same; with"
              + " spark.plugins="
              + PLUGIN
              + " they would not");
    }
  }

  private int tellExecutors(SparkSession spark) {
    int expected = Math.max(1, Reports.executors(context));
    int tasks = TASKS_EACH * expected;
    String call = "reflect('" + DisabledJobs.class.getName() + "', 'expect')";
    Set<String> told = new HashSet<>();
    for (int round = 0; round < ROUNDS && told.size() < expected; round++) {
      for (Row row : spark.range(0, tasks, 1, tasks).selectExpr(call).collectAsList()) {
        told.add(row.getString(0));
      }
    }
    if (told.size() < expected) {
      throw new IllegalStateException(
          "ferroblas cannot be disabled, as some executors are too busy to be told. Start Spark"
              + " with spark.plugins="
              + PLUGIN
              + ", and they need no telling.");
    }
    return told.size();
  }
}
