package dev.ferroblas.spark;

import dev.ferroblas.mllib.patch.Mllib;
import dev.ferroblas.register.Loaders;
import dev.ferroblas.route.Bypass;
import dev.ferroblas.spark.activity.Activity;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.concurrent.Callable;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import scala.Option;

/**
 * Lets the jobs that have {@link Activity#DISABLED} among their local properties bypass us in this
 * JVM. Nothing looks for that property until a JVM is told to, so other programs pay nothing.
 */
public final class DisabledJobs implements Callable<String> {
  private static volatile Reference<SparkContext> driver = new WeakReference<>(null);

  /** Starts to look for the property, and returns the JVM's name. SQL's reflect() can call it. */
  public static String expect() {
    ClassLoader spark = SparkEnv.class.getClassLoader();
    try {
      Class<?> serving = Class.forName(DisabledJobs.class.getName(), true, Loaders.serving(spark));
      return (String) ((Callable<?>) serving.getConstructor().newInstance()).call();
    } catch (Exception e) {
      throw new IllegalStateException("ferroblas cannot be disabled in this JVM", e);
    }
  }

  /** As {@link #expect}, for this copy of ferroblas, which need not be the one that serves. */
  @Override
  public String call() {
    Option<SparkContext> active = SparkContext$.MODULE$.getActive();
    driver = new WeakReference<>(active.isDefined() ? active.get() : null);
    Bypass.follow(DisabledJobs::isRunning);
    Mllib.allowBypass();
    return SparkEnv.get().executorId();
  }

  private static boolean isRunning() {
    TaskContext task = TaskContext.get();
    if (task != null) {
      return task.getLocalProperty(Activity.DISABLED) != null;
    }
    SparkContext context = driver.get();
    return context != null && context.getLocalProperty(Activity.DISABLED) != null;
  }
}
