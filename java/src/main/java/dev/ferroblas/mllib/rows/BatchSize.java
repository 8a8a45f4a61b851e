package dev.ferroblas.mllib.rows;

import dev.ferroblas.backend.Backends;
import dev.ferroblas.backend.GpuBackend;
import dev.ferroblas.bridge.ConstantArrays;
import dev.ferroblas.route.Routing;
import org.apache.spark.SparkEnv;

/** How many rows to take at a time: for a CPU's caches, for a GPU, and for one pin. */
public final class BatchSize {
  /** As large as a device's tile. */
  private static final int MOST_ON_GPU = 1 << 22;

  /** A task holds two arrays of doubles at most. */
  private static final int BYTES_PER_ELEMENT = 2 * Double.BYTES;

  /** A batch also holds its rows' objects. */
  private static final int MOST_ROWS_ON_GPU = 1 << 14;

  private BatchSize() {}

  /** At least one row, and otherwise no more than either limit allows. */
  public static int within(int mostRows, long mostElements, long width) {
    return (int) Math.max(1, Math.min(mostRows, mostElements / Math.max(width, 1)));
  }

  /** The rows with that many operations each that one call of a kernel may take while it pins. */
  public static int pinned(int mostRows, long operationsOfRow) {
    return within(mostRows, Routing.LONGEST_PINNED, operationsOfRow);
  }

  /**
   * For a product in single precision of an m by k matrix and a batch. A GPU wins only on batches
   * far larger than suit a CPU.
   *
   * @param width the most elements that the task holds for a row in one array
   * @param left how many rows there are at most
   */
  public static int forProduct(int onCpu, int m, int k, long width, int left) {
    int onGpu = Math.min(left, rowsOnGpu(width));
    return onGpu > onCpu && gpuWants("sgemm", m, onGpu, k) ? onGpu : Math.min(left, onCpu);
  }

  /** Lets an array that never changes again stay on the device, as the A of later products. */
  public static void keepOnDevice(float[] array) {
    if (gpu() != null) {
      ConstantArrays.declare(array);
    }
  }

  /** The most elements in one of a task's arrays, so that the first task leaves the others room. */
  static int elementsOnGpu() {
    int cores = Runtime.getRuntime().availableProcessors();
    SparkEnv spark = SparkEnv.get();
    int tasks = spark == null ? cores : spark.conf().getInt("spark.executor.cores", cores);
    return within(MOST_ON_GPU, HeapShare.budget(), (long) BYTES_PER_ELEMENT * tasks);
  }

  /** The most rows of this width in a batch; 0 without a GPU backend. */
  static int rowsOnGpu(long width) {
    return gpu() == null ? 0 : (int) Math.min(MOST_ROWS_ON_GPU, elementsOnGpu() / width);
  }

  /** Whether the GPU backend would take a product with an output of m by n. */
  static boolean gpuWants(String routine, int m, int n, int k) {
    GpuBackend gpu = gpu();
    return gpu != null && gpu.wants(routine, m, n, k);
  }

  private static GpuBackend gpu() {
    return Backends.selection().gpu();
  }
}
