package dev.ferroblas.mllib.similarities;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.util.List;
import org.apache.spark.mllib.linalg.distributed.IndexedRow;
import org.junit.jupiter.api.Test;

/** Which pairs of columns are listed. */
class SimilarityHooksTest {
  private static final double[] GRAMIAN = {4, 0, 6, 0, 1, 0, 6, 0, 25};
  private static final double[] NORMS = {2, 1, 5};

  @Test
  void columnsWithoutNegativesShareARowOnlyIfTheyHaveAProduct() {
    List<IndexedRow> rows = SimilarityHooks.aboveDiagonal(GRAMIAN, NORMS, new double[3]);
    assertEquals("(3,[2],[0.6])", rows.get(0).vector().toString());
    assertEquals(0, rows.get(1).vector().numActives());
  }

  @Test
  void productsThatMayHaveCancelledAreLeftToSpark() {
    assertNull(SimilarityHooks.aboveDiagonal(GRAMIAN, NORMS, new double[] {0, -1, 0}));
  }
}
