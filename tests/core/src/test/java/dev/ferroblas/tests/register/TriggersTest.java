package dev.ferroblas.tests.register;

import static dev.ferroblas.tests.register.Scenes.ALL_APIS;
import static dev.ferroblas.tests.register.Scenes.TOO_LATE;
import static dev.ferroblas.tests.register.Scenes.TYPES_IN_ALL_APIS;
import static dev.ferroblas.tests.register.Scenes.agent;
import static dev.ferroblas.tests.register.Scenes.assertAllOurs;
import static dev.ferroblas.tests.register.Scenes.assertNoneOurs;
import static dev.ferroblas.tests.register.Scenes.choices;
import static dev.ferroblas.tests.register.Scenes.jvm;
import static dev.ferroblas.tests.register.Scenes.typesIn;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Provided;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways to register outside Spark, with netlib and ferroblas on one class path. */
class TriggersTest {
  @ParameterizedTest
  @ValueSource(strings = {"netlib2", "netlib30", "netlib32"})
  void jarFirstShadows(String api) {
    assertAllOurs(9, jvm("ferroblas " + api + " f2j", "use").run());
  }

  @Test
  void installAfterShadowedUseIsNotLate() {
    assertAllOurs(18, jvm("ferroblas netlib32 netlib2 f2j", "use", "install", "use").run());
  }

  @ParameterizedTest
  @CsvSource({"netlib2,netlib2", "netlib30,netlib3", "netlib32,netlib3", "fommil,fommil"})
  void installServesOneApiAndLoadsNoOther(String api, String adapters) {
    String output =
        jvm(api + " f2j ferroblas", "install", "use", "install").options("-verbose:class").run();
    assertAllOurs(typesIn(api), output);
    for (String other : new String[] {"netlib2", "netlib3", "fommil"}) {
      assertEquals(other.equals(adapters), output.contains("dev.ferroblas." + other + "."), other);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 17, 25})
  void agentServesAllApisAtOnce(int jdk) {
    assertAllOurs(TYPES_IN_ALL_APIS, jvm(ALL_APIS, "use").jdk(jdk).options(agent()).run());
  }

  @ParameterizedTest
  @ValueSource(strings = {"f2j", ALL_APIS})
  void agentAloneStartsNeitherLoggingNorABackend(String classpath) {
    String output = jvm(classpath).options(agent(), "-verbose:class").run();
    assertTrue(output.contains("dev.ferroblas.register.Registration "));
    assertFalse(output.contains("java.util.logging.LogManager "));
    assertFalse(output.contains("dev.ferroblas.backend."));
  }

  @Test
  void netlibJavasPropertiesNameOurClasses() {
    ChildJvm jvm = jvm("fommil f2j ferroblas", "use");
    for (String library : new String[] {"BLAS", "LAPACK", "ARPACK"}) {
      jvm.property("com.github.fommil.netlib." + library, "dev.ferroblas.fommil.Ferro" + library);
    }
    assertAllOurs(3, jvm.run());
  }

  @Test
  void theUsersOwnChoiceForNetlibJavaStands() {
    String type = "com.github.fommil.netlib.BLAS";
    String f2j = "com.github.fommil.netlib.F2jBLAS";
    String output =
        jvm("fommil f2j ferroblas", "install", "use", "install").property(type, f2j).run();
    assertEquals(f2j, choices(output).get(type));
    assertEquals(
        "dev.ferroblas.fommil.FerroLAPACK", choices(output).get("com.github.fommil.netlib.LAPACK"));
    assertFalse(output.contains(TOO_LATE), output);
  }

  @ParameterizedTest
  @ValueSource(strings = {"netlib2", "netlib32", "fommil"})
  void lateInstallSaysSoOnceWithTheRemedy(String api) {
    String output = jvm(api + " f2j ferroblas", "use", "install", "install", "use").run();
    assertNoneOurs(output);
    assertEquals(2, output.split(TOO_LATE, -1).length, output);
    assertTrue(output.contains("-javaagent:ferroblas.jar"), output);
  }

  /** Each row has one stock JVM as its oracle. The setting is made after registration. */
  @ParameterizedTest
  @CsvSource({
    "8, netlib30 fommil, -Dunused",
    "17, netlib2, --add-modules=jdk.incubator.vector",
    "17, netlib32, -Dunused",
    "25, netlib32, --add-modules=jdk.incubator.vector"
  })
  void offGivesNetlibsOwnChoice(int jdk, String apis, String option) {
    Map<String, String> stock = choices(jvm(apis + " f2j", "use").jdk(jdk).options(option).run());
    ChildJvm off = jvm(apis + " f2j ferroblas", "install", "off", "use").jdk(jdk).options(option);
    assertEquals(stock, choices(off.run()));
  }

  /** netlib 3.2.0 obeys the property, and 3.0.3 does not know it. */
  @ParameterizedTest
  @CsvSource({"netlib32,true,JNIBLAS", "netlib32,false,Java11BLAS", "netlib30,false,JNIBLAS"})
  void offGivesNetlibsNativeCodeWhereAllowed(String api, boolean allowed, String expected) {
    ChildJvm[] stockAndOff = {
      jvm(api + " f2j", "use"), jvm("ferroblas " + api + " f2j", "use").backend("off")
    };
    for (ChildJvm jvm : stockAndOff) {
      jvm.jdk(17)
          .env("LD_LIBRARY_PATH", Provided.referenceLapack().getParent())
          .property("dev.ludovic.netlib.blas.allowNative", allowed);
    }
    Map<String, String> stock = choices(stockAndOff[0].run());
    assertEquals("dev.ludovic.netlib.blas." + expected, stock.get("dev.ludovic.netlib.blas.BLAS"));
    assertEquals(stock, choices(stockAndOff[1].run()));
  }
}
