package dev.ferroblas.spark.compare;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.function.Supplier;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.feature.CountVectorizerModel;
import org.apache.spark.ml.feature.PCAModel;
import org.apache.spark.ml.linalg.DenseMatrix;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.regression.LinearRegressionModel;
import org.junit.jupiter.api.Test;

/** What counts as agreement, on models that are made by hand. */
class TrialTest {
  @Test
  void sidesAlternateAndTheWarmUpIsNotTimed() {
    Trial trial = new Trial(2);
    trial.beginEstimator("Line");
    StringBuilder order = new StringBuilder();
    for (double seconds : new double[] {0.1, 0.1, 3, 8, 9, 2}) {
      assertTrue(trial.wantsFit());
      order.append(trial.isNextServed() ? '+' : '-');
      trial.addFit(seconds, line(1, 2));
    }
    assertFalse(trial.wantsFit());
    assertEquals("-++--+", order.toString());
    assertEquals(4, trial.result().speedup());
    assertThrows(IllegalArgumentException.class, () -> new Trial(0));
    assertThrows(IllegalArgumentException.class, () -> new Trial(1).result());
  }

  @Test
  void roundingAgreesAndAnInterceptIsJudgedBesideTheCoefficients() {
    assertTrue(judge(line(1e-17, 2), line(-1e-16, 2 + 1e-12)).agrees());
    assertTrue(judge(line(0, 0), line(0, 0)).agrees());
    assertTrue(judge(line(Double.NaN, 1e-300), line(Double.NaN, 1e-300)).agrees());
  }

  @Test
  void aWrongModelDisagrees() {
    assertEquals(0.2, judge(line(0, 4), line(0, 5)).difference());
    Object[] wrong = {line(0, -4), line(1, 4), line(0, Double.NaN), line(0, 4, 0), words("a")};
    for (Object model : wrong) {
      StageComparison stage = judge(line(0, 4), model);
      assertFalse(stage.agrees(), model.toString());
      assertNull(stage.obstacle());
    }
    assertFalse(judge(words("a", "b"), words("b", "a")).agrees());
  }

  @Test
  void aComponentMayChangeItsSignButOnlyAsAWhole() {
    assertTrue(judge(components(0.6, 0.8), components(-0.6, -0.8)).agrees());
    assertFalse(judge(components(0.6, 0.8), components(-0.6, 0.8)).agrees());
    PipelineModel stock = pipeline(components(0.6, 0.8), line(1, 3));
    assertTrue(judge(stock, pipeline(components(-0.6, -0.8), line(1, -3))).agrees());
    assertFalse(judge(stock, pipeline(components(0.6, 0.8), line(1, -3))).agrees());
  }

  @Test
  void whatCannotBeComparedIsNamedAndDoesNotAgree() {
    Object unknown = new Object();
    int[] fits = {0};
    for (Comparison result :
        Arrays.asList(
            run(() -> unknown, unknown),
            run(() -> null, null),
            run(() -> line(0, ++fits[0]), line(0, 3)))) {
      assertFalse(result.agrees());
      assertTrue(result.toString().contains("Stage1 was not compared: "), result.toString());
    }
  }

  private static StageComparison judge(Object stock, Object ours) {
    return run(() -> stock, ours).stages().get(0);
  }

  private static Comparison run(Supplier<Object> stock, Object ours) {
    Trial trial = new Trial(1);
    trial.beginEstimator("Stage1");
    while (trial.wantsFit()) {
      trial.addFit(1, trial.isNextServed() ? ours : stock.get());
    }
    return trial.result();
  }

  private static LinearRegressionModel line(double intercept, double... coefficients) {
    return new LinearRegressionModel("", new DenseVector(coefficients), intercept);
  }

  private static CountVectorizerModel words(String... words) {
    return new CountVectorizerModel(words);
  }

  private static PCAModel components(double... first) {
    return new PCAModel(
        "", new DenseMatrix(first.length, 1, first), new DenseVector(new double[] {1}));
  }

  private static PipelineModel pipeline(PCAModel first, LinearRegressionModel second) {
    return new PipelineModel("", Arrays.asList(first, second));
  }
}
