package dev.ferroblas.tests.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.examples.jobs.Report;
import dev.ferroblas.examples.launch.Provided;
import dev.ferroblas.examples.launch.SparkHome;
import dev.ferroblas.examples.launch.SparkRun;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each way into Spark gives native code to the driver and both executors, for Breeze too. */
class RoutesTest {
  private static final String[] JVMS = {"driver", "0", "1"};

  /** Spark's layout starts with the date, unlike what goes straight to standard error. */
  private static final String BACKEND_LINE = "\\d.* INFO ferroblas: .*backend openblas.*";

  static String[] versions() {
    return System.getProperty("versions.routes").split(",");
  }

  @ParameterizedTest(name = "jar listed before netlib on Spark {0}")
  @MethodSource("versions")
  @Tag("sparks")
  void jarListedBeforeNetlib(String version) throws IOException {
    SparkRun run = Sparks.stock(version, "first").javaOption("-Dferroblas.stats=true");
    run.home().addInOrder(Provided.ferroblas(), true);
    Report report = run.onTwoExecutors().main(Probe.class.getName());
    for (String jvm : JVMS) {
      assertMatches("ferroblas-\\d+.jar .+", report.get(jvm + ".order"));
      assertNative(report, jvm);
    }
  }

  @ParameterizedTest(name = "jar listed after netlib on Spark {0}")
  @MethodSource("versions")
  void jarListedAfterNetlib(String version) throws IOException {
    Report report =
        Sparks.withJarCopied(version, "last").onTwoExecutors().main(Probe.class.getName());
    for (String jvm : JVMS) {
      assertMatches(".+ ferroblas-\\d+.jar", report.get(jvm + ".order"));
      assertNative(report, jvm);
    }
  }

  @ParameterizedTest(name = "plugin on Spark {0}")
  @MethodSource("versions")
  void plugin(String version) throws IOException {
    SparkRun run = Sparks.withPlugin(version, "plugin");
    Report report = run.options("--jars", Provided.ferroblas() + "").main(Probe.class.getName());
    for (String jvm : JVMS) {
      assertFalse(report.get(jvm + ".order").contains("ferroblas"), "on Spark's own classpath");
      assertNative(report, jvm);
    }
    assertMatches(".*: openblas on 0, 1", onlyLine(run, "backends by executor"));
    assertEquals(0, lines(run, "different backends").size());
  }

  @Test
  @Tag("sparks")
  void pluginWithApplicationsOwnNetlibAndMixedBackends() throws IOException {
    SparkRun run = Sparks.withPlugin(Sparks.NEWEST, "own-netlib");
    Report report =
        withUserClassPathFirst(run, SparkHome.NETLIB_JAR + "|arpack_combined_all.*")
            .main(Probe.class.getName(), Probe.OWN_NETLIB);
    for (String jvm : new String[] {"driver", "0"}) {
      assertNative(report, jvm);
      assertEquals("true", report.get(jvm + ".own.separate"));
      assertEquals(Probe.ORDER, Double.parseDouble(report.get(jvm + ".own.product")));
      assertEquals(1, report.calls(jvm + ".own", "dgemm", Sparks.NATIVE_TIERS));
    }
    assertRightAnswers(report, "1");
    assertEquals("java", report.get("1.backend"));
    assertMatches(".*WARN.*java on 1; openblas on 0\\..*", onlyLine(run, "different backends"));
    for (String jvm : new String[] {"driver", "0"}) {
      assertEquals(2, count(log(run, jvm), BACKEND_LINE), "a line from each copy on " + jvm);
    }
  }

  @ParameterizedTest(name = "userClassPathFirst on Spark {0}")
  @MethodSource("versions")
  @Tag("sparks")
  void warningsReachSparksLogUnderUserClassPathFirst(String version) throws IOException {
    for (String own : new String[] {"nothing", "slf4j-api|log4j-api|log4j-core|log4j-slf4j"}) {
      SparkRun run = Sparks.withPlugin(version, "user-first");
      withUserClassPathFirst(run, "(" + own + ").*")
          .conf("spark.ferroblas.backend", "./absent.so")
          .main(Probe.class.getName());
      for (String jvm : JVMS) {
        String warning = "\\d.* WARN ferroblas: .*absent\\.so.*";
        assertEquals(1, count(log(run, jvm), warning), jvm + " with its own " + own);
      }
    }
  }

