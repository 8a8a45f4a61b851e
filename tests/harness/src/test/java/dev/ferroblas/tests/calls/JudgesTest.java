package dev.ferroblas.tests.calls;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.tests.spec.Routine;
import dev.ferroblas.tests.spec.Spec;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The spec-driven tests pass thousands of calls; this shows that their judges can fail one. */
class JudgesTest {
  private Call before;
  private Call expected;
  private Call actual;

  @BeforeEach
  void solveASmallSystem() {
    Map<String, Object> fixed = new HashMap<>();
    fixed.put("uplo", (double) 'U');
    fixed.put("n", 3.0);
    fixed.put("nrhs", 2.0);
    fixed.put("lda", 5.0);
    Routine dpotrs = Spec.find("dpotrs");
    before = new Sampler(dpotrs, new Recipe(), new SplittableRandom(1)).sample(fixed, Sizes.SMALL);
    expected = before.copy();
    assertNull(Implementation.F2J.call(expected));
    actual = expected.copy();
  }

  @Test
  void arraysHaveExactlyTheirExtent() {
    Operand a = before.array("a");
    assertEquals(2 * 5 + 3, a.data.length - a.offset);
    assertNull(Verdict.of(before));
    a.offset++;
    assertEquals("SHORT fault in a", String.valueOf(Verdict.of(before)));
    before.set("lda", 2);
    assertEquals("SCALAR fault in lda", String.valueOf(Verdict.of(before)));
  }

  @Test
  void aSlightlyWrongResultFails() {
    Outputs outputs = new Outputs(new Recipe(), before);
    outputs.compare(expected, actual);
    assertEquals(6, outputs.compared);
    actual.array("b").set(2, 1, expected.array("b").get(2, 1) + 1e-11);
    assertThrows(AssertionError.class, () -> outputs.compare(expected, actual));
    actual.array("b").set(2, 1, Double.NaN);
    assertThrows(AssertionError.class, () -> outputs.compare(expected, actual));
  }

  @Test
  void aResidualOfNanFails() {
    Outputs outputs = new Outputs(new Recipe().residual("NaN", (in, out) -> Double.NaN), before);
    assertThrows(AssertionError.class, () -> outputs.checkResiduals(actual, "it"));
  }

  @Test
  void aWriteToAnInputFails() {
    Footprint.check(before, actual, "it");
    actual.array("a").set(0, 0, 9);
    assertThrows(AssertionError.class, () -> Footprint.check(before, actual, "it"));
  }

  @Test
  void signsMayDifferOnlyByWholeColumns() {
    Matrix ones = Matrix.of(2, 2, (i, j) -> 1);
    assertTrue(Comparisons.COLUMN_SIGN.agree(ones, Matrix.of(2, 2, (i, j) -> 1 - 2 * j), 0));
    assertFalse(Comparisons.COLUMN_SIGN.agree(ones, Matrix.of(2, 2, (i, j) -> 1 - 2 * i), 0));
  }

  @Test
  void aSetCountsRepeats() {
    Matrix oneOneTwo = Matrix.of(3, 1, (i, j) -> i < 2 ? 1 : 2);
    assertTrue(Comparisons.AS_SET.agree(oneOneTwo, Matrix.of(3, 1, (i, j) -> i > 0 ? 1 : 2), 0));
    assertFalse(Comparisons.AS_SET.agree(oneOneTwo, Matrix.of(3, 1, (i, j) -> i < 2 ? 2 : 1), 0));
  }
}
