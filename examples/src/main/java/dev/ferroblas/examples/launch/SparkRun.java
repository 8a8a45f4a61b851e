package dev.ferroblas.examples.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferroblas.examples.jobs.Job;
import dev.ferroblas.examples.jobs.PublicData;
import dev.ferroblas.examples.jobs.Report;
import dev.ferroblas.examples.jobs.RunJobs;
import dev.ferroblas.examples.jobs.Size;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One {@code spark-submit}, on the loopback interface, in a folder of its own that keeps the log.
 */
public final class SparkRun {
  private static final Duration LIMIT = Duration.ofMinutes(30);
  private static final int LOG_LINES_SHOWN = 40;

  private final Path folder;
  private final SparkHome home;
  private final ProcessBuilder process = new ProcessBuilder().redirectErrorStream(true);
  private final List<String> options = new ArrayList<>();
  private final List<String> javaOptions = new ArrayList<>();
  private String driverOptions = "";
  private String master = "local[2]";
  private Duration limit = LIMIT;

  /** Replaces the folder of any earlier run of this version and name. */
  public SparkRun(String version, String name) throws IOException {
    folder = Provided.path("work").resolve(version + "-" + name);
    deleteTree(folder);
    home = new SparkHome(Provided.path("spark." + version), folder.resolve("spark"));
    // The user's own Spark and BLAS settings would make runs differ.
    process.environment().keySet().removeIf(key -> key.matches("(PY)?SPARK_.*|.*_NUM_THREADS"));
    env("SPARK_HOME", folder.resolve("spark"));
    env("JAVA_HOME", Provided.path("jdk." + version));
    env("SPARK_LOCAL_IP", "127.0.0.1").env("SPARK_LOCAL_HOSTNAME", "localhost");
    conf("spark.ui.enabled", false).conf("spark.sql.shuffle.partitions", 2);
  }

  /** The installation that this run uses. */
  public SparkHome home() {
    return home;
  }

  /** The application's working directory. */
  public Path folder() {
    return folder;
  }

  /** Runs that many tasks at once in the driver's JVM. */
  public SparkRun onThreads(int count) {
    master = "local[" + count + "]";
    return this;
  }

  /** Runs two executors as JVMs of their own, and no task until both are there. */
  public SparkRun onTwoExecutors() {
    return onTwoExecutors(1024);
  }

  /** The same, each with that much heap. */
  public SparkRun onTwoExecutors(int megabytes) {
    master = "local-cluster[2,1," + megabytes + "]";
    return conf("spark.executor.memory", megabytes + "m")
        .conf("spark.cores.max", 2)
        .conf("spark.scheduler.minRegisteredResourcesRatio", 1)
        .conf("spark.scheduler.maxRegisteredResourcesWaitingTime", "300s");
  }

  /** Adds options of {@code spark-submit}. */
  public SparkRun options(String... more) {
    options.addAll(Arrays.asList(more));
    return this;
  }

  /** Sets a Spark property. */
  public SparkRun conf(String key, Object value) {
    return options("--conf", key + "=" + value);
  }

  /** Adds an option for the driver's and the executors' JVMs. */
  public SparkRun javaOption(String option) {
    javaOptions.add('"' + option + '"');
    return this;
  }

  /** Tells the jobs where {@link PublicData} lies. */
  public SparkRun withPublicData() {
    return javaOption("-D" + PublicData.FOLDER + "=" + Provided.path("data"));
  }

  /** Sets an environment variable. */
  public SparkRun env(String name, Object value) {
    process.environment().put(name, value.toString());
    return this;
  }

  /** Sets the time after which the application is stopped and counts as failed. */
  public SparkRun limit(Duration time) {
    limit = time;
    return this;
  }

  /** Runs {@link RunJobs}, passing its progress on to standard output. */
  public Report jobs(Size size, List<Job> jobs, boolean profile) throws IOException {
    String names = jobs.stream().map(Job::name).collect(Collectors.joining(","));
    options("--driver-memory", size == Size.FULL ? "4g" : "1g");
    if (size == Size.FULL) {
      // A heap that grows costs up to a third of a short job, and by chance.
      driverOptions = "-Xms4g -XX:+AlwaysPreTouch ";
    }
    return main(RunJobs.class.getName(), size.name(), names, profile ? "profile" : "plain");
  }

  /** Runs a class of the application jar, whose first argument is where to write its report. */
  public Report main(String className, String... arguments) throws IOException {
    Path report = folder.resolve("report.properties");
    options("--class", className);
    List<String> application = new ArrayList<>(Arrays.asList(arguments));
    application.addAll(0, Arrays.asList(Provided.path("application") + "", report.toString()));
    submit(application);
    if (!Files.exists(report)) {
      throw failure("ended without a report"); // LAPACK's xerbla exits with status 0
    }
    return Report.read(report);
  }

  /** Runs a jar or Python file with its arguments, and throws unless it succeeds. */
  public void submit(List<String> application) throws IOException {
    conf("spark.driver.extraJavaOptions", driverOptions + String.join(" ", javaOptions));
    conf("spark.executor.extraJavaOptions", String.join(" ", javaOptions));
    List<String> command = new ArrayList<>();
    command.add(folder.resolve("spark/bin/spark-submit").toString());
    command.addAll(Arrays.asList("--master", master));
    command.addAll(options);
    command.addAll(application);
    Process driver = process.command(command).directory(folder.toFile()).start();
    Timer watchdog = stopAfterLimit(driver);
    try {
      driver.getOutputStream().close();
      copyOutput(driver);
      int status = driver.waitFor();
      if (status != 0) {
        throw failure("ended with status " + status + " (143 if stopped after " + limit + ")");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure("was interrupted");
    } finally {
      watchdog.cancel();
      driver.destroy(); // not forcibly: the driver's shutdown hooks stop its executors
    }
  }

  /** All that the driver printed. */
  public List<String> log() throws IOException {
    return Files.readAllLines(folder.resolve("driver.log"));
  }

  private Timer stopAfterLimit(Process driver) {
    Timer watchdog = new Timer(true);
    watchdog.schedule(
        new TimerTask() {
          @Override
          public void run() {
            driver.destroy();
          }
        },
        limit.toMillis());
    return watchdog;
  }

  private void copyOutput(Process driver) throws IOException {
    try (BufferedReader output =
            new BufferedReader(new InputStreamReader(driver.getInputStream(), UTF_8));
        PrintWriter log =
            new PrintWriter(Files.newBufferedWriter(folder.resolve("driver.log")), true)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        log.println(line);
        if (line.startsWith(RunJobs.PROGRESS)) {
          System.out.println("  " + line.substring(RunJobs.PROGRESS.length()));
        }
      }
    }
  }

  private IOException failure(String how) throws IOException {
    List<String> log = log();
    List<String> end = log.subList(Math.max(0, log.size() - LOG_LINES_SHOWN), log.size());
    return new IOException(
        "Spark " + how + ". " + folder.resolve("driver.log") + " ends:\n" + String.join("\n", end));
  }

  /** Deletes links, never what they point to. */
  private static void deleteTree(Path root) throws IOException {
    if (Files.exists(root)) {
      try (Stream<Path> tree = Files.walk(root)) {
        for (Path path : tree.sorted(Comparator.reverseOrder()).collect(Collectors.toList())) {
          Files.delete(path);
        }
      }
    }
  }
}
