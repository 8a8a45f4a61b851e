package dev.ferroblas.tests.sweep;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.tests.calls.Recipes;
import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Routine;
import dev.ferroblas.tests.spec.Spec;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Every routine on the bundled OpenBLAS, on guarded arrays, and which kinds of test each gets. */
class CoverageTest {
  private static Supervisor agreement;
  private static Supervisor refusal;

  @BeforeAll
  static void sweep() {
    agreement =
        Supervisor.run(
            "agreement",
            ".*",
            child ->
                Supervisor.guarded(child, "agreement", "openblas")
                    .property("ferroblas.strict", true));
    refusal =
        Supervisor.run("refusal", ".*", child -> Supervisor.guarded(child, "refusal", "openblas"));

    System.out.println(String.format("%-44s %5s %6s %6s", "Routines", "BLAS", "LAPACK", "ARPACK"));
    report("in the spec", Spec.routines());
    report("run natively on guarded arrays", agreement.having("library"));
    report("compared with F2J", agreement.having("compared"));
    report("checked by residual", agreement.having("residual"));
    report("asked for their workspace", agreement.having("queries"));
    report("refusing an array one element short", refusal.having("short"));
    report("refusing an illegal scalar", refusal.having("scalar"));
    report("refusing illegal contents, such as pivots", refusal.having("contents"));
    long refused =
        refusal.total("short")
            + refusal.total("null")
            + refusal.total("scalar")
            + refusal.total("contents");
    System.out.println(agreement.total("calls") + " legal calls, " + refused + " refused");
  }

  @Test
  void legalCallsAgreeWithF2jAndTouchOnlyTheirOutputs() {
    agreement.assertPassed();
  }

  @Test
  void illegalCallsAreRefusedByName() {
    refusal.assertPassed();
  }

  @Test
  void whatTheLibraryHasRunsNatively() {
    assertNone(
        agreement.having("bound"), routine -> !agreement.having("library").contains(routine));
    long names = names(agreement.having("library"), "lapack");
    assertTrue(names >= 680, "only " + names + " LAPACK names ran natively");
  }

  @Test
  void everyNativeRoutineHasItsResultsJudged() {
    assertNone(
        agreement.having("bound"), routine -> !Supervisor.isJudged(agreement.passed.get(routine)));
  }

  @Test
  void everyRoutineWithArraysRefusesAShortOne() {
    Set<Routine> tested = refusal.having("short");
    assertNone(
        refusal.passed.keySet(), routine -> !routine.arrays.isEmpty() && !tested.contains(routine));
  }

  @Test
  void everyRoutineWithRulesRefusesAnIllegalScalar() {
    Set<Routine> tested = refusal.having("scalar");
    Predicate<Argument> limited = a -> a.isScalar() && (a.letters != null || !a.rules.isEmpty());
    assertNone(
        refusal.passed.keySet(),
        routine -> !routine.select(limited).isEmpty() && !tested.contains(routine));
  }

  @Test
  void recipesNameOnlyWhatTheSpecHas() {
    assertEquals(Collections.emptyList(), Recipes.misspelt());
  }

  private static void assertNone(Collection<Routine> routines, Predicate<Routine> lacking) {
    List<Routine> found = routines.stream().filter(lacking).collect(Collectors.toList());
    assertEquals(Collections.emptyList(), found);
  }

  private static void report(String what, Collection<Routine> routines) {
    System.out.println(
        String.format(
            "  %-42s %5d %6d %6d",
            what, names(routines, "blas"), names(routines, "lapack"), names(routines, "arpack")));
  }

  private static long names(Collection<Routine> routines, String family) {
    return routines.stream()
        .filter(r -> r.family.equals(family))
        .map(r -> r.name)
        .distinct()
        .count();
  }
}
