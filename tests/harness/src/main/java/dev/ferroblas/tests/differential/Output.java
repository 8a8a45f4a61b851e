package dev.ferroblas.tests.differential;

import java.util.Arrays;

/** One output of a call, in a form that does not depend on a LAPACK's free choices. */
final class Output {
  /** What one element's error says about the others. */
  enum Kind {
    ELEMENTS,

    /** A vector is as wrong as its worst element. */
    VECTORS,

    /** A value that is nearer to the truth than a smaller one is so by luck. */
    SPECTRUM
  }

  final String name;
  final Kind kind;
  final int rows;
  final double[] values;

  /** For each value, the magnitude that its error is relative to; 0 if it has none. */
  final double[] magnitudes;

  /** An error that any value may have. */
  double slack;

  Output(String name, Kind kind, int rows, int cols) {
    this.kind = kind;
    this.name = name;
    this.rows = rows;
    values = new double[rows * cols];
    magnitudes = new double[rows * cols];
  }

  void set(int row, int col, double value, double magnitude) {
    values[row + col * rows] = value;
    magnitudes[row + col * rows] = magnitude;
  }

  /** Raises each of these absolute errors to what the others imply. */
  void spread(double[] errors) {
    if (kind == Kind.VECTORS) {
      for (int start = 0; start < errors.length; start += rows) {
        double worst = Arrays.stream(errors, start, start + rows).reduce(0, Math::max);
        Arrays.fill(errors, start, start + rows, worst);
      }
    } else if (kind == Kind.SPECTRUM) {
      for (int k = 0; k < errors.length; k++) {
        for (int other = 0; other < errors.length; other++) {
          if (magnitudes[other] <= magnitudes[k]) {
            errors[k] = Math.max(errors[k], errors[other]);
          }
        }
      }
    }
  }

  String element(int index) {
    return name + "(" + (index % rows + 1) + ", " + (index / rows + 1) + ")";
  }
}
