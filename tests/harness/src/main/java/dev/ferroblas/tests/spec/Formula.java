package dev.ferroblas.tests.spec;

/**
 * An expression of the spec. Every value is a double: truth is 1, a letter is its code, and a
 * product of huge sizes loses digits but never wraps around.
 */
public interface Formula {
  double of(Values values);

  default boolean holds(Values values) {
    return of(values) != 0;
  }

  /** The arguments of one call, by position from 0. */
  interface Values {
    double scalar(int argument);

    /** Counts from 1, and throws {@link Unreadable} outside the array. */
    double element(int argument, double index);

    boolean isQuery();
  }

  /** A formula needs an element that its array does not have. */
  final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Unreadable() {
      super("the spec reads outside an array", null, false, false);
    }
  }
}