  static Stream<String> versionsWithLog4j1() {
    return Arrays.stream(versions()).filter(version -> version.matches("3\\.[12]\\..*"));
  }

  /** Log4j 1.2 introspects only what has options. */
  @ParameterizedTest(name = "options for a layout alone on Spark {0}", allowZeroInvocations = true)
  @MethodSource("versionsWithLog4j1")
  @Tag("sparks")
  void jarRegistersWhenNoAppenderHasOptions(String version) throws IOException {
    SparkRun run = Sparks.withJarCopied(version, "layout").onTwoExecutors();
    Path settings = run.folder().resolve("log4j.properties");
    Files.write(
        settings,
        Arrays.asList(
            "log4j.rootLogger=WARN, out",
            "log4j.appender.out=org.apache.log4j.ConsoleAppender",
            "log4j.appender.out.layout=org.apache.log4j.PatternLayout",
            "log4j.appender.out.layout.ConversionPattern=%m%n"));
    Report report =
        run.javaOption("-Dlog4j.configuration=" + settings.toUri()).main(Probe.class.getName());
    for (String jvm : JVMS) {
      assertNative(report, jvm);
    }
  }

  /** The application brings ferroblas, and its own copies of those of Spark's jars that match. */
  private static SparkRun withUserClassPathFirst(SparkRun run, String ownJars) {
    List<Path> jars = run.home().jars(ownJars);
    jars.add(Provided.ferroblas());
    return run.options("--jars", jars.stream().map(Path::toString).collect(Collectors.joining(",")))
        .conf("spark.driver.userClassPathFirst", true)
        .conf("spark.executor.userClassPathFirst", true);
  }

  private static List<String> log(SparkRun run, String jvm) throws IOException {
    if (jvm.equals("driver")) {
      return run.log();
    }
    File application = run.folder().resolve("spark/work").toFile().listFiles()[0];
    List<String> lines = new ArrayList<>();
    // Spark 3.3's executors log to standard output.
    for (String stream : new String[] {"stdout", "stderr"}) {
      lines.addAll(Files.readAllLines(application.toPath().resolve(jvm).resolve(stream)));
    }
    return lines;
  }

  private static long count(List<String> lines, String pattern) {
    return lines.stream().filter(line -> line.matches(pattern)).count();
  }

  private static void assertNative(Report report, String jvm) {
    assertEquals("", report.get(jvm + ".librariesAtStart"), jvm + " loaded before any call");
    assertRightAnswers(report, jvm);
    assertTrue(report.calls(jvm, "dgemm", Sparks.NATIVE_TIERS) > 0, "Spark's call on " + jvm);
    assertTrue(report.calls(jvm, "dsyev", Sparks.NATIVE_TIERS) > 0, "Breeze's call on " + jvm);
    assertEquals("openblas", report.get(jvm + ".backend"));
  }

  static void assertRightAnswers(Report report, String jvm) {
    assertEquals(Probe.ORDER, Double.parseDouble(report.get(jvm + ".product")));
    double determinant = Probe.ORDER + 1;
    double logDensity = -(Probe.ORDER * Math.log(2 * Math.PI) + Math.log(determinant)) / 2;
    assertEquals(logDensity, Double.parseDouble(report.get(jvm + ".logDensity")), 1e-10);
  }

  private static void assertMatches(String pattern, String text) {
    assertTrue(text.matches(pattern), () -> "'" + text + "' does not match " + pattern);
  }

  private static String onlyLine(SparkRun run, String part) throws IOException {
    List<String> lines = lines(run, part);
    assertEquals(1, lines.size(), () -> "lines with '" + part + "' in " + run.folder());
    return lines.get(0);
  }

  private static List<String> lines(SparkRun run, String part) throws IOException {
    return run.log().stream().filter(line -> line.contains(part)).collect(Collectors.toList());
  }
}
