package dev.ferroblas.tests.calls;

import dev.ferroblas.tests.spec.Argument;
import dev.ferroblas.tests.spec.Argument.Type;

/**
 * The callbacks of gees and gges. F2J calls the first method that such a class declares,
 * statically, so each has one. They select by the real part: above 3, or for a pencil above 1,
 * which splits the spectra of the usual fills.
 */
public final class Selectors {
  private Selectors() {}

  static Object of(Argument select) {
    if (select.type == Type.FLOAT) {
      return select.arity == 2 ? new SingleMatrix() : new SinglePencil();
    }
    return select.arity == 2 ? new DoubleMatrix() : new DoublePencil();
  }

  /** For sgees. */
  public static final class SingleMatrix {
    public static boolean select(float real, float imaginary) {
      return real > 3;
    }
  }

  /** For dgees. */
  public static final class DoubleMatrix {
    public static boolean select(double real, double imaginary) {
      return real > 3;
    }
  }

  /** For sgges. */
  public static final class SinglePencil {
    public static boolean select(float real, float imaginary, float beta) {
      return real / beta > 1;
    }
  }

  /** For dgges. */
  public static final class DoublePencil {
    public static boolean select(double real, double imaginary, double beta) {
      return real / beta > 1;
    }
  }
}
