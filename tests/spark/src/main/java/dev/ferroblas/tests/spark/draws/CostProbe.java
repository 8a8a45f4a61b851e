package dev.ferroblas.tests.spark.draws;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.ThreadMXBean;
import dev.ferroblas.examples.jobs.Report;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.ForeachFunction;
import org.apache.spark.ml.Transformer;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Measures drawn fits, each with its transform, on cached data. The arguments are the report, the
 * draws, and the least seconds: a draw gets more rows until it takes that long.
 */
public final class CostProbe {
  private static final int RUNS = 2;
  private static final int LARGEST_SCALE = 2000;

  private CostProbe() {}

  public static void main(String[] args) throws IOException {
    SparkSession spark = SparkSession.builder().getOrCreate();
    Report report = new Report();
    double least = Double.parseDouble(args[2]);
    StringBuilder measured = new StringBuilder();
    for (String name : args[1].split(",")) {
      Draw draw = Draw.parse(name);
      try {
        // The first run loads and compiles the code.
        measure(spark, draw.scaled(1), 1, new Report());
        double seconds = measure(spark, draw, least > 0 ? 1 : RUNS, report);
        while (seconds < least && draw.scale < LARGEST_SCALE) {
          double times = Math.min(12, 1 + 2.5 * (least - seconds) / seconds);
          draw = draw.scaled((int) Math.ceil(draw.scale * Math.max(2, times)));
          seconds = measure(spark, draw, 1, report);
        }
        measured.append(measured.length() == 0 ? "" : ",").append(draw);
      } catch (Exception | AssertionError refused) {
        refused.printStackTrace();
      }
      spark.catalog().clearCache();
    }
    report.put("measured", measured);
    report.write(Paths.get(args[0]));
    spark.stop();
  }

  /** Records the least of each cost over the runs, and returns the seconds. */
  private static double measure(SparkSession spark, Draw draw, int runs, Report report)
      throws ReflectiveOperationException {
    spark.catalog().clearCache();
    Fit fit = new Fit(spark, draw);
    fit.data.cache().count();
    double[] least = new double[4];
    Arrays.fill(least, Double.POSITIVE_INFINITY);
    for (int run = 0; run < runs; run++) {
      System.gc();
      tenured().forEach(MemoryPoolMXBean::resetPeakUsage);
      double[] before = counters();
      Transformer model = fit.run(new Outputs());
      if (model != null) {
        Outputs.withoutInput(model.transform(fit.data)).foreach((ForeachFunction<Row>) row -> {});
      }
      double[] after = counters();
      Arrays.setAll(least, i -> Math.min(least[i], after[i] - before[i]));
    }
    report.put(draw + ".description", fit);
    report.putNumbers(draw + ".costs", least);
    return least[0];
  }

  /** Seconds, processor seconds, megabytes allocated, and the most that outlived a collection. */
  private static double[] counters() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    OperatingSystemMXBean system =
        (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    return new double[] {
      System.nanoTime() / 1e9,
      system.getProcessCpuTime() / 1e9,
      Arrays.stream(threads.getThreadAllocatedBytes(threads.getAllThreadIds())).sum() / 1e6,
      tenured().mapToLong(pool -> pool.getPeakUsage().getUsed()).sum() / 1e6
    };
  }

  private static Stream<MemoryPoolMXBean> tenured() {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported());
  }
}
