package dev.ferroblas.tests.spark;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.examples.jobs.Job;
import dev.ferroblas.examples.jobs.Report;
import dev.ferroblas.examples.jobs.Size;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** MLlib's algorithms run through ferroblas and agree with stock Spark. */
class AlgorithmsTest {
  /** For each algorithm, a routine that it must be seen to run in native code. */
  private static final Map<Job, String> ROUTINES = new EnumMap<>(Job.class);

  static {
    ROUTINES.put(Job.ALS100, "dposv"); // fewer ratings than the rank, so the dual system
    ROUTINES.put(Job.LOGISTIC, "dgemm");
    ROUTINES.put(Job.MLP, "dgemm");
    ROUTINES.put(Job.PCA, "dgesdd");
    ROUTINES.put(Job.LINEAR, "dppsv");
    ROUTINES.put(Job.GMM, "dsyev");
    ROUTINES.put(Job.SVD, "dgemv"); // ARPACK itself is Java; this is its heavy call
  }

  static String[] versions() {
    return System.getProperty("versions.algorithms").split(",");
  }

  @ParameterizedTest(name = "seven algorithms on Spark {0}")
  @MethodSource("versions")
  void agreeWithStock(String version) throws IOException {
    List<Job> jobs = new ArrayList<>(ROUTINES.keySet());
    Report stock = Sparks.stock(version, "stock").jobs(Size.TINY, jobs, false);
    Report ours = Sparks.withJarCopied(version, "algorithms").jobs(Size.TINY, jobs, false);

    assertFalse(stock.has("backend"), "the reference must be stock Spark");
    ROUTINES.forEach(
        (job, routine) -> {
          double difference = ours.differenceFrom(stock, job);
          assertTrue(difference <= job.tolerance, job + " differs by " + difference);
          assertTrue(
              ours.calls(job, routine, Sparks.NATIVE_TIERS) > 0,
              job + " made no native " + routine);
        });
  }
}
