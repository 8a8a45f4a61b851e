package dev.ferroblas.tests.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.bytecode.Fingerprint;
import dev.ferroblas.examples.launch.Provided;
import dev.ferroblas.mllib.patch.Catalogue;
import dev.ferroblas.mllib.patch.Replacement;
import dev.ferroblas.mllib.patch.SparkCode;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;

/**
 * Writes each replacement's file of fingerprints. One that is not there yet is added only after the
 * replacement's written cases and some draws have passed on a build with that code.
 */
public final class FingerprintFiles {
  private static final int DRAWS_EACH = 4;
  private static final String HEAD =
      "# Written by `make fingerprints`. Each fingerprint has the builds of Spark with that code,\n"
          + "# beginning with the one on which it was tested.";

  /** One form of the code that a replacement hooks and relies on. */
  private static final class Variant {
    final Replacement replacement;
    final Fingerprint fingerprint;
    final List<String> builds = new ArrayList<>();
    String testedOn;

    Variant(Replacement replacement, Fingerprint fingerprint) {
      this.replacement = replacement;
      this.fingerprint = fingerprint;
    }
  }

  private final Catalogue catalogue = Catalogue.ours();
  private final Path sources;
  private final List<String> builds = new ArrayList<>();
  private final Map<String, Variant> variants = new LinkedHashMap<>();

  private FingerprintFiles(Path sources) {
    this.sources = sources;
  }

  /**
   * Takes "plan" or "run", the list of builds with their jars, our sources, and the plan's file.
   */
  public static void main(String[] args) throws IOException {
    FingerprintFiles files = new FingerprintFiles(Paths.get(args[2]));
    for (String line : Files.readAllLines(Paths.get(args[1]))) {
      files.examine(line.split("\t")[0], line.split("\t")[1]);
    }
    Map<String, List<Variant>> plan = files.plan();
    if (args[0].equals("plan")) {
      System.out.println(files.variants.size() + " fingerprints; to run: " + plan.keySet());
      Files.write(Paths.get(args[3]), plan.keySet());
      return;
    }
    boolean allPassed = true;
    files.write();
    for (Map.Entry<String, List<Variant>> step : plan.entrySet()) {
      try {
        test(step.getKey(), step.getValue());
        step.getValue().forEach(variant -> variant.testedOn = step.getKey());
        files.write();
      } catch (AssertionError | RuntimeException failure) {
        System.out.println("Spark " + step.getKey() + " has failed: " + failure);
        allPassed = false;
      }
    }
    System.exit(allPassed ? 0 : 1);
  }

  private void examine(String build, String classPath) throws IOException {
    builds.add(build);
    List<URL> jars = new ArrayList<>();
    for (String jar : classPath.split(File.pathSeparator)) {
      jars.add(new File(jar).toURI().toURL());
    }
    try (URLClassLoader loader = new URLClassLoader(jars.toArray(new URL[0]), null)) {
      SparkCode code = new SparkCode(loader, build);
      for (Replacement replacement : catalogue.replacements) {
        if (code.has(replacement)) {
          Fingerprint fingerprint = code.fingerprint(replacement);
          String key = replacement + " " + fingerprint;
          if (variants.putIfAbsent(key, new Variant(replacement, fingerprint)) == null) {
            assertEquals(Collections.emptyList(), code.misfits(catalogue, replacement), build);
            variants.get(key).testedOn = recorded(replacement, fingerprint);
          }
          variants.get(key).builds.add(build);
        }
      }
    }
  }

  /** Few builds that between them have all the untested code, preferring the newest. */
  private Map<String, List<Variant>> plan() {
    List<Variant> left = new ArrayList<>(variants.values());
    left.removeIf(variant -> variant.testedOn != null);
    Map<String, List<Variant>> plan = new LinkedHashMap<>();
    for (int i = builds.size() - 1; i >= 0; i--) {
      String build = builds.get(i);
      List<Variant> here = new ArrayList<>(left);
      here.removeIf(variant -> !variant.builds.contains(build));
      if (!here.isEmpty()) {
        plan.put(build, here);
        left.removeAll(here);
      }
    }
    return plan;
  }

  private static void test(String build, List<Variant> variants) throws IOException {
    List<Replacement> replacements =
        variants.stream().map(variant -> variant.replacement).collect(Collectors.toList());
    System.out.println("Testing " + replacements + " on Spark " + build);
    Path folder = Files.createTempDirectory(Files.createDirectories(Provided.path("work")), build);
    Contest contest =
        new Contest(
            build,
            ReplacementsTest.casesOf(replacements),
            Draws.of(Draws.estimators(replacements), 0, DRAWS_EACH),
            folder,
            "-Dferroblas.test.untested=true");
    ReplacementsTest.assertAgree(contest.stock, contest.ours, true);
    assertEquals(Collections.emptyList(), contest.faults);
    for (Replacement replacement : replacements) {
      assertTrue(ReplacementsTest.hasRun(contest, replacement), replacement + " never ran");
    }
  }

  private String recorded(Replacement replacement, Fingerprint fingerprint) throws IOException {
    Properties tested = new Properties();
    if (Files.exists(fileOf(replacement))) {
      try (Reader text = Files.newBufferedReader(fileOf(replacement))) {
        tested.load(text);
      }
    }
    String listed = tested.getProperty(fingerprint.toString());
    return listed == null ? null : listed.split(" ")[0];
  }

  private void write() throws IOException {
    for (Replacement replacement : catalogue.replacements) {
      List<String> lines = new ArrayList<>(Collections.singleton(HEAD));
      List<Variant> earlier = new ArrayList<>();
      for (Variant variant : variants.values()) {
        if (variant.replacement == replacement && variant.testedOn != null) {
          List<String> listed = new ArrayList<>(variant.builds);
          listed.remove(variant.testedOn);
          listed.add(0, variant.testedOn);
          lines.add(
              "\n"
                  + changes(variant, earlier)
                  + variant.fingerprint
                  + " = "
                  + String.join(" ", listed));
          earlier.add(variant);
        }
      }
      Files.write(fileOf(replacement), lines);
    }
  }

  /** A comment on how it differs from the most similar of the earlier ones. */
  private static String changes(Variant variant, List<Variant> earlier) {
    String comment = "";
    int fewest = Integer.MAX_VALUE;
    for (Variant other : earlier) {
      List<String> methods = new ArrayList<>(variant.fingerprint.differences(other.fingerprint));
      if (methods.size() <= fewest) {
        fewest = methods.size();
        methods.replaceAll(method -> method.substring(method.lastIndexOf('/') + 1));
        comment = "# Unlike " + other.testedOn + " in " + String.join(", ", methods) + "\n";
      }
    }
    return comment;
  }

  private Path fileOf(Replacement replacement) {
    return sources.resolve(replacement.folder).resolve(Replacement.TESTED);
  }
}
