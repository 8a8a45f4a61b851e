package dev.ferroblas.load;

import dev.ferroblas.log.Log;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Collections;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;

/** Notices another version of ferroblas, or the slim jar beside the full one, on the class path. */
public final class RivalJars {
  private RivalJars() {}

  /** A second copy of the same jar is harmless, and gets no word. */
  public static void warnOfAny() {
    URL ours = RivalJars.class.getResource("/" + BuildInfo.RESOURCE);
    if (ours == null) {
      return;
    }
    try {
      String ourBuild = build(ours);
      Set<String> rivals = new TreeSet<>();
      ClassLoader[] loaders = {
        RivalJars.class.getClassLoader(), Thread.currentThread().getContextClassLoader()
      };
      for (ClassLoader loader : loaders) {
        if (loader != null) {
          for (URL other : Collections.list(loader.getResources(BuildInfo.RESOURCE))) {
            if (!build(other).equals(ourBuild)) {
              rivals.add(describe(other));
            }
          }
        }
      }
      if (!rivals.isEmpty()) {
        Log.warn(
            "the class path has different ferroblas jars: "
                + describe(ours)
                + " is in use, and not "
                + String.join(" or ", rivals)
                + ". Remove all but one.");
      }
    } catch (IOException unreadable) {
      Log.debug("cannot look for other ferroblas jars: " + unreadable);
    }
  }

  private static String describe(URL resource) throws IOException {
    String jar =
        resource.toString().replaceFirst("^(jar:)?(file:)?(.*?)!?/dev/ferroblas/[^/]+$", "$3");
    return jar + " (" + build(resource) + ")";
  }

  private static String build(URL resource) throws IOException {
    Properties entries = new Properties();
    try (InputStream stream = resource.openStream()) {
      entries.load(stream);
    }
    return entries.getProperty("version")
        + (entries.containsKey("openblas.version") ? "" : ", slim");
  }
}
