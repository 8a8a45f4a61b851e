package dev.ferroblas.config;

import dev.ferroblas.environment.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;

/** The names of the settings, and the search for misspelt ones. */
final class SettingNames {
  private static final List<String> KEYS =
      Arrays.asList(
          "backend",
          "enabled",
          "strict",
          "threads",
          "scratch",
          "tmpdir",
          "log",
          "stats",
          "jni",
          "mllib",
          "mllib.exclude",
          "gpu.threshold",
          "gpu.devices",
          "gpu.memory",
          "gpu.assigned");

  /** The build reads these, and may start JVMs that have us in. */
  private static final String BUILD_VARIABLES = "FERROBLAS_(TOOLS|PREBUILT|JAR|TEST_.*)";

  private SettingNames() {}

  /** A message for each unknown property or variable, with the nearest known name. */
  static List<String> unknownIn(Source source) {
    List<String> problems = new ArrayList<>();
    for (String name : new TreeSet<>(source.propertyNames())) {
      if (name.startsWith(Source.PREFIX) && !name.startsWith("ferroblas.test.")) {
        String key = name.substring(Source.PREFIX.length());
        if (!KEYS.contains(key)) {
          String nearest = Source.PREFIX + Spelling.nearest(key, KEYS);
          problems.add("the property " + name + " is unknown; did you mean " + nearest + "?");
        }
      }
    }
    List<String> variables = new ArrayList<>(KEYS);
    variables.replaceAll(Source::variableFor);
    for (String name : new TreeSet<>(source.variableNames())) {
      String upper = name.toUpperCase(Locale.ROOT);
      if (upper.matches("FERROBLAS[_.].*")
          && !variables.contains(name)
          && !name.matches(BUILD_VARIABLES)) {
        String key = upper.substring(Source.PREFIX.length()).replace('_', '.');
        String nearest = Source.variableFor(Spelling.nearest(key, KEYS));
        problems.add("the variable " + name + " is unknown; did you mean " + nearest + "?");
      }
    }
    return problems;
  }
}
