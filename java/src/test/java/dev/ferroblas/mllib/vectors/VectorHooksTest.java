package dev.ferroblas.mllib.vectors;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import scala.Function1;
import scala.runtime.java8.JFunction1$mcVI$sp;

/** Spark's own check sees all that it could refuse. */
class VectorHooksTest {
  @Test
  void onlyAscendingIndicesAreSkipped() {
    List<Integer> seen = new ArrayList<>();
    JFunction1$mcVI$sp check = seen::add;
    assertTrue(VectorHooks.checksLast(new int[] {0, 3, 8}, cast(check)));
    assertFalse(VectorHooks.checksLast(new int[] {0, 3, 3}, cast(check)));
    assertEquals(Collections.singletonList(8), seen);
  }

  @SuppressWarnings("unchecked")
  private static Function1<Object, Object> cast(Object function) {
    return (Function1<Object, Object>) function;
  }
}
