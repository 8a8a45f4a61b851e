package dev.ferroblas.mllib.scoring;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.mllib.rows.InTask;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Random;
import org.apache.spark.ml.linalg.BLAS$;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.Matrix;
import org.apache.spark.ml.linalg.SparseMatrix;
import org.apache.spark.ml.linalg.Vector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Scores have Spark's bits, before the table is built and after. */
@ExtendWith(InTask.class)
class ScoringHooksTest {
  private int declined;

  @Test
  void denseAndSparseModelsAgreeToTheBit() throws Throwable {
    Random random = new Random(1);
    MethodType type =
        MethodType.methodType(
            void.class,
            Object.class,
            double.class,
            Matrix.class,
            Vector.class,
            double.class,
            DenseVector.class);
    MethodHandle sparks = MethodHandles.lookup().bind(this, "gemv", type);
    SparseMatrix sparse = SparseMatrix.sprandn(11, 200, 0.3, random).toSparseRowMajor();
    for (Matrix model : new Matrix[] {sparse, sparse.toDenseRowMajor()}) {
      declined = 0;
      for (int i = 0; i < 30; i++) {
        Vector row =
            new DenseVector(random.doubles(200, -4, 1).map(x -> Math.max(x, 0)).toArray())
                .toSparse();
        DenseVector expected = new DenseVector(random.doubles(11).toArray());
        DenseVector found = expected.copy();
        BLAS$.MODULE$.gemv(1, model, row, 1, expected);
        ScoringHooks.margins(sparks, null, 1, model, row, 1, found);
        assertEquals(expected, found);
      }
      assertTrue(declined > 0 && declined < 10, declined + " declined");
    }
  }

  void gemv(Object blas, double alpha, Matrix model, Vector row, double beta, DenseVector margins) {
    declined++;
    BLAS$.MODULE$.gemv(alpha, model, row, beta, margins);
  }
}
