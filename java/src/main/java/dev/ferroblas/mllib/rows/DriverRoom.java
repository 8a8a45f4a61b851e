package dev.ferroblas.mllib.rows;

import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;

/** What a driver may ask of its tasks beyond what Spark's own code would. */
public final class DriverRoom {
  /** A result is held twice while it is deserialised. */
  private static final int COPIES = 2;

  /** The share of an executor's heap, and the cores, that are assumed where it cannot be asked. */
  private static final int HEAP_OVER_BUDGET = 16;

  private static final int USUAL_CORES = 8;

  private DriverRoom() {}

  /** Whether one job may send the driver that much. */
  public static boolean mayReceive(SparkContext context, double bytes) {
    long limit = context.conf().getSizeAsBytes("spark.driver.maxResultSize", "1g");
    return (limit <= 0 || COPIES * bytes <= limit) && COPIES * bytes <= HeapShare.budget();
  }

  /** Whether each task may hold a Gramian of that order, and the driver receive and unpack it. */
  public static boolean forGramian(RDD<?> rows, long order) {
    SparkContext context = rows.context();
    double packed = Double.BYTES * (order * (order + 1.0) / 2);
    double ofTask =
        context.isLocal()
            ? (double) HeapShare.budget() / context.defaultParallelism()
            : context.executorMemory()
                * 0x1p20
                / HEAP_OVER_BUDGET
                / context.conf().getInt("spark.executor.cores", USUAL_CORES);
    // The last level of Spark's tree has up to twice the root of the partitions.
    double results =
        Math.max(2, Math.min(rows.getNumPartitions(), 2 * Math.sqrt(rows.getNumPartitions())));
    return COPIES * packed <= ofTask && mayReceive(context, results * packed);
  }
}
