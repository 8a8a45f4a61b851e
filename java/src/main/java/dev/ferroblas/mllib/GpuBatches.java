package dev.ferroblas.mllib;

import dev.ferroblas.backend.Backends;
import dev.ferroblas.backend.GpuBackend;
import dev.ferroblas.bridge.ConstantArrays;
import org.apache.spark.SparkEnv;

/** Sizes batches for a GPU, which wins only on products far larger than suit a CPU's caches. */
final class GpuBatches {
  /** As large as a device's tile. */
  private static final int MOST_ELEMENTS = 1 << 22;

  /** A task holds two arrays of doubles at most. */
  private static final int BYTES_PER_ELEMENT = 2 * Double.BYTES;

  /** A batch also holds its rows' objects. */
  private static final int MOST_ROWS = 1 << 14;

  private GpuBatches() {}

  /** The most elements in one of a task's arrays, so that the first task leaves the others room. */
  static int elements() {
    int cores = Runtime.getRuntime().availableProcessors();
    SparkEnv spark = SparkEnv.get();
    int tasks = spark == null ? cores : spark.conf().getInt("spark.executor.cores", cores);
    return (int)
        Math.min(MOST_ELEMENTS, Math.max(1, HeapShare.budget() / BYTES_PER_ELEMENT / tasks));
  }

  /** The most rows of this width in a batch; 0 without a GPU backend. */
  static int rows(long width) {
    return gpu() == null ? 0 : (int) Math.min(MOST_ROWS, elements() / width);
  }

  /** Whether the GPU backend would take a product with an output of m by n. */
  static boolean isWanted(String routine, int m, int n, int k) {
    GpuBackend gpu = gpu();
    return gpu != null && gpu.wants(routine, m, n, k);
  }

  /** Lets an array that never changes again stay on the device, as the A of later products. */
  static void keepOnDevice(float[] array) {
    if (gpu() != null) {
      ConstantArrays.declare(array);
    }
  }

  private static GpuBackend gpu() {
    return Backends.selection().gpu();
  }
}
