package dev.ferroblas.load;

import dev.ferroblas.log.Log;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Copies a library from the jar into the first directory that works, loads it and unlinks it. */
public final class Unpacker {
  private static final int ATTEMPTS_WHEN_SWEPT = 5;

  /** Loads a file that exists only during this call. */
  public interface Loader {
    void load(File library) throws UnavailableException;
  }

  private final String preferred;
  private final List<String> directories;

  /** Tries {@code preferred}, unless it is null, and then the usual places. */
  public Unpacker(String preferred) {
    this(
        preferred,
        System.getProperty("java.io.tmpdir"),
        System.getenv("TMPDIR"),
        "/tmp",
        "/var/tmp",
        "/dev/shm",
        System.getProperty("user.dir"),
        System.getProperty("user.home"));
  }

  Unpacker(String preferred, String... others) {
    Set<String> distinct = new LinkedHashSet<>();
    distinct.add(preferred);
    Collections.addAll(distinct, others);
    distinct.remove(null);
    distinct.remove("");
    this.preferred = preferred;
    this.directories = new ArrayList<>(distinct);
  }

  /** The directories to try, in order. */
  public List<String> directories() {
    return new ArrayList<>(directories);
  }

  /** The library with this stem in the jar, or null if it has none for the platform. */
  public static URL resource(Platform platform, String stem) {
    return Unpacker.class.getResource(
        "/dev/ferroblas/native/" + platform.name() + "/" + platform.libraryFile(stem));
  }

  /**
   * Fails with every directory tried and its fault. A loader's failure that comes with a remedy is
   * one that no other directory would mend, and ends the search.
   */
  public void load(URL library, Loader loader) throws UnavailableException {
    String name = library.getPath().substring(library.getPath().lastIndexOf('/') + 1);
    List<String> failures = new ArrayList<>();
    for (String directory : directories) {
      String fault = tryDirectory(new File(directory), library, name, loader);
      if (fault == null) {
        if (preferred != null && !failures.isEmpty()) {
          String message = "ferroblas.tmpdir is unusable (" + failures.get(0) + ")";
          Log.warnOnce("tmpdir", message + "; using " + directory);
        }
        Log.debug("loaded " + name + " from " + directory + "; passed over " + failures);
        return;
      }
      failures.add(directory + ": " + fault);
    }
    throw new UnavailableException(
        name + " could not be loaded from any directory: " + String.join("; ", failures),
        "set ferroblas.tmpdir to a writable directory that is not mounted noexec");
  }

  /** Returns the fault, or null once the library is loaded. */
  private static String tryDirectory(File parent, URL library, String name, Loader loader)
      throws UnavailableException {
    if (!parent.isDirectory()) {
      return "no such directory";
    }
    for (int attempt = 1; ; attempt++) {
      PrivateDirectory directory = new PrivateDirectory(parent);
      try {
        directory.create();
      } catch (IOException | InvalidPathException e) {
        return "not writable (" + e + ")";
      }
      try {
        String fault = loadFrom(directory, library, name, loader);
        if (fault == null || !directory.wasSwept() || attempt == ATTEMPTS_WHEN_SWEPT) {
          return fault;
        }
      } finally {
        directory.close();
      }
    }
  }

  private static String loadFrom(
      PrivateDirectory directory, URL library, String name, Loader loader)
      throws UnavailableException {
    try {
      directory.claim();
      File file = directory.file(name);
      copy(library, file);
      loader.load(file);
      return null;
    } catch (IOException e) {
      return String.valueOf(e.getMessage());
    } catch (UnavailableException e) {
      if (e.remedy() != null) {
        throw e;
      }
      return String.valueOf(e.getMessage());
    }
  }

  /** With streams, not channels: Spark interrupts tasks, and an interrupt closes a channel. */
  private static void copy(URL library, File file) throws IOException {
    try (OutputStream out = new FileOutputStream(file)) {
      // Shows a noexec mount before megabytes have been written to it.
      if (file.setExecutable(true) && !file.canExecute()) {
        throw new IOException("mounted noexec");
      }
      URLConnection connection = library.openConnection();
      // A cached jar is shared, and closing a sibling class loader would close it under us.
      connection.setUseCaches(false);
      try (InputStream in = connection.getInputStream()) {
        byte[] buffer = new byte[1 << 16];
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
          out.write(buffer, 0, count);
        }
      }
    }
  }
}
