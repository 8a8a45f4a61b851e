package dev.ferroblas.doctor;

import dev.ferroblas.config.Settings;
import dev.ferroblas.mllib.patch.Catalogue;
import dev.ferroblas.mllib.patch.Replacement;
import dev.ferroblas.mllib.patch.SparkCode;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Which of MLlib's loops would be replaced in a Spark installation. Runs none of its code. */
final class SparkReport {
  private SparkReport() {}

  /** For each replacement, its state and the reason. */
  static Map<String, String> of(File home) throws IOException {
    List<URL> classpath = jars(home);
    Map<String, String> states = new LinkedHashMap<>();
    try (URLClassLoader spark = new URLClassLoader(classpath.toArray(new URL[0]), null)) {
      SparkCode code = new SparkCode(spark);
      for (Replacement replacement : Catalogue.ours().replacements) {
        states.put(replacement.name, state(replacement, code));
      }
    }
    return states;
  }

  /** Takes a Spark's home, or its folder of jars. Any ferroblas there is left out. */
  static List<URL> jars(File home) throws IOException {
    File folder = new File(home, "jars").isDirectory() ? new File(home, "jars") : home;
    File[] jars =
        folder.listFiles((parent, name) -> name.endsWith(".jar") && !name.startsWith("ferroblas"));
    if (jars == null || Arrays.stream(jars).noneMatch(jar -> jar.getName().startsWith("spark-"))) {
      throw new FileNotFoundException("there are no jars of Spark's in " + folder);
    }
    List<URL> classpath = new ArrayList<>();
    for (File jar : jars) {
      classpath.add(jar.toURI().toURL());
    }
    return classpath;
  }

  private static String state(Replacement replacement, SparkCode code) {
    if (!Settings.current().mllib().allows(replacement.name)) {
      return "inactive: the settings turn it off";
    }
    try {
      if (!code.has(replacement)) {
        return "inactive: the loop that it replaces is not in Spark " + code.release();
      }
      String build = code.testedOn(replacement);
      return build == null
          ? "inactive: our tests have not run the code " + code.fingerprint(replacement)
          : "active: the code is that of Spark " + build;
    } catch (IOException | IllegalArgumentException unreadable) {
      return "inactive: " + unreadable;
    }
  }
}
