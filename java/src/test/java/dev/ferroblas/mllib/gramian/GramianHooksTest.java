package dev.ferroblas.mllib.gramian;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import breeze.linalg.DenseVector;
import dev.ferroblas.mllib.rows.InTask;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Random;
import org.apache.spark.mllib.linalg.BLAS$;
import org.apache.spark.mllib.linalg.Vector;
import org.apache.spark.mllib.linalg.Vectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Beside Spark's own update. */
@ExtendWith(InTask.class)
class GramianHooksTest {
  @Test
  void denseAndSparseRowsAreAllThereAtTheMerge() throws Throwable {
    MethodType type = MethodType.methodType(void.class, double.class, Vector.class, double[].class);
    MethodHandle spr = MethodHandles.lookup().findVirtual(BLAS$.class, "spr", type);
    spr = spr.asType(type.insertParameterTypes(0, Object.class));
    Random random = new Random(1);
    double[] found = new double[210];
    double[] expected = found.clone();
    for (int i = 0; i < 300; i++) {
      Vector dense = Vectors.dense(random.ints(20, -2, 3).asDoubleStream().toArray());
      Vector row = i % 4 == 0 ? dense.toSparse() : dense;
      GramianHooks.addRow(spr, BLAS$.MODULE$, 1, row, found);
      BLAS$.MODULE$.spr(1, row, expected);
      assertEquals(row.sparsity(), GramianHooks.sparsity(null, row));
    }
    MethodHandle merged = MethodHandles.constant(Object.class, found);
    GramianHooks.merge(
        MethodHandles.dropArguments(merged, 0, DenseVector.class, DenseVector.class), null, null);
    assertArrayEquals(expected, found, 0.0);
  }
}
