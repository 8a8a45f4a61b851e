package dev.ferroblas.register;

import dev.ferroblas.log.Log;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.security.CodeSource;
import java.util.zip.ZipFile;

/** Keeps ferroblas whole in an application's assembled jar, and notices where it is not. */
final class JarContents {
  /** The class files that a call may come to need, one a line. */
  private static final String LIST = "dev/ferroblas/register/parts.txt";

  private static final String MISSING = firstMissing();

  private JarContents() {}

  /**
   * Never called. A minimiser keeps only the classes that other classes name, and we load many by
   * reflection. The generated {@code EveryClass} names them all.
   */
  static Class<?> keepFromMinimisers() {
    return EveryClass.class;
  }

  /** False, with a warning, if a class is missing: a later call would fail for want of it. */
  static boolean confirmPresent() {
    if (MISSING != null) {
      warnOfMissing(MISSING);
    }
    return MISSING == null;
  }

  static void warnOfMissing(Object part) {
    Log.warnOnce(
        "part missing",
        "netlib's own code serves instead of ferroblas, as a part of it is missing: "
            + part
            + ". Keep everything under dev/ferroblas in the application's jar.");
  }

  /** Looks in the jar itself: asking a long class path for each name would be slow. */
  private static String firstMissing() {
    try {
      CodeSource source = JarContents.class.getProtectionDomain().getCodeSource();
      if (source == null || source.getLocation() == null) {
        return null;
      }
      try (ZipFile jar = new ZipFile(new File(source.getLocation().toURI()))) {
        if (jar.getEntry(LIST) == null) {
          return null;
        }
        for (String part : new String(ClassFiles.read(LIST), StandardCharsets.UTF_8).split("\n")) {
          if (jar.getEntry(part) == null && Loaders.ours().getResource(part) == null) {
            return part;
          }
        }
        return null;
      }
    } catch (IOException | URISyntaxException | IllegalArgumentException | SecurityException e) {
      // A folder or a nested jar: nothing shows that a part is missing.
      return null;
    }
  }
}
