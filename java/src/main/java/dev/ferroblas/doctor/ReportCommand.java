package dev.ferroblas.doctor;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The command {@code report}. It runs our reader of event logs beside a Spark's own jars. */
final class ReportCommand {
  private static final String READER = "dev.ferroblas.spark.report.LogReport";
  private static final String QUIET = "dev/ferroblas/spark/report/quiet.properties";

  private final List<String> logs = new ArrayList<>();
  private String home = System.getenv("SPARK_HOME");
  private boolean asJson;

  /** Throws {@link IllegalArgumentException} for a mistake on the command line. */
  ReportCommand(List<String> args) {
    for (Iterator<String> words = args.iterator(); words.hasNext(); ) {
      String word = words.next();
      if (word.equals("--")) {
        words.forEachRemaining(logs::add);
      } else if (word.equals("--json")) {
        asJson = true;
      } else if (word.equals("--spark") && words.hasNext()) {
        home = words.next();
      } else if (word.startsWith("-")) {
        throw new IllegalArgumentException("unknown or incomplete option " + word);
      } else {
        logs.add(word);
      }
    }
    if (logs.size() != 1) {
      throw new IllegalArgumentException("report takes one event log, and not " + logs.size());
    }
    if (home == null || home.trim().isEmpty()) {
      throw new IllegalArgumentException(
          "report reads the log with Spark's own jars: set SPARK_HOME, or give --spark HOME");
    }
  }

  /** Throws with a message for the user. */
  String run() throws IOException {
    List<URL> classpath = SparkReport.jars(new File(home));
    classpath.add(0, ReportCommand.class.getProtectionDomain().getCodeSource().getLocation());
    if (System.getenv("HADOOP_CONF_DIR") != null) {
      classpath.add(new File(System.getenv("HADOOP_CONF_DIR")).toURI().toURL());
    }
    // This JVM computes nothing, and Spark's log would bury the report.
    System.setProperty("ferroblas.backend", "off");
    System.setProperty("log4j.configuration", QUIET);
    ClassLoader jdk = ClassLoader.getSystemClassLoader().getParent();
    // It stays open, since Hadoop loads classes as the JVM exits.
    ClassLoader spark = new URLClassLoader(classpath.toArray(new URL[0]), jdk);
    Thread.currentThread().setContextClassLoader(spark);
    try {
      return (String)
          spark
              .loadClass(READER)
              .getMethod("of", String.class, boolean.class)
              .invoke(null, logs.get(0), asJson);
    } catch (ReflectiveOperationException | LinkageError fault) {
      Throwable cause = fault instanceof InvocationTargetException ? fault.getCause() : fault;
      throw new IOException(
          cause instanceof LinkageError
              ? "the Spark in " + home + " does not run on this Java, or is not whole: " + cause
              : logs.get(0) + ": " + cause.getMessage(),
          cause);
    }
  }
}
