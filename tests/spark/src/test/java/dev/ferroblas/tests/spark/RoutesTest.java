package dev.ferroblas.tests.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.examples.jobs.Report;
import dev.ferroblas.examples.launch.Provided;
import dev.ferroblas.examples.launch.SparkHome;
import dev.ferroblas.examples.launch.SparkRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each way into Spark gives native code to the driver and both executors, for Breeze too. */
class RoutesTest {
  private static final String[] JVMS = {"driver", "0", "1"};

  static String[] versions() {
    return System.getProperty("versions.routes").split(",");
  }

  @ParameterizedTest(name = "jar listed before netlib on Spark {0}")
  @MethodSource("versions")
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
  void pluginWithApplicationsOwnNetlibAndMixedBackends() throws IOException {
    SparkRun run = Sparks.withPlugin(Sparks.NEWEST, "own-netlib");
    List<Path> jars = run.home().jars(SparkHome.NETLIB_JAR + "|arpack_combined_all.*");
    jars.add(Provided.ferroblas());
    Report report =
        run.options("--jars", jars.stream().map(Path::toString).collect(Collectors.joining(",")))
            .conf("spark.driver.userClassPathFirst", true)
            .conf("spark.executor.userClassPathFirst", true)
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
