package dev.ferroblas.tests.register;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Provided;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Builds class paths for {@link Choices} and reads what it prints. */
final class Scenes {
  static final String ALL_APIS = "netlib32 netlib2 fommil f2j";

  /** Nine types in each of netlib 2 and 3, and three in netlib-java. */
  static final int TYPES_IN_ALL_APIS = 21;

  static final String STOCK_INSTEAD = "netlib's own code serves instead of ferroblas";

  static final String TOO_LATE = "netlib was initialised before ferroblas";

  private Scenes() {}

  /** A JVM whose class path has these, in order: "ferroblas" or any of {@link Provided#jars}. */
  static ChildJvm jvm(String classpath, String... steps) {
    return ChildJvm.of(Choices.class, steps).classpath(jars(classpath));
  }

  static List<Path> jars(String names) {
    List<Path> jars = new ArrayList<>();
    for (String name : names.split(" ")) {
      if (name.equals("ferroblas")) {
        jars.add(Provided.jar());
      } else {
        jars.addAll(Provided.jars(name));
      }
    }
    return jars;
  }

  static String path(String names) {
    return jars(names).stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }

  static String agent() {
    return "-javaagent:" + Provided.jar();
  }

  /** For each netlib type, the class that served it last. */
  static Map<String, String> choices(String output) {
    Map<String, String> choices = new TreeMap<>();
    for (String line : output.split("\\R")) {
      if (line.startsWith(Choices.PREFIX)) {
        String[] words = line.split(" ");
        choices.put(words[1], words[2]);
      }
    }
    assertFalse(choices.isEmpty(), output);
    return choices;
  }

  /** Asserts that ferroblas serves this many types, which are all there are, without complaint. */
  static void assertAllOurs(int types, String output) {
    Map<String, String> choices = choices(output);
    assertEquals(types, choices.size(), output);
    assertTrue(choices.values().stream().allMatch(name -> name.contains(".Ferro")), output);
    assertFalse(output.contains(STOCK_INSTEAD), output);
    assertFalse(output.contains(TOO_LATE) || output.contains("cannot register"), output);
  }

  static void assertNoneOurs(String output) {
    assertTrue(choices(output).values().stream().noneMatch(name -> name.contains("Ferro")), output);
  }

  static void assertOnce(String text, String output) {
    assertEquals(2, output.split(text, -1).length, output);
  }

  static int typesIn(String api) {
    return api.equals("fommil") ? 3 : 9;
  }
}
