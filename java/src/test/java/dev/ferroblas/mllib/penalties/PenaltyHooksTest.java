package dev.ferroblas.mllib.penalties;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.Random;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.optim.loss.L2Regularization;
import org.junit.jupiter.api.Test;
import scala.Function1;
import scala.Option;
import scala.Tuple2;
import scala.runtime.java8.JFunction1$mcDI$sp;
import scala.runtime.java8.JFunction1$mcZI$sp;

/** Beside Spark's own penalty. */
class PenaltyHooksTest {
  @Test
  @SuppressWarnings("unchecked")
  void exemptAndConstantFeaturesHaveNoGradient() throws Throwable {
    Function1<Object, Object> applies = (JFunction1$mcZI$sp) i -> i % 5 != 4;
    Function1<Object, Object> deviations = (JFunction1$mcDI$sp) i -> i % 3 * 0.7;
    Vector coefficients = new DenseVector(new Random(1).doubles(75, -2, 2).toArray());
    for (Function1<Object, Object> each : Arrays.asList(null, deviations)) {
      L2Regularization penalty = new L2Regularization(0.3, applies, Option.apply(each));
      Tuple2<Object, Vector> expected = penalty.calculate(coefficients);
      Tuple2<?, ?> found = (Tuple2<?, ?>) PenaltyHooks.ridge(null, penalty, coefficients);
      assertEquals((Double) expected._1(), (Double) found._1(), 1e-13);
      assertEquals(expected._2(), found._2());
    }
  }
}
