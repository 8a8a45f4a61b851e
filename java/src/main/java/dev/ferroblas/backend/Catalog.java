package dev.ferroblas.backend;

import dev.ferroblas.config.BackendRequest;
import dev.ferroblas.config.Settings;
import dev.ferroblas.load.Platform;
import dev.ferroblas.load.UnavailableException;
import java.io.File;
import java.util.ArrayList;

/** Opens each kind of backend, or says why it cannot be had. Never falls back and never warns. */
public final class Catalog {
  private final Settings settings;
  private final Platform platform;
  private final BundledOpenBlas bundled;
  private Backend builtin;
  private UnavailableException noNativeCode;

  Catalog(Settings settings, Platform platform) {
    this.settings = settings;
    this.platform = platform;
    this.bundled = new BundledOpenBlas(platform, settings.tmpdir());
  }

  public Platform platform() {
    return platform;
  }

  /** Opens any backend but {@code auto}, which is a choice among these. */
  public Backend open(BackendRequest request) throws UnavailableException {
    if (request.isLibrary()) {
      return library(request.value());
    }
    if (request.isGpu()) {
      // Opens with a threshold, which skips measuring the devices: only the backend in use needs
      // rates.
      return GpuBackend.openFirst(
          request.gpus(), builtin(), settings, Integer.MAX_VALUE, new ArrayList<>());
    }
    switch (request.value()) {
      case "java":
        return java();
      case "off":
        return new Backend("off", null, null, "netlib chooses; direct calls run in Java");
      case "builtin":
        return builtin();
      case "openblas":
        return openblas();
      case "mkl":
        return installed("mkl", "install MKL and set MKLROOT, or give the path of libmkl_rt");
      case "blis":
        return installed("blis", "install BLIS, or give the path of libblis");
      case "accelerate":
        if (!platform.name().startsWith("macos")) {
          throw new UnavailableException("Accelerate is part of macOS", "choose another backend");
        }
        return installed("accelerate", "choose another backend");
      default:
        throw new UnavailableException(
            "no backend has that name (did you mean " + request.nearestName() + "?)",
            "use one of " + String.join(", ", BackendRequest.NAMES) + ", or a library's path");
    }
  }

  Backend java() {
    return new Backend("java", System.getProperty("java.version"), null, "no native code");
  }

  /** Loads our own native library, which every backend but {@code java} needs. */
  synchronized Backend builtin() throws UnavailableException {
    if (builtin == null && noNativeCode == null) {
      try {
        RustLibrary.load(settings, platform);
        builtin = new BuiltinBackend();
      } catch (UnavailableException e) {
        noNativeCode = e;
      }
    }
    if (noNativeCode != null) {
      throw noNativeCode;
    }
    return builtin;
  }

  boolean hasBundled() {
    return bundled.isInJar();
  }

  Backend bundled() throws UnavailableException {
    builtin();
    return bundled.open();
  }

  /** The vendor may be {@code auto}, for any tuned library. */
  Backend installed(String vendor, String remedy) throws UnavailableException {
    builtin();
    try {
      return LibraryBackend.find(vendor);
    } catch (UnavailableException e) {
      throw new UnavailableException("no usable library was found: " + e.getMessage(), remedy);
    }
  }

  private Backend openblas() throws UnavailableException {
    builtin();
    try {
      return bundled.open();
    } catch (UnavailableException first) {
      try {
        return installed("openblas", "use the full jar, install OpenBLAS, or give its path");
      } catch (UnavailableException second) {
        throw new UnavailableException(
            first.getMessage() + "; " + second.getMessage(),
            first.remedy() != null ? first.remedy() : second.remedy());
      }
    }
  }

  private Backend library(String name) throws UnavailableException {
    builtin();
    // A bare name is for the system's loader, unless it is here, as Spark's --files puts it.
    File file = new File(name);
    String path = file.exists() ? file.getAbsolutePath() : name;
    try {
      return LibraryBackend.open(path, false);
    } catch (UnavailableException e) {
      throw new UnavailableException(
          path.equals(name) ? e.getMessage() : path + ": " + e.getMessage(),
          "name a complete BLAS or LAPACK for " + platform.name() + " with 32-bit integers");
    }
  }
}
