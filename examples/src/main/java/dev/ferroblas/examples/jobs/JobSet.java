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
  /** On public data, which {@link PublicData#FOLDER} must point to. See {@link DemoWorkloads}. */
  DEMO;

  /** The set's jobs, in the order of their declaration. */
  public List<Job> jobs() {
    return Arrays.stream(Job.values()).filter(job -> job.set == this).collect(Collectors.toList());
  }
}
