package dev.ferroblas.tests.release;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Outcome;
import dev.ferroblas.tests.Provided;
import dev.ferroblas.tests.spec.Spec;
import dev.ferroblas.tests.sweep.Supervisor;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The jars of a release compute on each platform, in the JVMs that OtherMachines stands up. */
class PlatformsTest {
  private static final String CPU = "QEMU_CPU";

  /** The environment's value is for the real CPU, so an emulated one gets its own. */
  private static final String CORE_TYPE = "OPENBLAS_CORETYPE";

  private static final String SHORT_SME = "max,sme256=on";
  private static final String LAPACK_THAT_MLLIB_USES = "ppsv|pptri|gesdd|gesv|getrf|potrf|syev";

  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource({
    "aarch64,    auto,    linux-aarch64,     openblas, neon",
    "aarch64,    builtin, linux-aarch64,     builtin,  neon",
    "musl,       auto,    linux-x86_64-musl, openblas, ",
    "musl,       builtin, linux-x86_64-musl, builtin,  ",
    "withoutAvx, auto,    linux-x86_64,      openblas, portable",
    "oldGlibc,   builtin, linux-x86_64,      builtin,  "
  })
  void dgemmIsRightAndNative(
      String host, String asked, String platform, String backend, String kernels) {
    Outcome outcome =
        Outcome.of(products(host).backend(asked))
            .printed("platform=" + platform, "dgemm=KERNEL")
            .printed(backend.equals("openblas") ? "dlange=LIBRARY" : "dlange=JAVA")
            .usedBackend(backend)
            .didNotWarn();
    if (kernels != null) {
      outcome.hasOneLine("[INFO] ferroblas", "CPU kernel " + kernels);
    }
  }

  @Test
  void aGlibcTooOldForOpenBlasGetsBuiltinAndOneWarning() {
    Outcome.of(products("oldGlibc"))
        .warnedOnce("GLIBC_2.27", "Remedy", "Using builtin instead")
        .printed("dgemm=KERNEL")
        .usedBackend("builtin");
  }

  @Test
  void openBlasIsRefusedWhereItIsToldToUseKernelsThatTheCpuCannotRun() {
    Outcome.of(products("withoutAvx").env(CORE_TYPE, "Haswell"))
        .warnedOnce("OPENBLAS_CORETYPE=Haswell", "Remedy", "Using builtin instead")
        .usedBackend("builtin");
  }

  /** OpenBLAS has other kernels for each kind of Arm CPU. */
  @ParameterizedTest(name = "{1}")
  @CsvSource(
      delimiter = '|',
      value = {"max,sme=off,sve256=on | armv8sve", "max,sme512=on | armv9sme"})
  void openBlasIsRightOnNewerArmCpus(String cpu, String core) {
    Outcome.of(products("aarch64").env(CPU, cpu).env(CORE_TYPE, core))
        .usedBackend("openblas")
        .didNotWarn();
  }

  @Test
  void openBlasIsRefusedWhereItsSmeKernelsAreWrong() {
    Outcome.of(products("aarch64").env(CPU, SHORT_SME).env(CORE_TYPE, "armv9sme"))
        .warnedOnce("wrong products", "OPENBLAS_CORETYPE=armv8", "Using builtin instead")
        .usedBackend("builtin");
    Outcome.of(products("aarch64").env(CPU, SHORT_SME).env(CORE_TYPE, "armv8"))
        .usedBackend("openblas")
        .didNotWarn();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({"aarch64", "musl"})
  void theSlimJarComputesNatively(String host) {
    List<Path> classpath = new ArrayList<>(Provided.classpath());
    assertTrue(Collections.replaceAll(classpath, Provided.jar(), Provided.slimJar()));
    ChildJvm slim = products(host).classpath(classpath);
    Outcome.of(slim.backend("builtin")).printed("dgemm=KERNEL").usedBackend("builtin");
  }

  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource({
    "musl,     openblas, blas|lapack",
    "oldGlibc, builtin,  blas|" + LAPACK_THAT_MLLIB_USES,
    "aarch64,  openblas, blas|" + LAPACK_THAT_MLLIB_USES
  })
  void routinesAgreeWithF2j(String host, String backend, String routines) {
    Supervisor sweep =
        Supervisor.run(
                "agreement",
                routines,
                child ->
                    on(host, child)
                        .backend(backend)
                        .property("ferroblas.strict", true)
                        .property("ferroblas.test.tier", "library")
                        .property("sweep.hang", 600))
            .assertPassed();
    assertTrue(sweep.having("library").contains(Spec.find("dgemm")));
    // A kernel serves only what the backend lacks, as `builtin` does the partial kernels.
    assertTrue(Collections.disjoint(sweep.having("kernel"), sweep.having("bound")));
  }

  private static ChildJvm products(String host) {
    return on(host, ChildJvm.of(Products.class));
  }

  private static ChildJvm on(String host, ChildJvm child) {
    if (host.equals("withoutAvx")) {
      child.env(CORE_TYPE, "Nehalem");
    }
    return child
        .env(CPU, "neoverse-n1") // Graviton 2 and Ampere Altra; the other hosts ignore it
        .javaHome(Provided.path(host))
        .property("ferroblas.stats", true)
        .limit(Duration.ofMinutes(20));
  }
}
