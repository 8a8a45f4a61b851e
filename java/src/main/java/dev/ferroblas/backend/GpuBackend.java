package dev.ferroblas.backend;

import dev.ferroblas.config.GpuSettings;
import dev.ferroblas.config.Settings;
import dev.ferroblas.load.UnavailableException;
import dev.ferroblas.load.Unpacker;
import dev.ferroblas.log.Log;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Devices that take the large calls of a few routines from a CPU backend, and their faults. */
public final class GpuBackend extends Backend {
  /** For tests, which cannot afford matrices that span several tiles of a real size. */
  private static final int TILE = Integer.getInteger("ferroblas.test.gpuTile", GpuSettings.AUTO);

  private final long offload;
  private final Backend cpu;
  private final boolean strict;
  private final Map<String, String> faultsByCause = new LinkedHashMap<>();

  private GpuBackend(String name, long offload, Backend cpu, boolean strict) {
    super(name, null, cpu.cpuKernel(), String.join(", ", GpuNatives.deviceNames(offload)));
    this.offload = offload;
    this.cpu = cpu;
    this.strict = strict;
  }

  /**
   * The first of these backends that works. Adds to {@code lacks} each part that is missing from it
   * although it opens.
   */
  static GpuBackend openFirst(
      List<String> names, Backend cpu, Settings settings, int threshold, List<String> lacks)
      throws UnavailableException {
    List<String> causes = new ArrayList<>();
    String remedy = null;
    for (String name : names) {
      lacks.clear();
      try {
        return open(name, cpu, settings, threshold, lacks);
      } catch (UnavailableException e) {
        causes.add((names.size() > 1 ? name + ": " : "") + e.getMessage());
        remedy = remedy == null ? e.remedy() : remedy;
      }
    }
    throw new UnavailableException(String.join("; ", causes), remedy);
  }

  private static GpuBackend open(
      String name, Backend cpu, Settings settings, int threshold, List<String> lacks)
      throws UnavailableException {
    GpuSettings gpu = settings.gpu();
    if (gpu.devicesFault() != null) {
      throw new UnavailableException(
          gpu.devicesFault(),
          "give ferroblas.gpu.devices the driver's numbers, from 0; on Spark, discover the GPUs"
              + " with the jar's find-gpus.sh, in the environment that the executors have");
    }
    String tmpdirs = String.join("\0", new Unpacker(settings.tmpdir()).directories());
    long offload =
        GpuNatives.open(
            name,
            cpu instanceof LibraryBackend ? ((LibraryBackend) cpu).address() : 0,
            gpu.devices(),
            threshold,
            gpu.memoryBytes(),
            TILE,
            settings.threads(),
            settings.stagingThreads(),
            settings.strict(),
            tmpdirs.getBytes(LibraryBackend.fileNameCharset()),
            lacks);
    return new GpuBackend(name, offload, cpu, settings.strict());
  }

  @Override
  public boolean isNative() {
    return true;
  }

  /** False once faults have retired every device. */
  public boolean isServing() {
    return GpuNatives.isServing(offload);
  }

  @Override
  public Map<String, String> facts() {
    String[] pairs = GpuNatives.facts(offload);
    Map<String, String> facts = new LinkedHashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      facts.merge(pairs[i], pairs[i + 1], (first, second) -> first + ", " + second);
    }
    return facts;
  }

  /** The least order at which a square {@code dgemm} is offloaded, or -1 if none is. */
  public long breakEven() {
    return GpuNatives.breakEven(offload);
  }

  /** Whether a level-3 call with an output of m by n and the inner size k would be offloaded. */
  public boolean wants(String routine, int m, int n, int k) {
    return GpuNatives.wants(offload, routine, m, n, k);
  }

  /**
   * The address of the routine's route in native code, or 0 if no call to it would be offloaded.
   */
  public long route(String routine) {
    return GpuNatives.route(offload, routine);
  }

  /** No call that costs less is wanted. */
  public long leastCost(long route) {
    // The cheapest of these routines is potrf, which costs a third of the product of its sizes.
    return (long) (GpuNatives.leastVolume(route) / 4);
  }

  /** The first fault of each cause, in words. */
  public synchronized List<String> faults() {
    return new ArrayList<>(faultsByCause.values());
  }

  /** Warns once for each cause; under strict, throws instead. */
  public void noteFault(String routine, String cause, String remedy) {
    String fault = name() + " failed in " + routine + ": " + cause + ". Remedy: " + remedy;
    synchronized (this) {
      faultsByCause.putIfAbsent(cause, fault);
    }
    if (strict) {
      throw Selection.strictRefusal(fault + ". The call's output may be partly written");
    }
    String later = isServing() ? "" : ", and takes all later ones, as no device is left";
    Log.warnOnce("GPU " + cause, fault + ". " + cpu.name() + " completes this call" + later + ".");
  }
}
