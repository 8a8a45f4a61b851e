package dev.ferroblas.backend;

import dev.ferroblas.load.UnavailableException;
import java.io.File;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** A BLAS, perhaps with a LAPACK, that has passed the probes in {@code native/backends}. */
final class LibraryBackend extends Backend {
  static final String BUNDLED = "bundled in the jar";

  private final long library;
  private final String lapackVersion;

  private LibraryBackend(long library, String[] facts, boolean bundled) {
    super(facts[0], facts[1], facts[2], bundled ? BUNDLED : facts[3]);
    this.library = library;
    this.lapackVersion = facts[4];
  }

  static LibraryBackend open(String path, boolean bundled) throws UnavailableException {
    long library = Natives.open(path.getBytes(fileNameCharset()), bundled);
    return new LibraryBackend(library, Natives.describe(library), bundled);
  }

  static LibraryBackend find(String vendor) throws UnavailableException {
    long library = Natives.find(vendor);
    return new LibraryBackend(library, Natives.describe(library), false);
  }

  long address() {
    return library;
  }

  @Override
  public String lapackVersion() {
    return lapackVersion;
  }

  @Override
  public boolean threadSafe() {
    return Natives.threadSafe(library);
  }

  @Override
  public boolean isNative() {
    return true;
  }

  @Override
  long bind(String routine, int lapackSince) {
    return Natives.bind(library, routine, lapackSince);
  }

  /** On Unix a path is bytes, which must be the ones that the JVM wrote the file under. */
  static Charset fileNameCharset() {
    String name = System.getProperty("sun.jnu.encoding");
    boolean usable = File.separatorChar == '/' && name != null && Charset.isSupported(name);
    return usable ? Charset.forName(name) : StandardCharsets.UTF_8;
  }
}
