package dev.ferroblas.doctor;

import dev.ferroblas.backend.Backend;
import dev.ferroblas.backend.Backends;
import dev.ferroblas.backend.Catalog;
import dev.ferroblas.backend.GpuBackend;
import dev.ferroblas.backend.Selection;
import dev.ferroblas.config.BackendRequest;
import dev.ferroblas.config.Settings;
import dev.ferroblas.load.UnavailableException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Everything that the doctor learns, gathered once for either report. */
final class Findings {
  private static final int[] TIMED_ORDERS = {16, 128, 1024};

  /** One backend: either it opened, or there is a reason why not. */
  static final class Candidate {
    final String name;
    final Backend backend;
    final UnavailableException failure;

    private Candidate(String name, Backend backend, UnavailableException failure) {
      this.name = name;
      this.backend = backend;
      this.failure = failure;
    }
  }

  final Settings settings = Settings.current();
  final Cpu cpu = Cpu.current();
  final String java = System.getProperty("java.version") + ", " + System.getProperty("java.vendor");
  final String platform;
  final List<Candidate> candidates = new ArrayList<>();
  final List<String> warnings = new ArrayList<>(settings.problems());

  /** Null if strict settings cannot be met; nothing is then checked or timed. */
  final Backend chosen;

  /** The same, or under a GPU backend what serves all that its devices do not. */
  final Backend cpuBackend;

  /** In words, the large calls that do not go to that backend; null without native code. */
  final String ownLargeCalls;

  /** What the correctness check found wrong, or null. */
  final String fault;

  /** By the order of the matrices. */
  final Map<Integer, Double> gflops = new LinkedHashMap<>();

  /** Of the backend in use alone, not of those that are merely examined. */
  final List<String> processEffects;

  private final boolean requestMet;

  Findings() {
    Selection selection = Backends.selection();
    platform = selection.catalog().platform().name();
    cpuBackend = selection.isRefused() ? null : selection.backend();
    chosen = selection.isRefused() ? null : selection.serving();
    ownLargeCalls = selection.ownLargeCalls();
    GpuBackend gpu = selection.gpu();
    warnings.addAll(selection.shortfalls());
    fault = chosen == null ? null : BackendCheck.findFault(gpu == null ? -1 : gpu.breakEven());
    if (isCorrect()) {
      time();
    }
    List<String> gpuFaults = gpu == null ? new ArrayList<>() : gpu.faults();
    warnings.addAll(gpuFaults);
    requestMet = selection.isRequestMet() && gpuFaults.isEmpty();
    processEffects = Backends.processEffects();
    // Last, since another library's threads may spin for a while after it loads.
    for (String name : BackendRequest.NAMES) {
      if (!name.matches("auto|gpu|off")) {
        candidates.add(examine(selection, name));
      }
    }
    if (settings.request().isLibrary()) {
      candidates.add(examine(selection.catalog(), "path", settings.request()));
    }
  }

  boolean isCorrect() {
    return chosen != null && fault == null;
  }

  boolean isHealthy() {
    return requestMet && isCorrect();
  }

  String threadPolicy() {
    if (cpuBackend != null && !cpuBackend.threadSafe()) {
      return "the library is not thread-safe, so calls take turns";
    }
    if (settings.threads() == 1 || chosen == null || !chosen.isNative()) {
      return "each call runs on the thread that made it";
    }
    return "a large call uses idle cores; while callers keep them busy, one thread each";
  }

  private void time() {
    try {
      for (int order : TIMED_ORDERS) {
        gflops.put(order, BackendCheck.dgemmGflops(order));
      }
    } catch (IllegalStateException faultUnderStrict) {
      warnings.add("timing stopped: " + faultUnderStrict.getMessage());
    }
  }

  private Candidate examine(Selection selection, String name) {
    boolean isInUse = selection.gpu() != null && selection.gpu().name().equals(name);
    if (isInUse || BackendRequest.named(name).isGpu() && name.equals(settings.backend())) {
      // Reuses the outcome of the first opening: that one holds device memory, so a second might
      // fail.
      return new Candidate(name, selection.gpu(), selection.gpuFailure());
    } else if (name.equals("opencl") && !settings.backend().equals("gpu")) {
      String reason = "not examined, since listing devices runs every vendor's driver in the JVM";
      String remedy = "run the doctor with -Dferroblas.backend=opencl";
      return new Candidate(name, null, new UnavailableException(reason, remedy));
    }
    return examine(selection.catalog(), name, BackendRequest.named(name));
  }

  private static Candidate examine(Catalog catalog, String name, BackendRequest request) {
    try {
      return new Candidate(name, catalog.open(request), null);
    } catch (UnavailableException e) {
      return new Candidate(name, null, e);
    }
  }
}
