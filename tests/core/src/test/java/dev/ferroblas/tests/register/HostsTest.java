package dev.ferroblas.tests.register;

import static dev.ferroblas.tests.register.Scenes.agent;
import static dev.ferroblas.tests.register.Scenes.assertAllOurs;
import static dev.ferroblas.tests.register.Scenes.jars;
import static dev.ferroblas.tests.register.Scenes.jvm;
import static dev.ferroblas.tests.register.Scenes.path;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.register.Host.Layout;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Log4j registers ferroblas, and both it and Hadoop behave as they do without us. */
class HostsTest {
  private static final String ADAPTER = "dev.ferroblas.netlib3.FerroBLAS";

  /** The level is from the file that a property names, and the size from the environment. */
  private static final List<String> LOG4J_SETTINGS = Arrays.asList("TRACE", "777");

  @TempDir private static Path folder;

  @BeforeAll
  static void writeSettings() throws IOException, GeneralSecurityException {
    String configuration =
        "<Configuration><Loggers><Root level='trace'/></Loggers></Configuration>";
    Files.write(folder.resolve("log4j.xml"), configuration.getBytes(UTF_8));
    char[] hadoopsDefault = "none".toCharArray();
    KeyStore store = KeyStore.getInstance("jceks");
    store.load(null, null);
    store.setKeyEntry(
        "key", new SecretKeySpec("sesame".getBytes(UTF_8), "AES"), hadoopsDefault, null);
    try (OutputStream out = Files.newOutputStream(folder.resolve("store"))) {
      store.store(out, hadoopsDefault);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"log4j-2.17.2", "log4j-2.24.3"})
  void log4jRegistersUsAndLosesNothingToOurServiceFile(String log4j) {
    ChildJvm jvm = log4j(Layout.FIRST_SERVICE_FILE, "f2j", "netlib32 ferroblas " + log4j);
    assertEquals(Arrays.asList("TRACE", "777", ADAPTER), said(jvm));
  }

  @ParameterizedTest
  @CsvSource({
    "8, log4j-2.14.1, CHILD",
    "17, log4j-2.19.0, CHILD_OUT_OF_CONTEXT",
    "25, log4j-2.24.3, CHILD"
  })
  void log4jBelowTheAgent(int jdk, String log4j, Layout layout) {
    assertEquals(LOG4J_SETTINGS, said(log4j(layout, "f2j", log4j).jdk(jdk).options(agent())));
  }

  @Test
  void log4jBelowOurJar() {
    assertEquals(LOG4J_SETTINGS, said(log4j(Layout.CHILD, "ferroblas", "log4j-2.17.2")));
  }

  @Test
  void log4jAboveOurJarLetsItsLoaderGo() {
    String start = "initialise=org.apache.logging.log4j.util.PropertiesUtil";
    String[] steps = {"child=" + path("ferroblas"), start, "use", "stop"};
    assertAllOurs(9, jvm("log4j-2.17.2 netlib32 f2j", steps).backend("java").run());
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 25})
  void hadoopBelowOurJar(int jdk) {
    ChildJvm jvm = ChildJvm.of(Host.class, "CHILD", path("hadoop"), "", store());
    assertEquals(Arrays.asList("none", "sesame"), said(jvm.classpath(jars("ferroblas")).jdk(jdk)));
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 25})
  void log4j1BelowOurJarHasTheSameOptionsAndRegistersNothingOutsideSpark(int jdk) {
    ChildJvm jvm = ChildJvm.of(Log4j1Options.class, path("log4j1")).jdk(jdk);
    String stock = jvm.classpath(jars("f2j")).run();
    assertTrue(stock.contains("threshold") && stock.contains("conversionPattern"), stock);
    assertEquals(stock, jvm.classpath(jars("ferroblas")).run());

    String loaded = jvm.options("-verbose:class").run();
    assertTrue(loaded.contains("org.apache.log4j.LayoutBeanInfo "));
    assertFalse(loaded.contains("dev.ferroblas.register."));
  }

  private static ChildJvm log4j(Layout layout, String parent, String child) {
    return ChildJvm.of(Host.class, layout.name(), path(child))
        .classpath(jars(parent))
        .property("log4j2.configurationFile", folder.resolve("log4j.xml"))
        .env("LOG4J_MAX_REUSABLE_MSG_SIZE", 777);
  }

  private static String store() {
    return "localjceks://file" + folder.resolve("store");
  }

  private static List<String> said(ChildJvm jvm) {
    return Arrays.stream(jvm.run().split("\\R"))
        .filter(line -> line.startsWith(Host.PREFIX))
        .map(line -> line.substring(Host.PREFIX.length()))
        .collect(Collectors.toList());
  }
}
