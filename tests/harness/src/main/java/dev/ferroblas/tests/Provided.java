package dev.ferroblas.tests;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;

/** The files that the build hands to the tests. Asking for an absent one skips, saying why. */
public final class Provided {
  private Provided() {}

  public static Path jar() {
    return path("jar");
  }

  public static Path slimJar() {
    return path("slimJar");
  }

  /** Debian's reference LAPACK; {@code libblas.so.3} and libgfortran lie beside it. */
  public static Path referenceLapack() {
    return path("reference");
  }

  /** The home of JDK 8, 17 or 25. */
  public static Path jdk(int version) {
    return path("jdk" + version);
  }

  /**
   * The jars of {@code netlib2}, {@code netlib30}, {@code netlib32}, {@code fommil} or {@code f2j}.
   */
  public static List<Path> jars(String api) {
    return split(value(api));
  }

  /** The jar, netlib 3.2.0, netlib-java, F2J, the tests and their libraries. */
  public static List<Path> classpath() {
    return split(
        System.getProperty("ferroblas.test.classpath", System.getProperty("java.class.path")));
  }

  /** The file that the property {@code ferroblas.test.<name>} names. */
  public static Path path(String name) {
    return Paths.get(value(name));
  }

  private static String value(String name) {
    String property = "ferroblas.test." + name;
    String reason = System.getProperty(property + ".missing");
    assumeTrue(reason == null, () -> name + " is unavailable: " + reason);
    String value = System.getProperty(property);
    if (value == null) {
      throw new IllegalStateException(property + " is not set; the test task in Gradle sets it");
    }
    return value;
  }

  private static List<Path> split(String classpath) {
    List<Path> entries = new ArrayList<>();
    for (String entry : classpath.split(File.pathSeparator)) {
      entries.add(Paths.get(entry));
    }
    return entries;
  }
}
