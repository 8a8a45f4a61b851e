package dev.ferroblas.examples.jobs;

import java.io.IOException;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;

/**
 * The Spark application: runs jobs one after another and writes a {@link Report}.
 *
 * <p>Arguments: the report's path, a {@link Size}, a list of {@link Job}s, and optionally {@code
 * profile}.
 */
public final class RunJobs {
  /** Starts each line that is meant for the person watching. */
  public static final String PROGRESS = "progress: ";

  /** The local property that tells the timed part from its preparation in an event log. */
  private static final String TIMED = "examples.timed";

  private RunJobs() {}

  /** See the class's comment for the arguments. */
  public static void main(String[] args) throws IOException, InterruptedException {
    Size size = Size.valueOf(args[1]);
    List<Job> jobs = Job.parseList(args[2]);
    boolean profile = Arrays.asList(args).contains("profile");

    PeakMemory memory = PeakMemory.watch();
    SparkSession spark = SparkSession.builder().getOrCreate();
    Data data = new Data(spark);
    Report report = new Report();
    for (Job job : jobs) {
      if (size == Size.FULL) {
        // Loads classes and compiles queries, which takes seconds and has nothing to do with BLAS.
        prepare(job, data, Size.TINY).get();
      }
      Supplier<double[]> work = prepare(job, data, size);
      spark.sparkContext().setLocalProperty(TIMED, job.name());
      measure(job, work, profile, report);
      spark.sparkContext().setLocalProperty(TIMED, null);
      System.out.printf("%s%-52s %6.2f s%n", PROGRESS, job.title, report.seconds(job));
      data.clear();
    }
    report.putAll(NetlibInUse.describe(RunJobs.class.getClassLoader()));
    memory.addTo(report);
    report.write(Paths.get(args[0]));
    spark.stop();
  }

  private static Supplier<double[]> prepare(Job job, Data data, Size size) {
    switch (job.set) {
      case SMALL:
        return new Workloads(data, size).prepare(job);
      case LARGE:
        return new LargeWorkloads(data, size).prepare(job);
      case PIPELINE:
        return new PipelineWorkloads(data, size).prepare(job);
      case PART:
        return new PartWorkloads(data, size).prepare(job);
      case DEMO:
        return new DemoWorkloads(data, size).prepare(job);
    }
    throw new AssertionError(job);
  }

  private static void measure(Job job, Supplier<double[]> work, boolean profile, Report report)
      throws InterruptedException {
    ClassLoader loader = RunJobs.class.getClassLoader();
    Map<String, Long> before = NetlibInUse.calls(loader);
    System.gc();
    Profiler profiler = profile ? Profiler.start() : null;
    long start = System.nanoTime();
    double[] result = work.get();
    report.putRun(job, (System.nanoTime() - start) / 1e9, result);
    if (profiler != null) {
      profiler.stop(job, report);
    }
    Map<String, Long> calls = NetlibInUse.calls(loader);
    before.forEach((kind, earlier) -> calls.merge(kind, -earlier, Long::sum));
    report.putCalls(job, calls);
  }
}
