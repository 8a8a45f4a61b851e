package dev.ferroblas.tests.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.examples.jobs.Report;
import dev.ferroblas.examples.launch.Provided;
import dev.ferroblas.examples.launch.SparkRun;
import dev.ferroblas.mllib.patch.Catalogue;
import dev.ferroblas.mllib.patch.Replacement;
import dev.ferroblas.mllib.patch.SparkCode;
import dev.ferroblas.tests.spark.draws.Draw;
import dev.ferroblas.tests.spark.replacements.ReplacementProbe;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;

/** MLlib's replaced loops give stock Spark's models and errors, and only known code is replaced. */
class ReplacementsTest {
  private static final String PROBE = ReplacementProbe.class.getName();
  private static final String FEW = "kmeans/ties|gramian/mixed.*|als/explicit";
  private static final String ONE_OF_EACH =
      "(?!.*refused)("
          + FEW
          + "|.*/(retried.*|weights.*|poisson|.*sparse.*|LinearSVC|extreme.*|best"
          + " five|wide|implicit))";

  private static final String WITH_BUFFERS =
      FEW + "|kmeans/blobs|gramian/wide|gaussian-mixture/weights|recommend/twin items";

  private static final boolean IN_SUITE = Boolean.getBoolean("replacements.inSuite");

  /** Outside the suite, a few draws show that the generated tests still work. */
  private static final int FEW_DRAWS = 3;

  static String[] versions() {
    return System.getProperty("versions.replacements").split(",");
  }

  @TempDir Path folder;

  @ParameterizedTest(name = "on Spark {0}")
  @MethodSource("versions")
  void agreeWithStock(String version) throws IOException {
    List<Replacement> replacements = replacementsIn(version);
    String all = casesOf(replacements);
    List<Draw> draws = Draws.of(Draws.estimators(replacements), 0, 1);
    draws = IN_SUITE ? draws : draws.subList(0, FEW_DRAWS);
    Contest contest = new Contest(version, all, draws, folder);
    Report stock = contest.stock;
    assertEquals(Collections.emptyList(), warnings(contest.served));
    assertAgree(stock, contest.ours, true);
    assertEquals(Collections.emptyList(), contest.faults);
    replacements.forEach(each -> assertTrue(hasRun(contest, each), each + " never ran"));

    SparkRun starved =
        Sparks.withJarCopied(version, "full-heap").javaOption("-Dferroblas.test.fullHeap=true");
    Report little = probe(starved, "(?=" + all + ")(" + WITH_BUFFERS + ")");
    assertAgree(stock, little, false);
    assertTrue(wasReplaced(little, "gramian/mixed rows"), "small batches need no budget");
    for (String name : new String[] {"gramian/wide", "kmeans/blobs"}) {
      assertFalse(wasReplaced(little, name), name);
    }

    if (IN_SUITE) {
      SparkRun cluster = Sparks.withPlugin(version, "replaced-on-executors");
      cluster.options("--jars", Provided.ferroblas().toString());
      cluster.conf("spark.serializer", "org.apache.spark.serializer.KryoSerializer");
      assertAgree(stock, probe(cluster, "(?=" + all + ")(" + ONE_OF_EACH + ")"), true);
    }
  }

  @Test
  @Tag("sparks")
  void driverAndExecutorsNeedNotBothBeServed() throws IOException {
    Report stock = probe(Sparks.stock(Sparks.NEWEST, "neither-served"), ONE_OF_EACH);
    for (String side : new String[] {"driver", "executor"}) {
      SparkRun run = Sparks.stock(Sparks.NEWEST, side + "-served").onTwoExecutors();
      run.conf("spark." + side + ".extraClassPath", Provided.ferroblas())
          .javaOption("-Dferroblas.stats=true");
      Report ours = probe(run, ONE_OF_EACH);
      assertAgree(stock, ours, false);
      assertEquals(
          side.equals("driver"), wasReplaced(ours, "validation/extreme values, an empty row"));
      assertEquals(side.equals("executor"), wasReplaced(ours, "als/explicit"));
    }
  }

  @Test
  void anAlteredMethodAndAnExcludedEstimatorAreLeftAlone() throws IOException {
    SparkRun run = Sparks.withJarCopied(Sparks.NEWEST, "altered");
    Path link = run.home().jars("spark-mllib_.*").get(0);
    Path jar = Files.copy(link.toRealPath(), run.folder().resolve(link.getFileName()));
    alter(jar, "org/apache/spark/mllib/linalg/Vectors$.class", "sqdist");
    Files.delete(link);
    run.home().add(jar);

    Report report = probe(run.conf("spark.ferroblas.mllib.exclude", " ALS, nonesuch"), FEW);
    assertEquals("0", report.get("kmeans/ties.replaced"));
    assertEquals("0", report.get("als/explicit.replaced"));
    assertTrue(wasReplaced(report, "gramian/mixed rows"));
    List<String> warnings = warnings(run);
    assertEquals(2, warnings.size(), warnings::toString);
    assertTrue(
        warnings.toString().contains("slower loops (kmeans): our tests have not run their code"),
        warnings::toString);
    assertTrue(warnings.toString().contains("names nonesuch"), warnings::toString);

    List<String> states = doctor(run.folder().resolve("spark"));
    assertTrue(
        states.stream().anyMatch(line -> line.matches("kmeans +inactive: .* \\p{XDigit}+")),
        states::toString);
    assertTrue(
        states.stream()
            .anyMatch(line -> line.matches("gramian +active: .*" + Sparks.NEWEST + ".*")),
        states::toString);
  }

