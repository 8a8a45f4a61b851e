package dev.ferroblas.tests.sweep;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Provided;
import dev.ferroblas.tests.spec.Routine;
import dev.ferroblas.tests.spec.Spec;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Agreement with F2J on every other backend, tier and JDK than those of {@link CoverageTest}. */
class AgreementTest {
  private static final String ALL = "blas|lapack";
  private static final String TIER = "ferroblas.test.tier";

  @Tag("sweeps")
  @Execution(CONCURRENT)
  @Test
  void onTheReferenceLibrary() {
    assertMostlyNative(sweep(ALL, child -> Supervisor.guarded(child, "agreement", "reference")));
  }

  @Tag("sweeps")
  @Execution(CONCURRENT)
  @Test
  void onTheBundledLibraryWithALargeCallOfEachRoutine() {
    assertMostlyNative(
        sweep(
            ALL,
            child ->
                Supervisor.guarded(child, "agreement", "openblas").property("sweep.large", 1)));
  }

  @Tag("vendors")
  @Execution(CONCURRENT)
  @ParameterizedTest
  @ValueSource(strings = {"mkl", "blis"})
  void onAVendorsLibrary(String vendor) {
    String path = Provided.path(vendor).toString();
    assertMostlyNative(
        sweep(
            ALL, child -> Supervisor.guarded(child, "agreement", path).property("sweep.large", 1)));
  }

  @Execution(CONCURRENT)
  @Test
  void onBuiltin() {
    Supervisor sweep =
        sweep(
            kernelRoutines() + "|blas", child -> Supervisor.guarded(child, "agreement", "builtin"));
    assertTrue(sweep.having("library").contains(Spec.find("dgemm")));
  }

  @Execution(CONCURRENT)
  @Test
  void onJava() {
    Supervisor sweep = sweep(ALL, child -> child.backend("java"));
    assertEquals(0, sweep.total("library") + sweep.total("kernel"));
  }

  @Execution(CONCURRENT)
  @Test
  void onJavaWithTheVectorApi() {
    sweep(
        "blas",
        child -> child.jdk(17).backend("java").options("--add-modules=jdk.incubator.vector"));
  }

  @Execution(CONCURRENT)
  @Test
  void onOurKernelsWithGuardPages() {
    sweepKernels(child -> child.property("ferroblas.test.guard", true).property("sweep.large", 1));
  }

  @Tag("sweeps")
  @Execution(CONCURRENT)
  @Test
  void onOurKernelsWithPinnedArrays() {
    sweepKernels(child -> child.property("sweep.large", 2));
  }

  @Execution(CONCURRENT)
  @Test
  void onOurKernelsByCriticalDowncalls() {
    Supervisor sweep =
        sweepKernels(
            child ->
                child
                    .jdk(25)
                    .options("--enable-native-access=ALL-UNNAMED")
                    .property("ferroblas.test.critical", true)
                    .property("ferroblas.log", "debug"));
    String log = String.join("\n", sweep.remarks);
    for (Routine routine : sweep.having("kernel")) {
      assertTrue(
          log.contains("ferroblas_" + routine.name + " by critical downcalls"), routine.name);
    }
    assertFalse(log.contains("WARN"), log);
  }

  @Tag("sweeps")
  @Execution(CONCURRENT)
  @Test
  void whenEveryCallIsTreatedAsLong() {
    assertMostlyNative(
        sweep(ALL, child -> child.property(TIER, "library").property("ferroblas.test.long", true)));
  }

  /** The test above plays a library that the user has named, which keeps most of these calls. */
  @Execution(CONCURRENT)
  @Test
  void onOurDriversWhenEveryCallIsTreatedAsLong() {
    List<Routine> routines =
        Spec.routines().stream().filter(routine -> routine.hasDriver).collect(Collectors.toList());
    String pattern = routines.stream().map(routine -> routine.id).collect(Collectors.joining("|"));
    Supervisor sweep = sweep(pattern, child -> child.property("ferroblas.test.long", true));
    assertEquals(routines.size(), sweep.having("kernel").size());
  }

  @Execution(CONCURRENT)
  @Test
  void onTheLibraryWithPinnedArrays() {
    assertFalse(
        sweep("blas", child -> child.property(TIER, "library")).having("library").isEmpty());
  }

  @Execution(CONCURRENT)
  @Test
  void withDefaultRoutingOnJava8() {
    withDefaultRouting(8);
  }

  @Tag("sweeps")
  @Execution(CONCURRENT)
  @Test
  void withDefaultRoutingOnJava25() {
    withDefaultRouting(25);
  }

  private static void withDefaultRouting(int jdk) {
    Supervisor sweep = sweep(ALL, child -> child.jdk(jdk));
    for (String tier : new String[] {"java", "kernel", "library"}) {
      assertTrue(sweep.total(tier) > 0, "no call went to the tier " + tier);
    }
  }

  /** The JVM then hands out copies for pinned arrays, so ferroblas pins only when told to. */
  @Tag("sweeps")
  @Execution(CONCURRENT)
  @ParameterizedTest(name = "pinning: {0}")
  @ValueSource(booleans = {true, false})
  void underTheJvmsJniChecks(boolean pin) {
    assertMostlyNative(sweepUnderJniChecks(ALL, pin));
  }

  /** These routines have every kind of argument: callbacks, logicals, strings and workspace. */
  @Execution(CONCURRENT)
  @ParameterizedTest(name = "pinning: {0}")
  @ValueSource(booleans = {true, false})
  void eachKindOfArgumentUnderTheJvmsJniChecks(boolean pin) {
    Supervisor sweep = sweepUnderJniChecks("blas|gees|gesvd|gbsvx|trsen|syevr|ilaenv", pin);
    assertTrue(sweep.having("library").contains(Spec.find("dgees")));
  }

  private static Supervisor sweepUnderJniChecks(String routines, boolean pin) {
    Supervisor sweep =
        sweep(
            routines,
            child ->
                child
                    // Without the second, Java 24 and later warn of any native library.
                    .options("-Xcheck:jni", "--enable-native-access=ALL-UNNAMED")
                    .property(TIER, "library")
                    .property("ferroblas.test.pin", pin));
    List<String> warnings =
        sweep.remarks.stream()
            .filter(line -> line.matches("(?i).*(warning|fatal).*"))
            .collect(Collectors.toList());
    assertEquals(Collections.emptyList(), warnings);
    return sweep;
  }

  /** A pattern for those that have a kernel. On `builtin` the others run as on `java`. */
  private static String kernelRoutines() {
    return Spec.routines().stream()
        .filter(r -> r.hasKernel)
        .map(r -> r.id)
        .collect(Collectors.joining("|"));
  }

  private static Supervisor sweepKernels(UnaryOperator<ChildJvm> setup) {
    List<Routine> kernels =
        Spec.routines().stream().filter(r -> r.hasKernel).collect(Collectors.toList());
    Supervisor sweep =
        sweep(kernelRoutines(), child -> setup.apply(child.property(TIER, "kernel")));
    assertEquals(new HashSet<>(kernels), sweep.having("kernel"));
    return sweep;
  }

  private static Supervisor sweep(String routines, UnaryOperator<ChildJvm> setup) {
    UnaryOperator<ChildJvm> strict =
        child ->
            setup.apply(child.property("ferroblas.stats", true).property("ferroblas.strict", true));
    return Supervisor.run("agreement", routines, strict).assertPassed();
  }

  private static void assertMostlyNative(Supervisor sweep) {
    int count = sweep.having("library").size();
    assertTrue(count >= 690, "only " + count + " routines reached the library");
  }
}
