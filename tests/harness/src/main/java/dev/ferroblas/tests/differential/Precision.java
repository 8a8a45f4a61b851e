package dev.ferroblas.tests.differential;

import dev.ferroblas.tests.spec.Routine;

/** The limits of a floating-point type. */
enum Precision {
  DOUBLE("d", Math.ulp(1d), Double.MIN_NORMAL, Double.MAX_VALUE, 1e9),
  SINGLE("s", Math.ulp(1f), Float.MIN_NORMAL, Float.MAX_VALUE, 1e4);

  final String prefix;
  final double epsilon;
  final double leastNormal;
  final double largest;

  /** A scale whose square swamps 1. */
  final double largeScale;

  Precision(String prefix, double epsilon, double leastNormal, double largest, double largeScale) {
    this.prefix = prefix;
    this.epsilon = epsilon;
    this.leastNormal = leastNormal;
    this.largest = largest;
    this.largeScale = largeScale;
  }

  static Precision of(Routine routine) {
    return routine.single ? SINGLE : DOUBLE;
  }

  /** The distance to the next number, which stops shrinking among the subnormals. */
  double ulp(double value) {
    return this == SINGLE ? Math.ulp((float) value) : Math.ulp(value);
  }
}
