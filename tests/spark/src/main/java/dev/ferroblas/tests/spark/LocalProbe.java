package dev.ferroblas.tests.spark;

import dev.ferroblas.examples.jobs.NetlibInUse;
import dev.ferroblas.examples.jobs.Report;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Paths;
import org.apache.spark.mllib.linalg.Vectors;
import org.apache.spark.mllib.stat.MultivariateOnlineSummarizer;

/**
 * Runs one of MLlib's replaceable loops and netlib without starting Spark. After the report's path
 * comes the class path of ferroblas, which gets a loader of its own, as under {@code --jars}. So
 * one archive fits this program's runs with and without ferroblas.
 */
public final class LocalProbe {
  private LocalProbe() {}

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    URL[] jars = new URL[args.length - 1];
    for (int i = 0; i < jars.length; i++) {
      jars[i] = Paths.get(args[i + 1]).toUri().toURL();
    }
    Report report = new Report();
    if (jars.length == 0) {
      compute(report);
    } else {
      Class<?> ferroblas = new URLClassLoader(jars).loadClass("dev.ferroblas.Ferroblas");
      ferroblas.getMethod("install").invoke(null);
      ferroblas.getMethod("status").invoke(null); // waits until MLlib's classes are defined
      compute(report);
      report.put("status", ferroblas.getMethod("status").invoke(null));
      Class<?> loops =
          ferroblas.getClassLoader().loadClass("dev.ferroblas.mllib.patch.ServedLoops");
      report.put("linked", loops.getMethod("inUse").invoke(null));
    }
    report.write(Paths.get(args[0]));
  }

  private static void compute(Report report) {
    MultivariateOnlineSummarizer summarizer = new MultivariateOnlineSummarizer();
    for (int row = 1; row <= 3; row++) {
      summarizer.add(Vectors.dense(row, 2 * row));
    }
    report.put("variance", summarizer.variance());
    report.putAll(NetlibInUse.describe(LocalProbe.class.getClassLoader()));
  }
}
