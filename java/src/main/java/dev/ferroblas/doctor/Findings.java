package dev.ferroblas.doctor;

import dev.ferroblas.backend.Backend;
import dev.ferroblas.backend.Backends;
import dev.ferroblas.backend.Catalog;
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

  /** What the correctness check found wrong, or null. */
  final String fault;

  /** By the order of the matrices. */
  final Map<Integer, Double> gflops = new LinkedHashMap<>();

  private final boolean requestMet;

  Findings() {
    Selection selection = Backends.selection();
    platform = selection.catalog().platform().name();
    chosen = selection.isRefused() ? null : selection.backend();
    requestMet = selection.isRequestMet();
    warnings.addAll(selection.shortfalls());
    fault = chosen == null ? null : Exercise.findFault();
    if (isCorrect()) {
      for (int order : TIMED_ORDERS) {
        gflops.put(order, Exercise.dgemmGflops(order));
      }
    }
    // Last, since another library's threads may spin for a while after it loads.
    for (String name : BackendRequest.NAMES) {
      if (!name.equals("auto") && !name.equals("off")) {
        candidates.add(examine(selection.catalog(), name, BackendRequest.named(name)));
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
    if (chosen != null && !chosen.threadSafe()) {
      return "the library is not thread-safe, so calls take turns";
    }
    if (settings.threads() == 1 || chosen == null || !chosen.isNative()) {
      return "each call runs on the thread that made it";
    }
    return "a large call uses idle cores; while callers keep them busy, one thread each";
  }

  private static Candidate examine(Catalog catalog, String name, BackendRequest request) {
    try {
      return new Candidate(name, catalog.open(request), null);
    } catch (UnavailableException e) {
      return new Candidate(name, null, e);
    }
  }
}