  @Test
  @Tag("sparks")
  void withoutNativeCodeOnlyTheLoopsInJavaAreReplaced() throws IOException {
    SparkRun run = Sparks.withJarCopied(Sparks.NEWEST, "no-kernels");
    Report report = probe(run.conf("spark.ferroblas.backend", "java"), FEW + "|blocking/LinearSVC");
    for (String name : report.get("cases").split(";")) {
      assertTrue(report.has(name + ".result"), name);
      assertEquals(name.startsWith("blocking"), wasReplaced(report, name), name);
    }
  }

  /** A pattern for their written cases. */
  static String casesOf(List<Replacement> replacements) {
    return replacements.stream()
        .map(each -> each.name)
        .collect(Collectors.joining("|", "(", ")/.*"));
  }

  /** In a draw that was compared, or in a written case. */
  static boolean hasRun(Contest contest, Replacement replacement) {
    return contest.exercised.contains(replacement.name)
        || Arrays.stream(contest.ours.get("cases").split(";"))
            .anyMatch(
                name -> name.startsWith(replacement + "/") && wasReplaced(contest.ours, name));
  }

  /** Older releases lack some of the loops. */
  private static List<Replacement> replacementsIn(String version) throws IOException {
    List<Replacement> present = new ArrayList<>();
    for (Replacement replacement : Catalogue.ours().replacements) {
      if (new SparkCode(null, version).has(replacement)) {
        present.add(replacement);
      }
    }
    return present;
  }

  private Report probe(SparkRun run, String cases) throws IOException {
    // Left to itself, KMeans would find most of these cases too small to repay a table.
    run.javaOption("-Dferroblas.test.rank=true");
    return run.main(PROBE, cases, folder.resolve("model").toString());
  }

  private static List<String> warnings(SparkRun run) throws IOException {
    return run.log().stream()
        .filter(line -> line.contains("WARN") && line.contains(" ferroblas"))
        .collect(Collectors.toList());
  }

  private static boolean wasReplaced(Report report, String name) {
    return Long.parseLong(report.get(name + ".replaced")) > 0;
  }

  static void assertAgree(Report stock, Report ours, boolean allServed) {
    assertAll(
        Arrays.stream(ours.get("cases").split(";"))
            .filter(name -> !name.isEmpty())
            .map(name -> () -> assertAgree(stock, ours, allServed, name)));
  }

  private static void assertAgree(Report stock, Report ours, boolean allServed, String name) {
    assertFalse(wasReplaced(stock, name), name);
    if (name.endsWith("refused")) {
      // netlib-java lets F2J run into the end of an array, where we check its length first.
      String failure = stock.get(name + ".failure").replace("ArrayIndexOut", "IndexOut");
      assertEquals(failure, ours.get(name + ".failure"), name);
      return;
    }
    if (allServed) {
      assertEquals(!name.endsWith("declined"), wasReplaced(ours, name), name);
    }
    if (name.contains("twin")) {
      assertTrue(
          ours.get(name + ".result").endsWith(" 0.0"), name + ": " + ours.get(name + ".result"));
      return;
    }
    double difference = ours.differenceFrom(stock, name);
    double tolerance = Double.parseDouble(stock.get(name + ".tolerance"));
    assertTrue(difference <= tolerance, name + " differs by " + difference);
  }

  private static void alter(Path jar, String type, String method) throws IOException {
    try (FileSystem entries = FileSystems.newFileSystem(jar, (ClassLoader) null)) {
      ClassNode node = new ClassNode();
      new ClassReader(Files.readAllBytes(entries.getPath(type))).accept(node, 0);
      node.methods.stream()
          .filter(each -> each.name.equals(method))
          .findFirst()
          .get()
          .instructions
          .insert(new InsnNode(Opcodes.NOP));
      ClassWriter writer = new ClassWriter(0);
      node.accept(writer);
      Files.write(entries.getPath(type), writer.toByteArray());
    }
  }

  private static List<String> doctor(Path home) throws IOException {
    Path java = Provided.path("jdk." + Sparks.NEWEST).resolve("bin/java");
    Process doctor =
        new ProcessBuilder(
                java.toString(),
                "-jar",
                Provided.ferroblas().toString(),
                "doctor",
                "--spark",
                home.toString())
            .start();
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(doctor.getInputStream(), UTF_8))) {
      return lines.lines().collect(Collectors.toList());
    }
  }
}
