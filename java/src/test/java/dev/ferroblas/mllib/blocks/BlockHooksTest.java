package dev.ferroblas.mllib.blocks;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.util.Random;
import org.apache.spark.ml.linalg.Matrix;
import org.apache.spark.ml.linalg.SparseMatrix;
import org.junit.jupiter.api.Test;

/** Beside Spark's own product with a dense block. */
class BlockHooksTest {
  @Test
  void everyLayoutGivesTheDenseProduct() {
    Random random = new Random(1);
    SparseMatrix a = SparseMatrix.sprand(30, 40, 0.2, random);
    SparseMatrix b = SparseMatrix.sprand(40, 25, 0.05, random);
    for (Matrix left : new Matrix[] {a, a.toSparseRowMajor(), a.toDense(), a.toDenseRowMajor()}) {
      for (Matrix right : new Matrix[] {b, b.toSparseRowMajor()}) {
        assertArrayEquals(
            a.multiply(b.toDense()).toArray(), BlockHooks.product(left, right).toArray(), 1e-14);
      }
    }
  }

  @Test
  void infinityIsLeftToSparkWhichMultipliesItByZeros() {
    SparseMatrix infinite = SparseMatrix.speye(3);
    infinite.values()[1] = Double.POSITIVE_INFINITY;
    assertNull(BlockHooks.product(infinite, SparseMatrix.speye(3)));
  }
}
