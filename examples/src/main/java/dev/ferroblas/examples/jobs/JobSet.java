package dev.ferroblas.examples.jobs;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** The groups that {@link Job}s come in. */
public enum JobSet {
  /** Seconds each on stock Spark, so its fixed costs weigh much. See {@link Workloads}. */
  SMALL,
  /** Half a minute each on stock Spark and two cores. See {@link LargeWorkloads}. */
  LARGE,
  /** From raw columns of public data to a metric. See {@link PipelineWorkloads}. */
  PIPELINE,
  /**
   * One estimator, transformer or matrix operation each, mostly on public data. See {@link
   * PartWorkloads}.
   */
  PART,
  /** On public data, which {@link PublicData#FOLDER} must point to. See {@link DemoWorkloads}. */
  DEMO;

  /** The set's jobs, in the order of their declaration. */
  public List<Job> jobs() {
    return Arrays.stream(Job.values()).filter(job -> job.set == this).collect(Collectors.toList());
  }
}
