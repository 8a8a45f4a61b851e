package dev.ferroblas.examples.jobs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The MLlib jobs that the demo, the tests and the benchmark share. {@link Workloads} has each. */
public enum Job {
  // ALS keeps its factors in single precision; the iterative fits amplify rounding at each step.
  ALS10("ALS, rank 10, 2M ratings", 1e-4),
  ALS100("ALS, rank 100, 400k ratings", 1e-4),
  LOGISTIC("Logistic regression, 30k x 500, 50 classes", 1e-7),
  MLP("MLP 500-300-10, 10k rows", 1e-7),
  PCA("PCA, 10k x 1000", 1e-8),
  LINEAR("Least squares, 20k x 1000", 1e-8),
  GMM("Gaussian mixture, 10k x 100, k = 8", 1e-7),
  KMEANS("KMeans, 40k x 200, k = 100", 1e-8),
  SVD("Truncated SVD by ARPACK, 4k x 3000", 1e-8),
  PRODUCT("BlockMatrix product, order 3072", 1e-12);

  /** Describes the job at {@link Size#FULL}. */
  public final String title;

  /** Two results agree when they differ by at most this share of their largest element. */
  public final double tolerance;

  Job(String title, double tolerance) {
    this.title = title;
    this.tolerance = tolerance;
  }

  /** Reads a list such as {@code pca,als100}. */
  public static List<Job> parseList(String names) {
    List<Job> jobs = new ArrayList<>();
    for (String name : names.split(",")) {
      try {
        jobs.add(valueOf(name.trim().toUpperCase(Locale.ROOT)));
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "no job is called '" + name + "'; there are " + Arrays.toString(values()), e);
      }
    }
    return jobs;
  }
}
