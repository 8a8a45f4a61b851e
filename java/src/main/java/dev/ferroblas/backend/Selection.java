package dev.ferroblas.backend;

import dev.ferroblas.config.BackendRequest;
import dev.ferroblas.config.Settings;
import dev.ferroblas.load.BuildInfo;
import dev.ferroblas.load.RivalJars;
import dev.ferroblas.load.UnavailableException;
import dev.ferroblas.log.Log;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The choice of a backend: the one asked for, else the next best, with one warning. */
public final class Selection {
  private final Settings settings;
  private final Catalog catalog;
  private final List<String> shortfalls = new ArrayList<>();
  private final boolean requestMet;
  private final boolean nativeCode;
  private final String refusal;
  private final GpuBackend gpu;

  /** Null while the bundled OpenBLAS is the choice and has not been needed. */
  private volatile Backend chosen;

  private int shortfallsReported;
  private UnavailableException lastFailure;
  private UnavailableException gpuFailure;

  Selection(Settings settings, Catalog catalog) {
    this.settings = settings;
    this.catalog = catalog;
    BackendRequest request = settings.request();
    boolean auto = request.value().equals("auto");
    gpu = request.isGpu() ? openGpu(request) : null;
    if (!auto && !request.isGpu()) {
      try {
        chosen = catalog.open(request);
      } catch (UnavailableException e) {
        note(request.toString(), e);
      }
    }
    requestMet = request.isGpu() ? gpu != null : auto || chosen != null;
    if (chosen == null && (auto || !settings.strict())) {
      beginAuto();
    }
    refusal = settings.strict() && !shortfalls.isEmpty() ? String.join(". ", shortfalls) : null;
    nativeCode = refusal == null && (chosen == null || chosen.isNative());
  }

  public Catalog catalog() {
    return catalog;
  }

  /** What was wanted and could not be had, with cause and remedy. */
  public synchronized List<String> shortfalls() {
    return new ArrayList<>(shortfalls);
  }

  /** False if another backend stands in for the one asked for. */
  public boolean isRequestMet() {
    return requestMet;
  }

  /** Whether the user has chosen the library that serves the CPU's calls. */
  public boolean isLibraryNamed() {
    return requestMet
        && gpu == null
        && !settings.request().value().equals("auto")
        && chosen instanceof LibraryBackend;
  }

  /** Whether a driver could choose the library. Only then is it unpacked for one. */
  public boolean offersLibraryToDrivers(boolean isNamed) {
    return (isNamed || !Natives.ownProductsLead()) && backend() instanceof LibraryBackend;
  }

  /** In words, the large calls that our own code serves whatever the backend; or null. */
  public String ownLargeCalls() {
    if (!nativeCode) {
      return null;
    }
    boolean hasLibrary = chosen == null || chosen instanceof LibraryBackend;
    if (hasLibrary && !Natives.ownProductsLead()) {
      return isLibraryNamed() ? "LU" : "LU, eigenproblems and SVDs";
    }
    return isLibraryNamed()
        ? "LU, Cholesky and QR"
        : "level 3, LU, Cholesky, QR, eigenproblems and SVDs";
  }

  /** Whether {@code ferroblas.strict} forbids going on. */
  public boolean isRefused() {
    return refusal != null;
  }

  /** Null unless a GPU backend was asked for and has opened. */
  public GpuBackend gpu() {
    return gpu;
  }

  /** Null unless a GPU backend was asked for and has not opened. */
  public UnavailableException gpuFailure() {
    return gpuFailure;
  }

  /** The GPU backend while it has a device left, else {@link #backend}. */
  public Backend serving() {
    Backend cpu = backend();
    return gpu != null && gpu.isServing() ? gpu : cpu;
  }

  /** What serves large calls on the CPU. Unpacks the bundled OpenBLAS if that has been put off. */
  public Backend backend() {
    throwIfRefused();
    if (chosen == null) {
      synchronized (this) {
        if (chosen == null) {
          chosen = bestNative();
          reportShortfalls();
        }
      }
    }
    return chosen;
  }

  /** Null if telling would mean unpacking. */
  Backend backendIfKnown() {
    return isRefused() ? null : chosen;
  }

  public boolean hasNativeCode() {
    return nativeCode;
  }

