package dev.ferroblas.tests.spark.draws;

import java.util.SplittableRandom;

/** Seeded choices. Neighbouring seeds give unrelated ones. */
final class Dice {
  private final SplittableRandom random;

  Dice(long... seeds) {
    long mixed = 0;
    for (long seed : seeds) {
      mixed = new SplittableRandom(mixed + seed).nextLong();
    }
    random = new SplittableRandom(mixed);
  }

  boolean oneIn(int count) {
    return below(count) == 0;
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  double between(double least, double most) {
    return random.nextDouble(least, most);
  }

  int logUniform(int least, int most) {
    return (int) Math.exp(between(Math.log(least), Math.log(most + 1)));
  }

  @SafeVarargs
  final <T> T among(T... choices) {
    return choices[below(choices.length)];
  }

  /**
   * Moves a number by a few units in the last place of that precision. Equal numbers stay equal and
   * zero stays zero, so twins and sparsity survive.
   */
  static double nudged(double value, int nudge, boolean isSingle) {
    double unit = isSingle ? Math.ulp(1f) : Math.ulp(1.0);
    return nudge == 0
        ? value
        : value * (1 - unit * (1 + new Dice(nudge, Double.doubleToLongBits(value)).below(4)));
  }
}
