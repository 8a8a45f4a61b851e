package dev.ferroblas.mllib.fm;

import breeze.linalg.DenseVector;
import dev.ferroblas.mllib.patch.ReliesOn;
import org.apache.spark.ml.regression.AdamWUpdater;

/** A step of AdamW (Loshchilov and Hutter, 2019) in one pass, on the moments that Spark keeps. */
@ReliesOn(type = "ml.regression.AdamWUpdater", methods = "<init>")
final class AdamStep {
  private AdamStep() {}

  /** Returns the new weights. */
  static double[] take(
      AdamWUpdater adam, double[] weights, double[] gradient, double rate, double decay) {
    double[] means = (double[]) ((DenseVector<?>) adam.m()).data();
    double[] squares = (double[]) ((DenseVector<?>) adam.v()).data();
    double meanMemory = adam.beta1();
    double squareMemory = adam.beta2();
    adam.beta1T_$eq(adam.beta1T() * meanMemory);
    adam.beta2T_$eq(adam.beta2T() * squareMemory);
    double meanScale = rate / (1 - adam.beta1T());
    double squareScale = 1 / (1 - adam.beta2T());
    double floor = adam.epsilon();
    double[] moved = new double[weights.length];
    for (int i = 0; i < moved.length; i++) {
      means[i] = meanMemory * means[i] + (1 - meanMemory) * gradient[i];
      squares[i] = squareMemory * squares[i] + (1 - squareMemory) * (gradient[i] * gradient[i]);
      double step = meanScale * means[i] / (Math.sqrt(squareScale * squares[i]) + floor);
      moved[i] = weights[i] - (step + decay * weights[i]);
    }
    return moved;
  }
}
