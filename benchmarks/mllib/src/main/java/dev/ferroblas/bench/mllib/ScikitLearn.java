package dev.ferroblas.bench.mllib;

import dev.ferroblas.examples.jobs.Job;
import dev.ferroblas.examples.jobs.Report;
import dev.ferroblas.examples.launch.Provided;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Runs {@code scikit_learn.py}, which times the jobs that scikit-learn or NumPy has. */
final class ScikitLearn {
  static final String SERIES = "SKLEARN";

  /** As many as Spark gets. */
  private static final String THREADS = "2";

  private ScikitLearn() {}

  static Report measure(List<Job> jobs) throws IOException, InterruptedException {
    Path file = Provided.path("work").resolve("scikit-learn.properties");
    ProcessBuilder python =
        new ProcessBuilder("python3", Provided.path("sklearn.script").toString(), file.toString());
    jobs.forEach(job -> python.command().add(job.name()));
    python.environment().keySet().removeIf(key -> key.endsWith("_NUM_THREADS"));
    python.environment().put("OMP_NUM_THREADS", THREADS); // OpenBLAS reads it too
    python.environment().put("PYTHONPATH", Provided.path("sklearn").toString());
    int status = python.inheritIO().start().waitFor();
    if (status != 0) {
      throw new IOException(
          "scikit-learn ended with status " + status + "; sklearn=false omits it");
    }
    Report report = Report.read(file);
    for (Job job : jobs) {
      // The script has its own copy of each shape, which must not fall behind.
      if (report.has(job + ".shape") && !job.title.contains(" " + report.get(job + ".shape"))) {
        throw new IOException(
            "scikit-learn ran " + report.get(job + ".shape") + " for " + job.title);
      }
    }
    return report;
  }
}
