package dev.ferroblas.tests.loading;

import static dev.ferroblas.tests.loading.Children.slimWorkload;
import static dev.ferroblas.tests.loading.Children.workload;

import dev.ferroblas.tests.Outcome;
import dev.ferroblas.tests.Provided;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Libraries that are absent, broken, partial or of another ABI. All runs give right answers. */
class LibraryFaultTest {
  private static final int ELF_MACHINE_OFFSET = 18;
  private static final byte ELF_MACHINE_S390X = 22;

  @TempDir Path folder;
  private Path library;

  @BeforeEach
  void nameTheLibrary() throws Exception {
    library = folder.toRealPath().resolve("libfaulty.so");
  }

  @Test
  void aMissingFile() {
    assertRefused("No such file");
  }

  @Test
  void aDirectory() throws Exception {
    Files.createDirectory(library);
    assertRefused("a directory");
  }

  @Test
  void aTextFile() throws Exception {
    Files.write(library, Collections.nCopies(20, "not a library"));
    assertRefused("invalid ELF header");
  }

  @Test
  void aLibraryForAnotherCpu() throws Exception {
    byte[] bytes = Files.readAllBytes(FaultyLibrary.build(library));
    bytes[ELF_MACHINE_OFFSET] = ELF_MACHINE_S390X;
    Files.write(library, bytes);
    assertRefused("another CPU: s390x");
  }

  @Test
  void aTruncatedLibrary() throws Exception {
    Files.write(library, Arrays.copyOf(Files.readAllBytes(FaultyLibrary.build(library)), 2000));
    assertRefused("truncated");
  }

  @ParameterizedTest
  @CsvSource({
    "-DINTEGER=long, 64-bit integers",
    "-DNONSENSE_ISAMAX, width of its integers cannot be told",
    "-DUNDEFINED_SYMBOL, undefined symbol: nowhere_defined",
    "-DNAME(routine)=other_##routine, not a BLAS",
    "-DMKL_DISPATCHER, MKL without its parts"
  })
  void aLibraryThatFailsAProbe(String option, String cause) throws Exception {
    FaultyLibrary.build(library, option);
    assertRefused(cause);
  }

  @Test
  void debiansOpenBlasWith64BitIntegers() {
    library = Provided.path("openblasSerial").resolve("libopenblas64.so.0");
    Outcome.of(workload(library).env("LD_LIBRARY_PATH", library.getParent()))
        .warnedOnce(library, "64-bit integers")
        .hasOneLine("[INFO]", "bundled");
  }

  @ParameterizedTest
  @ValueSource(strings = {"routine##_", "routine", "scipy_##routine##_", "routine##_64_"})
  void aPartialLibraryIsUsedForWhatItHas(String naming) throws Exception {
    FaultyLibrary.build(library, "-DNAME(routine)=" + naming);
    Outcome.of(workload(library))
        .usedBackend("generic")
        .printed("faulty daxpy", "faulty sdot", "dgemm=LIBRARY", "dgesv=LIBRARY")
        .warnedOnce(library, "no usable dgemm", "using the bundled OpenBLAS");
  }

  @Test
  void withoutTheBundledOpenBlasItsGapsFallToBuiltinAndThenJava() throws Exception {
    FaultyLibrary.build(library);
    Outcome.of(slimWorkload().backend(library.toString()).property("ferroblas.strict", true))
        .printed("faulty daxpy", "dgemm=LIBRARY", "dpttrf=JAVA")
        .hasOneLine("using builtin", "[WARNING]", "dgemm")
        .hasOneLine("using Java", "[WARNING]");
  }

  @Test
  void aLibraryBuiltByF2cIsNotAskedForFloats() throws Exception {
    FaultyLibrary.build(library, "-DREAL_RESULT=double");
    Outcome.of(workload(library)).printed("faulty daxpy").neverMentioned("faulty sdot");
  }

  @Test
  void theReferenceBlasAloneLeavesLapackToTheBundledOpenBlas() {
    Outcome.of(workload(Provided.referenceLapack().resolveSibling("libblas.so.3")))
        .usedBackend("generic")
        .printed("dgesv=LIBRARY")
        .warnedOnce("no usable dgesv", "using the bundled OpenBLAS");
  }

  private void assertRefused(String cause) {
    Outcome.of(workload(library))
        .warnedOnce(library, cause, "Using openblas")
        .usedBackend("openblas")
        .neverMentioned("faulty daxpy");
  }
}
