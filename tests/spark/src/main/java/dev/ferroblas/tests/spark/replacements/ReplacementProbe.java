package dev.ferroblas.tests.spark.replacements;

import dev.ferroblas.examples.jobs.NetlibInUse;
import dev.ferroblas.examples.jobs.Report;
import dev.ferroblas.tests.spark.draws.Draw;
import dev.ferroblas.tests.spark.draws.Fit;
import java.io.IOException;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.mllib.linalg.Vector;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import scala.Tuple2;

/**
 * Runs the estimators whose loops are replaced, on awkward data. Each case's name starts with that
 * of its replacement. The second argument is a pattern for the cases to run, and the third a folder
 * for a model: the first run to be given it saves one there, and the next loads it. Any further
 * arguments are {@link Draw}s to fit.
 */
public final class ReplacementProbe {
  final SparkSession spark;
  final JavaSparkContext context;
  private final String wanted;
  private final Report report = new Report();
  private final List<String> names = new ArrayList<>();
  private Map<String, Long> calls = new TreeMap<>();

  private ReplacementProbe(SparkSession spark, String wanted) {
    this.spark = spark;
    this.wanted = wanted;
    context = new JavaSparkContext(spark.sparkContext());
  }

  /** See the class's comment for the arguments. */
  public static void main(String[] args) throws IOException {
    SparkConf conf = new SparkConf();
    // A second try for each task, as on a cluster.
    conf.setMaster(conf.get("spark.master").replace("local[2]", "local[2,2]"));
    SparkSession spark = SparkSession.builder().config(conf).getOrCreate();
    ReplacementProbe probe = new ReplacementProbe(spark, args[1]);
    new ClusteringCases(probe).run();
    new MomentCases(probe).run();
    new LinearCases(probe).run(args[2]);
    new AlsCases(probe).run();
    new TextCases(probe).run();
    new StepCases(probe).run();
    new MatrixCases(probe).run();
    new ScoringCases(probe).run();
    new TwinCases(probe).run();
    new SearchCases(probe).run();
    for (String draw : Arrays.copyOfRange(args, 3, args.length)) {
      probe.record(draw, () -> new Fit(spark, Draw.parse(draw)).record(probe.report));
    }
    probe.report.put("cases", String.join(";", probe.names));
    probe.report.write(Paths.get(args[0]));
    spark.stop();
  }

  /** Records the numbers, or the failure's first cause, and how often the replacement ran. */
  void run(String name, double tolerance, Supplier<double[]> work) {
    if (!name.matches(wanted)
        || name.startsWith(SearchCases.PREFIX) != wanted.startsWith(SearchCases.PREFIX)) {
      return;
    }
    names.add(name);
    report.put(name + ".tolerance", tolerance);
    record(name, () -> report.putNumbers(name + ".result", work.get()));
    String counter = "mllib-" + name.substring(0, name.indexOf('/'));
    report.put(name + ".replaced", report.calls(name, counter, "JAVA"));
  }

  /** Something to record. */
  private interface Work {
    void run() throws Exception;
  }

  private void record(String name, Work work) {
    try {
      work.run();
    } catch (Exception | AssertionError failure) {
      Throwable cause = failure;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      report.put(name + ".failure", failure.getClass() + " from " + cause.getClass());
      failure.printStackTrace();
    }
    Map<String, Long> before = calls;
    calls = callsEverywhere();
    Map<String, Long> during = new TreeMap<>(calls);
    during.replaceAll((kind, count) -> count - before.getOrDefault(kind, 0L));
    report.putCalls(name, during);
  }

  /** For input that stock Spark refuses. */
  void refuse(String name, Supplier<double[]> work) {
    run(name + ", refused", 0, work);
  }

  /** A tenth of the weights are zero. */
  Dataset<Row> frame(List<Vector> points, int classes, int partitions) {
    Random random = new Random(2);
    List<Row> rows = new ArrayList<>();
    for (Vector point : points) {
      rows.add(
          RowFactory.create(
              point.asML(), (double) random.nextInt(classes), random.nextInt(10) * 0.3));
    }
    StructType schema =
        new StructType()
            .add("features", SQLDataTypes.VectorType())
            .add("label", "double")
            .add("weight", "double");
    return spark.createDataFrame(context.parallelize(rows, partitions), schema);
  }

  Dataset<Row> frame(List<Vector> points) {
    return frame(points, 5, 2);
  }

  /** Over the driver and the executors, each of which may answer several times. */
  private Map<String, Long> callsEverywhere() {
    Map<String, Map<String, Long>> byProcess = new TreeMap<>();
    if (!context.isLocal()) {
      byProcess.putAll(
          context
              .parallelize(Arrays.asList(1, 2, 3, 4), 4)
              .mapToPair(task -> new Tuple2<>(SparkEnv.get().executorId(), callsHere()))
              .collectAsMap());
    }
    byProcess.put("driver", callsHere());
    Map<String, Long> sums = new TreeMap<>();
    byProcess
        .values()
        .forEach(some -> some.forEach((key, count) -> sums.merge(key, count, Long::sum)));
    return sums;
  }

  private static Map<String, Long> callsHere() {
    return NetlibInUse.calls(ReplacementProbe.class.getClassLoader());
  }
}
