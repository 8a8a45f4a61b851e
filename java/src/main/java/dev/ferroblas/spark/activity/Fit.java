package dev.ferroblas.spark.activity;

import dev.ferroblas.stats.Usage;

/**
 * The jobs of one fit, evaluation or transform; or, while it has no name, those of any one query.
 * Times are in milliseconds.
 */
public final class Fit {
  /** Its first job's. */
  public final int id;

  public final boolean isDisabled;

  /** What the user has called its first job; or empty. */
  public final String description;

  /** On the driver and in all its stages. */
  public final Usage usage = new Usage();

  /** The estimator, model or evaluator; null for other work. */
  public String name;

  /** Whether its query has a user-defined function, as most of MLlib's transforms are. */
  public boolean hasFunction;

  /** The estimator before it, whose model an evaluation or a transform most likely applies. */
  public String lastFitted;

  public long start;
  public long end;
  public int stageCount;
  public long taskMillis;

  /** What its tasks have read from files, the cache and shuffles. */
  public long bytesRead;

  /** The time for which its jobs ran, with that of concurrent jobs shared out evenly. */
  public double jobMillis;

  /** The time between its jobs, and in the solver after them, while no other job ran. */
  public long driverMillis;

  /** Of a task's results, which for a covariance tells the number of features. */
  long largestResultBytes;

  /** The first job's stack, and the query or RDD that it ran on. */
  String openingFrames = "";

  String openingSubject = "";
  int openingRdd;

  /** Whether a job with another stack has followed. */
  boolean hasMovedOn;

  Fit(int id, long start, boolean isDisabled, String description) {
    this.id = id;
    this.start = start;
    this.end = start;
    this.isDisabled = isDisabled;
    this.description = description;
  }

  /** Whether it is MLlib's, or has used us. */
  public boolean isOfInterest() {
    return name != null || !usage.byKey().isEmpty();
  }

  public boolean isEvaluation() {
    return title().matches(".*(Evaluator|Metrics|Summary|SummaryImpl)");
  }

  public String title() {
    return name == null ? "Other work" : name;
  }

  public long wallMillis() {
    return end - start;
  }

  /** From a moment to the nearest in its span. */
  long distanceTo(long moment) {
    return Math.max(0, Math.max(start - moment, moment - end));
  }

  /**
   * The longest that stock Spark may take to solve for a triangle of sums after the last job. No
   * event marks that end, and a notebook may then lie idle for hours.
   */
  long longestSolveMillis() {
    double order = Math.sqrt(2.0 * largestResultBytes / Double.BYTES);
    double nanosPerCube = title().matches("PCA|.*Matrix\\.compute(SVD|Principal).*") ? 20 : 0;
    return (long) (nanosPerCube * order * order * order / 1e6);
  }
}
