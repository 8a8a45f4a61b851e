package dev.ferroblas.spark;

import dev.ferroblas.backend.Backends;
import dev.ferroblas.log.Log;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.SparkConf;
import scala.Tuple2;

/** Turns {@code spark.ferroblas.*}, which Spark sends to every JVM, into system properties. */
final class SparkSettings {
  private SparkSettings() {}

  /** A JVM's own property wins, so that {@code extraJavaOptions} can set one role apart. */
  static void apply(SparkConf conf) {
    Set<String> applied = new TreeSet<>();
    for (Tuple2<String, String> setting : conf.getAllWithPrefix("spark.ferroblas.")) {
      String property = "ferroblas." + setting._1();
      if (System.getProperties().putIfAbsent(property, setting._2()) == null) {
        applied.add("spark." + property);
      }
    }
    if (!applied.isEmpty() && Backends.started()) {
      Log.warn(
          "this JVM read its settings at its first BLAS call, before the plugin started, and so"
              + " ignores "
              + applied
              + ". Pass them as -Dferroblas.* options instead.");
    }
  }
}
