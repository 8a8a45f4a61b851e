package dev.ferroblas.backend;

import dev.ferroblas.layout.Codes;
import dev.ferroblas.load.BuildInfo;
import dev.ferroblas.load.Platform;
import dev.ferroblas.load.UnavailableException;
import dev.ferroblas.load.Unpacker;
import java.io.File;
import java.net.URL;

/** The jar's OpenBLAS, unpacked at most once and only when it is needed. */
final class BundledOpenBlas implements Unpacker.Loader {
  private final Platform platform;
  private final String tmpdir;
  private Backend backend;
  private UnavailableException failure;

  BundledOpenBlas(Platform platform, String tmpdir) {
    this.platform = platform;
    this.tmpdir = tmpdir;
  }

  boolean isInJar() {
    return BuildInfo.openblasVersion() != null && resource() != null;
  }

  /** Our own native library must be loaded. */
  synchronized Backend open() throws UnavailableException {
    if (backend == null && failure == null) {
      try {
        if (!isInJar()) {
          throw new UnavailableException("this jar has no OpenBLAS for " + platform.name());
        }
        new Unpacker(tmpdir).load(resource(), this);
      } catch (UnavailableException e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
    return backend;
  }

  @Override
  public void load(File library) throws UnavailableException {
    try {
      backend = LibraryBackend.open(library.getPath(), true);
    } catch (UnavailableException e) {
      String remedy = remedy(e.code());
      throw remedy == null
          ? e
          : new UnavailableException(library.getName() + ": " + e.getMessage(), remedy);
    }
  }

  /** Null where the fault may lie with the directory, so that another is worth trying. */
  private static String remedy(int code) {
    switch (code) {
      case Codes.REFUSED_OLD_GLIBC:
        return "use a host with glibc 2.27 or later, or install OpenBLAS on this one";
      case Codes.REFUSED_WRONG_PRODUCTS:
        return "set OPENBLAS_CORETYPE=armv8 in the environment";
      case Codes.REFUSED_WRONG_CORE_TYPE:
        return "take OPENBLAS_CORETYPE out of the environment";
      default:
        return null;
    }
  }

  private URL resource() {
    return Unpacker.resource(platform, "scipy_openblas");
  }
}
