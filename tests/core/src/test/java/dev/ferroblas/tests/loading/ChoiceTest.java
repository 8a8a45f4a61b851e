package dev.ferroblas.tests.loading;

import static dev.ferroblas.tests.loading.Children.slimWorkload;
import static dev.ferroblas.tests.loading.Children.workload;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.routines.Blas;
import dev.ferroblas.routines.Lapack;
import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Outcome;
import dev.ferroblas.tests.Provided;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which backend the settings lead to, and what the user is told. */
class ChoiceTest {
  @TempDir Path folder;

  @Test
  void autoUsesTheBundledOpenBlasAndSaysSoOnce() {
    Outcome.of(workload().env("OMP_NUM_THREADS", 3))
        .usedBackend("openblas")
        .printed("dgemm=LIBRARY", "dgesv=LIBRARY")
        .hasOneLine("[INFO]", "backend openblas 0.3.", "bundled", "CPU kernel", "threads 3")
        .didNotWarn();
  }

  @ParameterizedTest
  @CsvSource({
    "' OpenBLAS ', openblas, LIBRARY, LIBRARY",
    "builtin, builtin, LIBRARY, ''",
    "java, java, JAVA, JAVA",
    "off, off, JAVA, JAVA"
  })
  void aNamedBackendServes(String setting, String name, String blasTier, String lapackTier) {
    Outcome.of(workload().env("FERROBLAS_BACKEND", setting))
        .usedBackend(name)
        .printed("dgemm=" + blasTier)
        .hasOneLine("dgesv=" + lapackTier)
        .hasOneLine("[INFO]", "backend " + name)
        .didNotWarn();
  }

  @Test
  void aMisspeltBackendListsTheValidNames() {
    Outcome.of(workload("opneblas"))
        .warnedOnce("opneblas", "did you mean openblas", "auto, openblas, mkl, blis", "java", "off")
        .usedBackend("openblas");
  }

  @Test
  void aGpuBackendWithNoDeviceIsReportedAsUnavailable() {
    Outcome.of(workload("cuda").env("CUDA_VISIBLE_DEVICES", -1))
        .warnedOnce("ferroblas.backend=cuda cannot be used", "Remedy: ")
        .usedBackend("openblas");
  }

  @Test
  void aStringThatFortranCannotTakeRunsInJavaWithOneWarning() {
    Outcome.of(Children.child(AccentedNames.class))
        .warnedOnce("ilaenv", "not ASCII")
        .hasLines(2, "block size 1");
  }

  @Test
  void aMistypedPropertyGetsTheNearestName() {
    Outcome.of(workload("java").property("ferroblas.thread", 2))
        .warnedOnce("ferroblas.thread ", "ferroblas.threads?");
  }

  @Test
  void strictThrowsAtEveryUse() {
    Path missing = folder.resolve("libmissing.so");
    Outcome.of(
            ChildJvm.of(TwoTinyCalls.class)
                .backend(missing.toString())
                .property("ferroblas.strict", true))
        .hasLines(2, "IllegalStateException: ferroblas.backend=" + missing)
        .hasLines(2, "No such file")
        .neverMentioned("[INFO]");
  }

  @Test
  void autoNeverPrefersTheReferenceBlasToBuiltin() {
    Path references = Provided.referenceLapack().getParent();
    Outcome.of(slimWorkload().env("LD_LIBRARY_PATH", references).property("ferroblas.log", "debug"))
        .neverMentioned("backend=generic")
        .neverMentioned("(" + references)
        .didNotWarn();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "com.github.fommil.netlib.NativeSystemBLAS.natives",
        "dev.ludovic.netlib.blas.nativeLibPath"
      })
  void netlibsOwnPropertyNamesTheBackend(String property) throws Exception {
    Path library = FaultyLibrary.build(folder.resolve("libsite.so"));
    Outcome.of(workload().property(property, library))
        .usedBackend("generic")
        .printed("faulty daxpy");
  }

  @ParameterizedTest
  @CsvSource({"os.arch, vax, linux-vax", "os.name, Plan 9, plan_9-"})
  void anUnknownPlatformGetsJava(String property, String value, String platform) {
    // Set by the child itself: the JDK's own start-up depends on these properties.
    Outcome.of(ChildJvm.of(OnAnotherPlatform.class, property, value))
        .warnedOnce("no native code for " + platform, "Using java")
        .usedBackend("java");
  }

  @Test
  void deniedNativeAccessGetsJava() {
    Outcome.of(workload("openblas").jdk(25).options("--illegal-native-access=deny"))
        .warnedOnce("IllegalCallerException", "--enable-native-access=ALL-UNNAMED")
        .usedBackend("java");
  }

  @Test
  void theHostsSlf4jGetsTheLineWhenItIsBound() {
    List<Path> classpath = Children.withF2j(Provided.jar());
    classpath.addAll(Provided.jars("slf4j"));
    Outcome.of(workload("java").classpath(classpath))
        .hasOneLine("backend java", "[INFO] ferroblas")
        .neverMentioned("SLF4J");

    classpath.addAll(Provided.jars("slf4jSimple"));
    Outcome.of(workload("java").classpath(classpath))
        .hasOneLine("backend java", "[main] INFO dev.ferroblas - ferroblas");
  }

  @Test
  void withNoLoggingConfiguredItIsOnePlainLine() {
    String output = ChildJvm.of(TwoTinyCalls.class).backend("java").run();
    assertTrue(output.matches("INFO dev.ferroblas: ferroblas .*: backend java .*\\R"), output);
  }

  @Test
  void theLogLevelSilencesTheLineButNotWarnings() {
    Outcome.of(workload("java").property("ferroblas.log", "warn").env("FERROBLAS_THREADS", "many"))
        .neverMentioned("[INFO]")
        .warnedOnce("FERROBLAS_THREADS=many", "using auto");
  }

  /** Even calls that Java would serve must report an unmet strict setting. */
  static final class TwoTinyCalls {
    public static void main(String[] args) {
      for (int call = 0; call < 2; call++) {
        try {
          Blas.ddot(1, new double[1], 0, 1, new double[1], 0, 1);
        } catch (IllegalStateException e) {
          System.out.println(e);
        }
      }
    }
  }

  /** Sets one system property, then runs the workload. */
  static final class OnAnotherPlatform {
    public static void main(String[] args) {
      System.setProperty(args[0], args[1]);
      Workload.main(args);
    }
  }

  /** Asks twice for the block size of a routine that no LAPACK has. */
  static final class AccentedNames {
    public static void main(String[] args) {
      for (int call = 0; call < 2; call++) {
        System.out.println("block size " + Lapack.ilaenv(1, "éGETRF", " ", 9, 9, -1, -1));
      }
    }
  }
}
