package dev.ferroblas.tests.register;

import static dev.ferroblas.tests.register.Scenes.ALL_APIS;
import static dev.ferroblas.tests.register.Scenes.STOCK_INSTEAD;
import static dev.ferroblas.tests.register.Scenes.TYPES_IN_ALL_APIS;
import static dev.ferroblas.tests.register.Scenes.agent;
import static dev.ferroblas.tests.register.Scenes.assertAllOurs;
import static dev.ferroblas.tests.register.Scenes.assertNoneOurs;
import static dev.ferroblas.tests.register.Scenes.assertOnce;
import static dev.ferroblas.tests.register.Scenes.choices;
import static dev.ferroblas.tests.register.Scenes.jars;
import static dev.ferroblas.tests.register.Scenes.jvm;
import static dev.ferroblas.tests.register.Scenes.path;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Provided;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Registration where netlib and ferroblas do not share a class loader, a module or a signer. */
class ClassLoadersTest {
  /** As under Spark's {@code --jars}. */
  @ParameterizedTest
  @ValueSource(ints = {8, 25})
  void ferroblasInAChildLoader(int jdk) {
    String output = jvm(ALL_APIS, "child=" + path("ferroblas"), "install", "use").jdk(jdk).run();
    assertAllOurs(TYPES_IN_ALL_APIS, output);
    assertEquals(
        "com.github.fommil.netlib.FerroblasBLAS",
        choices(output).get("com.github.fommil.netlib.BLAS"));
  }

  @Test
  void offFromAChildLoader() {
    assertNoneOurs(jvm(ALL_APIS, "child=" + path("ferroblas"), "install", "off", "use").run());
  }

  @Test
  void netlibInAChildLoader() {
    String output = jvm("ferroblas", "child=" + path(ALL_APIS), "install", "use").run();
    assertAllOurs(TYPES_IN_ALL_APIS, output);
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 25})
  void agentFollowsNetlibIntoAChildLoader(int jdk) {
    String child = "child=" + path("netlib32 netlib2 f2j");
    assertAllOurs(18, jvm("ferroblas", child, "use").jdk(jdk).options(agent()).run());
  }

  /** Nothing registers, so netlib finds the builders in our jar through its parent. */
  @ParameterizedTest
  @CsvSource({"8, netlib30 netlib2", "25, netlib32 netlib2"})
  void netlibInAChildLoaderThatNobodyRegisteredWith(int jdk, String apis) {
    String child = "child=" + path(apis + " f2j");
    assertAllOurs(18, jvm("ferroblas", child, "use", "collect", "install", "use").jdk(jdk).run());
  }

  @Test
  void offInSuchAChildLoader() {
    Map<String, String> stock = choices(jvm("netlib32 f2j", "use").run());
    String child = "child=" + path("netlib32 f2j");
    assertEquals(stock, choices(jvm("ferroblas", child, "off", "use").run()));
  }

  @Test
  void redeployingNetlibBelowFerroblas() {
    String child = "child=" + path("netlib32 netlib2 f2j");
    assertAllOurs(18, jvm("ferroblas", child, "use", "stop", child, "use").backend("java").run());
  }

  /** Java links the builders in our jar to one child's netlib, so the others need their own. */
  @ParameterizedTest
  @CsvSource({"8, agent", "25, agent", "8, install", "25, install"})
  void threeChildLoadersWithNetlibAtOnce(int jdk, String route) {
    String child = "child=" + path("netlib32 netlib2 f2j");
    String register = route.equals("agent") ? "collect" : "install";
    String[] steps = {
      child, "use", "close", child, register, "use", "close", child, register, "use"
    };
    ChildJvm jvm = jvm("ferroblas", steps).jdk(jdk).backend("java");
    String output = (route.equals("agent") ? jvm.options(agent()) : jvm).run();
    assertAllOurs(18, output);
    assertFalse(output.contains(Choices.REFUSED), output);
  }

  @Test
  void redeployingFerroblasBelowNetlib() {
    String child = "child=" + path("ferroblas");
    String[] steps = {child, "install", "use", "stop", child, "install", "collect", "use"};
    assertAllOurs(TYPES_IN_ALL_APIS, jvm(ALL_APIS, steps).backend("java").run());
  }

  /** The first copy is closed before it has loaded an adapter, and never could. */
  @Test
  void aNewFerroblasTakesOverFromOneThatIsNotCollectedYet() {
    String child = "child=" + path("ferroblas");
    String[] steps = {child, "install", "close", child, "install", "use"};
    assertAllOurs(TYPES_IN_ALL_APIS, jvm(ALL_APIS, steps).backend("java").run());
  }

  @ParameterizedTest
  @ValueSource(strings = {"netlib32 fommil f2j", "netlib2 f2j"})
  void netlibOutlivesFerroblas(String apis) {
    String[] steps = {"child=" + path("ferroblas"), "install", "use", "stop", "use"};
    String output = jvm(apis, steps).backend("java").run();
    Map<String, String> stock = choices(jvm(apis, "use").run());
    // netlib-java keeps the class that it chose, which now forwards to netlib-java's own.
    stock.replaceAll((type, name) -> name.replaceFirst("(fommil.netlib.)F2j", "$1Ferroblas"));
    assertEquals(stock, choices(output));
    assertOnce(STOCK_INSTEAD, output);
  }

  @Test
  void netlibOnTheModulePath() {
    String output =
        jvm("f2j ferroblas", "install", "use")
            .jdk(17)
            .options("--module-path", path("netlib32"), "--add-modules", "ALL-MODULE-PATH")
            .run();
    assertAllOurs(9, output);
  }

  @Test
  void signedNetlib(@TempDir Path folder) throws IOException, InterruptedException {
    List<Path> classpath = jars("netlib32 f2j ferroblas");
    classpath.set(0, Files.copy(classpath.get(0), folder.resolve("signed.jar")));
    jdkTool(folder, "keytool", "-genkeypair", "-keyalg", "EC", "-dname", "CN=test", "-alias", "k");
    jdkTool(folder, "jarsigner", "signed.jar", "k");
    assertAllOurs(9, ChildJvm.of(Choices.class, "install", "use").classpath(classpath).run());
  }

  private static void jdkTool(Path folder, String tool, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Provided.jdk(17).resolve("bin").resolve(tool).toString());
    command.addAll(Arrays.asList(arguments));
    command.addAll(Arrays.asList("-keystore", "keys", "-storepass", "throwaway"));
    assertEquals(0, new ProcessBuilder(command).directory(folder.toFile()).start().waitFor(), tool);
  }
}