  void throwIfRefused() {
    if (refusal != null) {
      throw strictRefusal(refusal);
    }
  }

  static IllegalStateException strictRefusal(String reason) {
    return new IllegalStateException(reason + ". ferroblas.strict forbids a fallback.");
  }

  /** Writes the warnings, and the one line that says what serves this JVM. */
  synchronized void announce() {
    Log.begin();
    for (String problem : settings.problems()) {
      Log.warn(problem);
    }
    RivalJars.warnOfAny();
    if (isRefused()) {
      return;
    }
    reportShortfalls();
    StringBuilder line = new StringBuilder("ferroblas ").append(BuildInfo.version());
    line.append(": backend ");
    if (gpu != null) {
      StringJoiner facts = new StringJoiner("; ", " (", ") over ");
      gpu.facts().forEach((name, value) -> facts.add(name + ": " + value));
      line.append(gpu.name()).append(facts);
    }
    if (chosen == null) {
      line.append("openblas ").append(BuildInfo.openblasVersion());
      line.append(" (bundled in the jar, loaded by the first call that needs it), CPU kernel ");
      line.append(Natives.instructionSet());
    } else {
      line.append(chosen.name());
      line.append(chosen.version() == null ? "" : " " + chosen.version());
      line.append(" (").append(chosen.location()).append(")");
      if (chosen.isNative()) {
        String kernel = chosen.cpuKernel();
        line.append(", CPU kernel ").append(kernel == null ? "unknown" : kernel);
      }
    }
    if (chosen != null && !chosen.threadSafe()) {
      line.append(", threads 1: the library is not thread-safe, so calls take turns");
    } else {
      line.append(", threads ").append(nativeCode ? settings.threads() : 1);
    }
    if (nativeCode) {
      line.append("; large ").append(ownLargeCalls()).append(" by our own code");
    }
    Log.info(line.toString());
  }

  /** Chooses the CPU's backend first: the devices must beat it, and it mends their faults. */
  private GpuBackend openGpu(BackendRequest request) {
    try {
      catalog.builtin();
      chosen = bestNative();
      List<String> lacks = new ArrayList<>();
      GpuBackend opened =
          GpuBackend.openFirst(request.gpus(), chosen, settings, settings.gpu().threshold(), lacks);
      for (String lack : lacks) {
        shortfalls.add(request + " is impaired: " + lack + ". Remedy: mend that, or use auto");
      }
      return opened;
    } catch (UnavailableException e) {
      gpuFailure = e;
      note(request.toString(), e);
      return null;
    }
  }

  private void beginAuto() {
    try {
      catalog.builtin();
    } catch (UnavailableException e) {
      note("native code", e);
      chosen = catalog.java();
      return;
    }
    // Unpacking takes a fifth of a second, which a JVM that makes only small calls never pays.
    if (settings.strict() || !catalog.hasBundled()) {
      chosen = bestNative();
    }
  }

  /** Our own native library is loaded by now. */
  private Backend bestNative() {
    if (catalog.hasBundled()) {
      try {
        return catalog.bundled();
      } catch (UnavailableException e) {
        note("the bundled OpenBLAS", e);
      }
    }
    try {
      return catalog.installed("auto", null);
    } catch (UnavailableException e) {
      Log.debug(e.getMessage());
      return new BuiltinBackend();
    }
  }

  private void note(String wanted, UnavailableException failure) {
    // A named backend and then auto may both fail for one cause, which is reported once.
    if (lastFailure != null && lastFailure.getMessage().contains(failure.getMessage())) {
      return;
    }
    lastFailure = failure;
    String remedy = failure.remedy() == null ? "" : ". Remedy: " + failure.remedy();
    shortfalls.add(wanted + " cannot be used: " + failure.getMessage() + remedy);
  }

  private void reportShortfalls() {
    if (shortfallsReported < shortfalls.size()) {
      String news = String.join(". ", shortfalls.subList(shortfallsReported, shortfalls.size()));
      Log.warn(
          news
              + ". Using "
              + (chosen == null ? "openblas" : chosen.name())
              + (gpu == null ? " instead." : " for the rest."));
      shortfallsReported = shortfalls.size();
    }
  }
}
