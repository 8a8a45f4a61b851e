package dev.ferroblas.spark.compare;

import java.util.ArrayList;
import java.util.List;

/**
 * A comparison in the making. It says which fits to run, and judges them. Its caller runs them, in
 * the JVM or in Python, where a pipeline may have stages that the JVM cannot call.
 */
public final class Trial {
  /** The first fit of each side loads and compiles code, and fills caches. */
  private static final int WARM_UPS = 2;

  private final int fits;
  private final List<StageComparison> stages = new ArrayList<>();
  private final List<String> transformers = new ArrayList<>();
  private int done;

  /** Takes the number of timed fits of each side. */
  public Trial(int rounds) {
    if (rounds < 1) {
      throw new IllegalArgumentException("rounds must be 1 or more, and not " + rounds);
    }
    fits = WARM_UPS + 2 * rounds;
  }

  public void addTransformer(String name) {
    transformers.add(name);
  }

  public void beginEstimator(String name) {
    stages.add(new StageComparison(name));
    done = 0;
  }

  public boolean wantsFit() {
    return done < fits;
  }

  /** Without, with, with, without and so on, so that a drift in speed favours neither. */
  public boolean isNextServed() {
    return (done + 1) / 2 % 2 == 1;
  }

  /** The model is null if it does not live in the JVM. */
  public void addFit(double seconds, Object model) {
    StageComparison stage = stages.get(stages.size() - 1);
    stage.add(isNextServed(), done >= WARM_UPS, seconds, model);
    if (++done == fits) {
      stage.judge();
    }
  }

  public Comparison result() {
    if (stages.isEmpty()) {
      throw new IllegalArgumentException("the pipeline has no estimator, so nothing is fitted");
    }
    return new Comparison(stages, transformers);
  }
}
