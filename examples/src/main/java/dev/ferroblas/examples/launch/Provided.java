package dev.ferroblas.examples.launch;

import java.nio.file.Path;
import java.nio.file.Paths;

/** The files that the build hands over in {@code examples.*} properties. */
public final class Provided {
  private Provided() {}

  /** The jar under test. */
  public static Path ferroblas() {
    return path("ferroblas");
  }

  /** Why the build could not fetch something, or null if it could. */
  public static String whyMissing(String name) {
    return System.getProperty("examples." + name + ".missing");
  }

  /** A file or folder that must be there. */
  public static Path path(String name) {
    String path = System.getProperty("examples." + name);
    if (path == null) {
      String reason = whyMissing(name);
      throw new IllegalStateException(
          name + " is unavailable: " + (reason != null ? reason : "the build does not offer it"));
    }
    return Paths.get(path);
  }
}
